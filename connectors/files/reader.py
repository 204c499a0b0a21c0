"""Turns an exported file into a batch, and says what it took each row and column for."""

import io
import re
from pathlib import PurePath
from zipfile import BadZipFile, ZipFile

from connectors.files import limits
from connectors.files.account import Account, Row, filled_rows
from connectors.files.cells import printable
from connectors.files.formats.decoding import decode
from connectors.files.formats.discussions import discussion_posts
from connectors.files.formats.json_records import is_json, json_records, record_rows
from connectors.files.formats.lists import list_rows
from connectors.files.formats.quizzes import straightened
from connectors.files.formats.separated import csv_rows, separator_of
from connectors.files.formats.slack import read_slack
from connectors.files.formats.workbook import workbook_rows
from connectors.files.frame import find_table, without_rules
from connectors.files.reading import Column, FileOptions, FileReading
from connectors.files.table import Table, to_table
from connectors.files.tabular import read_table
from domain.errors import BackrowError

__all__ = ["Column", "FileOptions", "FileReading", "read_file"]

_PASTE = "Export the responses as CSV or XLSX, or paste the comments into a text file, one a line."
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def read_file(data: bytes, name: str, options: FileOptions = FileOptions()) -> FileReading:  # noqa: B008
    """Reads a file, whose format is told from its bytes. `name` gives a survey its title."""
    limits.check(len(data), limits.MAX_FILE_BYTES, "bytes")
    path, account = PurePath(name), Account()
    title = printable(path.stem.replace("_", " "))
    if data.startswith(b"%PDF"):
        raise BackrowError(f"This is a PDF, which does not show where an answer ends. {_PASTE}")
    if data.startswith(b"PK\3\4"):
        archive = _open_zip(data)
        if any(member.endswith("channels.json") for member in archive.namelist()):
            return read_slack(archive, options)
        _check_workbook(archive)
    if data.startswith((b"PK\3\4", _OLD_OFFICE)):
        table = _table(workbook_rows(data, account), account, separated=False, is_note=False)
        return read_table(table, title, options, account)
    text, encoding = decode(data)
    if not encoding.startswith("utf"):
        account.notes.append(
            f"The text is read as {encoding}. If letters come out wrong, save the file as "
            '"CSV UTF-8".'
        )
    if re.match(r"\s*<[!?a-z]|\{\\rtf|[^\r\n]*[\0-\x08]", text[:1000]):
        raise BackrowError(f"The file is not a table or a list. {_PASTE}")
    if is_json(text):
        table = _json_table(text, account)
        # With no field of its own for the text, it is a survey with an object for each person.
        records = table.first("text", "question", "survey") is not None
        return read_table(table, title, options, account, records)
    is_note = path.suffix.lower() in (".txt", ".md")
    rows = filled_rows(csv_rows(text, separator_of(text, spaced=not is_note)))
    table = _table(rows, account, separated=True, is_note=is_note)
    return read_table(table, title, options, account)


def _open_zip(data: bytes) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except (BadZipFile, ValueError, NotImplementedError):
        raise BackrowError("The file is damaged or cut short. Download it again.") from None
    limits.check_expansion(archive)
    return archive


def _check_workbook(archive: ZipFile) -> None:
    if "word/document.xml" in archive.namelist():
        raise BackrowError(f"This is a Word document. {_PASTE}")
    if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
        raise BackrowError(
            "This is neither a workbook nor a Slack export. "
            "If it is a ZIP, unpack it and import the table inside; otherwise save it as CSV."
        )
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.check(unpacked, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")


def _table(rows: list[Row], account: Account, separated: bool, is_note: bool) -> Table:
    """The table in these rows. `is_note` says that a list in them is unlikely to have a heading."""
    rows = without_rules(rows, account)
    if len({position for _, cells in rows for position, cell in enumerate(cells) if cell}) > 1:
        return straightened(find_table(rows, account, separated), account)
    listed = list_rows(rows, account, is_note)
    return to_table(listed[:1], listed[1:])


def _json_table(text: str, account: Account) -> Table:
    records = json_records(text)
    posts = discussion_posts(records, account)
    rows = filled_rows(record_rows(records if posts is None else posts))
    table = to_table(rows[:1], rows[1:])
    for field in table.fields:
        if posts is not None and field.heading == "document":
            field.role = "text"
    return table
