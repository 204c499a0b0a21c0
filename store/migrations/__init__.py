"""The schema, as one module for each migration. A released one never changes: add another."""

from sqlite_utils import Migrations

from store.migrations.m001_first_schema import m001_first_schema
from store.migrations.m002_alarms import m002_alarms
from store.migrations.m003_whole_surveys import m003_whole_surveys
from store.migrations.m004_runs_and_audiences import m004_runs_and_audiences
from store.migrations.m005_direct_concerns import m005_direct_concerns
from store.migrations.m006_edit_times import m006_edit_times
from store.migrations.m007_statements import m007_statements
from store.migrations.m008_arranged_causes import m008_arranged_causes
from store.migrations.m009_large_model import m009_large_model
from store.migrations.m010_sentence_vectors import m010_sentence_vectors
from store.migrations.m011_stems import m011_stems
from store.migrations.m012_set_aside import m012_set_aside
from store.migrations.m013_covering_indexes import m013_covering_indexes

# Applied in this order. A database records each under its function's name.
IN_ORDER = [
    m001_first_schema,
    m002_alarms,
    m003_whole_surveys,
    m004_runs_and_audiences,
    m005_direct_concerns,
    m006_edit_times,
    m007_statements,
    m008_arranged_causes,
    m009_large_model,
    m010_sentence_vectors,
    m011_stems,
    m012_set_aside,
    m013_covering_indexes,
]

migrations = Migrations("backrow")
for migration in IN_ORDER:
    migrations()(migration)
