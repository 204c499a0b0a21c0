"""A cell as its author's text, and the part of it that survives re-saving."""

import html
import re
import string
from hashlib import blake2b
from unicodedata import normalize

from connectors.html import html_to_text
from connectors.questions.answers import is_missing, number
from connectors.questions.ladders import is_opt_out

EMAIL = re.compile(r"[^@\s]{1,64}@[\w-]+(\.[\w-]+)+")
_MARKUP = re.compile(r"<(p|div|span|br|ul|ol|b|strong|em)\b[^<>]*>.*>", re.DOTALL)
_UNESCAPED = re.compile(r'[<>"]|&(?!#?\w+;)')
_CONTROLS = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PUNCTUATION = (string.punctuation + string.whitespace).encode()


def says_nothing(cell: str) -> bool:
    """Whether a cell is missing, declines to answer, or holds only punctuation or "none"."""
    empty = cell.strip(string.punctuation).lower() in ("", "none", "nil")
    return empty or is_missing(cell) or is_opt_out(cell)


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def without_controls(text: str) -> str:
    """A comment with its lines, and with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda found: found[0] if found[0].isspace() else "", text).strip()


def plain(cell: str) -> str:
    """Undoes an exporter's markup, escaping and guard against formulas."""
    if _MARKUP.fullmatch(cell):
        return html_to_text(cell)
    if "&" in cell and not _UNESCAPED.search(cell):
        cell = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), cell)
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def essence(cell: str) -> bytes:
    """Its letters and digits, which another encoding, spacing or number format leaves alone."""
    if (value := number(cell)) is not None:
        return str(value).encode()
    if not cell.isascii():
        cell = re.sub(r"[^\w\0-\x7f]", "", normalize("NFKD", cell))
    return cell.casefold().encode().translate(None, _PUNCTUATION)


def digest(*parts: bytes) -> str:
    """A short, stable name for these parts."""
    return blake2b(b"\x1f".join(parts), digest_size=12).hexdigest()
