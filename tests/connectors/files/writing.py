"""Writes small files in each format, and reads them back."""

import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from connectors.files.reader import FileOptions, read_file

COMMENTS = [
    "The proofs go by too quickly.",
    "I liked the weekly puzzles.",
    "The hall has a bad echo.",
    "Please post the notes earlier.",
    "Marking took five weeks.",
]


def to_csv(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def to_xlsx(*sheets):
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def to_ods(rows, times=1):
    def cell(text):
        opening = f'table:number-columns-repeated="{times}" office:value-type="string"'
        return f"<table:table-cell {opening}><text:p>{text}</text:p></table:table-cell>"

    opening = f'<table:table-row table:number-rows-repeated="{times}">'
    table = "".join(f"{opening}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return to_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content>"
            f'<table:table table:name="A">{table}</table:table></office:document-content>',
        }
    )


def to_jsonl(*records):
    return "\n".join(map(json.dumps, records)).encode()


def to_zip(members):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def read(data, name="a.csv", **options):
    return read_file(data.encode() if isinstance(data, str) else data, name, FileOptions(**options))


def beside_comments(columns, **options):
    """Reads these columns, whose cells are parted by bars, with one of comments after them."""
    cells = zip(*(column.split("|") for column in columns.values()), strict=True)
    rows = [[*row, COMMENTS[n % len(COMMENTS)]] for n, row in enumerate(cells)]
    return read(to_csv([[*columns, "What should change?"], *rows]), **options)


def answers(reading):
    """Each question's answers, which are comments or the labels picked."""
    (survey,) = reading.batch.surveys
    return {
        question.text: [
            found for r in survey.responses if (found := r.texts.get(n) or r.choices.get(n))
        ]
        for n, question in enumerate(survey.questions)
    }
