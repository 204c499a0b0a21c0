"""Reads a table, whichever format it came in, and accounts for its rows and columns."""

from dataclasses import replace

from connectors.files.account import Account
from connectors.files.columns import layout
from connectors.files.columns.decision import Decision
from connectors.files.columns.flags import overrule
from connectors.files.columns.kinds import decide
from connectors.files.columns.roles import settle_roles
from connectors.files.dates import is_unix_time
from connectors.files.formats.moodle_forum import forum_decisions, is_moodle_forum, read_forum
from connectors.files.people import Rows
from connectors.files.reading import Column, FileOptions, FileReading
from connectors.files.records import read_records
from connectors.files.surveys import read_survey
from connectors.files.table import Table
from domain.batch import Batch
from domain.errors import BackrowError


def read_table(
    table: Table, title: str, options: FileOptions, account: Account, records: bool = False
) -> FileReading:
    """The table's batch. `records` says that its format has a row for each comment."""
    closed: list[Column] = []
    if is_moodle_forum(table):
        rows = Rows(table, forum_decisions(table), options)
        batch = read_forum(rows, account)
    else:
        settle_roles(table)
        records = records or options.source != "survey" or layout.has_a_row_a_comment(table)
        rows = Rows(table, _decisions(table, options, records), options)
        if records:
            batch, closed = read_records(rows, title, account)
        else:
            batch = Batch(surveys=[read_survey(rows, title, account)])
    students, staff = rows.names_of(staff=False), rows.names_of(staff=True)
    return FileReading(
        replace(batch, student_names=students, staff_names=staff),
        rows_read=len(set(table.row_numbers).difference(*account.left_out.values())),
        columns=_columns(rows, closed),
        left_out={reason: sorted(numbers) for reason, numbers in account.left_out.items()},
        notes=account.notes + _typed_notes(rows.decisions) + _date_notes(rows),
    )


def _decisions(table: Table, options: FileOptions, records: bool) -> list[Decision]:
    if records:
        decisions = layout.record_decisions(table, decide(table), options)
    else:
        layout.free_question_columns(table)
        decisions = layout.with_question_column(decide(table))
    if options.question_column is not None:
        decisions = [Decision(d.field, "other") if d.kind == "question" else d for d in decisions]
    decisions = overrule(decisions, options)
    if not any(d.kind in ("text", "rating", "choice") for d in decisions):
        unsure = [str(d.field.position) for d in decisions if d.kind == "unsure"]
        hint = f" It may be column {' or '.join(unsure)}." if unsure else ""
        raise BackrowError(
            'No column holds comments or closed questions. Head the comments "text", '
            f"or name their column with --text N, counting from 0.{hint}"
        )
    return decisions


def _columns(rows: Rows, closed: list[Column]) -> list[Column]:
    """The columns, with a column of ratings replaced by the questions that it holds."""
    replaced = {column.position for column in closed}
    dating = {field.position for field in rows.date_fields}
    columns = []
    for decision in rows.decisions:
        field = decision.field
        is_unused = decision.kind == "date" and field.position not in dating
        if not (decision.closed and field.position in replaced):
            columns.append(
                Column(field.position, field.heading, "other" if is_unused else decision.kind)
            )
    return list(dict.fromkeys(columns + closed))


def _date_notes(rows: Rows) -> list[str]:
    """Ten digits may be a time or a student's number, and only a heading can say which."""
    fields = [] if rows.date_fields else [d.field for d in rows.decisions if d.kind == "identifier"]
    return [
        f"If column {field.position} holds Unix times, date the rows with --date {field.position}."
        for field in fields
        if field.role is None and all(map(is_unix_time, field.cells))
    ]


def _typed_notes(decisions: list[Decision]) -> list[str]:
    return [
        f'Column {d.field.position}: answers typed in place of an option count as "Other" '
        f"({d.closed.typed:,}). To read the column as comments, use --text {d.field.position}."
        for d in decisions
        if d.closed and d.closed.typed
    ]
