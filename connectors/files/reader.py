"""Turns an exported file into a batch, and says what it took each column for."""

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from zipfile import BadZipFile, ZipFile

from connectors.files import grid, limits
from connectors.files.forum import forum_decisions, is_moodle_forum, read_forum
from connectors.files.kinds import Decision, decide, overrule
from connectors.files.reading import Column, FileOptions, FileReading
from connectors.files.records import has_a_row_a_comment, read_records, record_decisions
from connectors.files.rows import Rows
from connectors.files.slack import read_slack
from connectors.files.table import Table, filled_rows, find_table, to_table
from connectors.files.wide import read_survey
from domain.batch import Batch
from domain.errors import BackrowError

__all__ = ["Column", "FileOptions", "FileReading", "read_file"]


def read_file(data: bytes, name: str, options: FileOptions = FileOptions()) -> FileReading:  # noqa: B008
    """The format is told from the bytes. `name` only gives a survey its title."""
    limits.check(len(data), limits.MAX_FILE_BYTES, "bytes")
    title = PurePath(name).stem.replace("_", " ")
    if data.startswith(b"PK\3\4"):
        return _read_zip(data, title, options)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BackrowError("This is an old or password-protected Office file. Save it as CSV.")
    text = grid.decode(data)
    if grid.is_json(text):
        return _read(to_table(filled_rows(grid.json_rows(text))), title, options, records=True)
    return _read(find_table(filled_rows(grid.csv_rows(text)), separated=True), title, options)


def _read_zip(data: bytes, title: str, options: FileOptions) -> FileReading:
    try:
        archive = ZipFile(io.BytesIO(data))
    except (BadZipFile, ValueError, NotImplementedError):
        raise BackrowError("The file is damaged or cut short. Download it again.") from None
    names = archive.namelist()
    if any(name.endswith("channels.json") for name in names):
        return _reading(read_slack(archive, options), [])
    if "xl/workbook.xml" not in names:
        raise BackrowError(
            "This is neither an XLSX workbook nor a Slack export. "
            "If it is a ZIP, unpack it and import the table inside; otherwise save it as CSV."
        )
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.check(unpacked, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
    return _read(find_table(_fullest(grid.sheets(data))), title, options)


def _fullest(sheets: Iterator[Iterator[grid.Row]]) -> list[grid.Row]:
    """Notes and summaries may come before the sheet of responses."""
    return max(map(filled_rows, sheets), key=_characters, default=[])


def _characters(rows: list[grid.Row]) -> int:
    return sum(len(cell) for _, cells in rows for cell in cells)


def _read(table: Table, title: str, options: FileOptions, records: bool = False) -> FileReading:
    rows = Rows(table, options)
    if is_moodle_forum(table):
        decisions = forum_decisions(table)
        batch = read_forum(rows)
    else:
        decisions = decide(table)
        records = records or options.source != "survey" or has_a_row_a_comment(table)
        if records:
            decisions = record_decisions(table, decisions, options)
        decisions = overrule(decisions, options)
        if not any(d.kind in ("text", "rating") for d in decisions):
            raise BackrowError(
                'No column holds comments or ratings. Head the comments "text", '
                "or name their column with --text N, counting from 0."
            )
        if records:
            batch = read_records(rows, decisions, title)
        else:
            batch = Batch(surveys=[read_survey(rows, decisions, title)])
    batch = replace(
        batch, student_names=rows.names_of(staff=False), staff_names=rows.names_of(staff=True)
    )
    return _reading(batch, decisions)


def _reading(batch: Batch, decisions: list[Decision]) -> FileReading:
    columns = [Column(d.field.position, d.field.heading, d.kind) for d in decisions]
    return FileReading(
        batch,
        responses=len(batch.posts) + sum(len(survey.responses) for survey in batch.surveys),
        text_columns=[column.position for column in columns if column.kind == "text"],
        rating_columns=[column.position for column in columns if column.kind == "rating"],
        columns=columns,
    )
