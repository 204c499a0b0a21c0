"""The schema, as one module for each migration. A released one never changes: add another."""

from sqlite_utils import Migrations

from store.migrations.m001_first_schema import m001_first_schema

# Applied in this order. A database records each under its function's name.
IN_ORDER = [
    m001_first_schema,
]

migrations = Migrations("backrow")
for migration in IN_ORDER:
    migrations()(migration)
