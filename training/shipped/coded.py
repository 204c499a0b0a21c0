"""Comments whose sentences are coded with the catalogue's statements.

Real comments are not ours to hold, so their codes are kept under a digest of the text.
"""

import csv
import hashlib
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from domain.errors import BackrowError
from lexicons.catalogue import catalogue
from training.encoder.examples import Row
from training.labelled import read_rows
from training.shipped.sources import DATA

CODED = DATA / "coded"


def coded_rows(texts: Iterable[str]) -> list[Row]:
    """Joins each file's codes to their texts, which must be among these unless it holds them."""
    by_digest = {digest(text): plain(text) for text in texts}
    found = []
    for path in sorted(CODED.glob("*.jsonl")):
        rows = read_rows(path)
        if missing := sum("text" not in row and row["digest"] not in by_digest for row in rows):
            raise BackrowError(
                f"{missing} comments of {path.name} are in none of the files given. "
                "docs/model-card.md says where to get them."
            )
        found += [_joined(row, row.get("text") or by_digest[row["digest"]]) for row in rows]
    return found


def catalogue_rows() -> list[Row]:
    """Codes each statement's name and examples, as comments of one sentence."""
    rows = []
    for id, statement in catalogue().items():
        for text in [statement.name, *statement.examples]:
            marks = [statement.side, "title"] if text == statement.name else [statement.side]
            sentence = {"text": text, "statements": [id], "marks": marks}
            rows.append({"text": text, "sentences": [sentence]})
    return rows


def cells(paths: Iterable[Path]) -> Iterator[str]:
    """Yields every cell of these CSV files, and of those anywhere in these folders."""
    for path in paths:
        for file in sorted(path.rglob("*.csv")) if path.is_dir() else [path]:
            for row in csv.reader(io.StringIO(file.read_text("utf-8-sig", "replace"))):
                yield from row


def plain(text: str) -> str:
    """Returns a text as its codes' offsets count it."""
    return "\n".join(text.strip().splitlines())


def digest(text: str) -> str:
    return hashlib.sha256(plain(text).encode()).hexdigest()[:16]


def _joined(row: Row, text: str) -> Row:
    sentences = [
        {"text": text[slice(*sentence["at"])], "marks": [], "flags": []} | sentence
        for sentence in row["sentences"]
    ]
    return row | {"text": text, "sentences": sentences}
