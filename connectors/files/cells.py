"""A cell as a number, as its author's text, and as the part of it that survives re-saving."""

import html
import re
import string
from hashlib import blake2b
from unicodedata import normalize

from connectors.html import html_to_text

EMAIL = re.compile(r"[^@\s]{1,64}@[\w-]+(\.[\w-]+)+")
_NUMBER = re.compile(r"-?\d{1,15}([.,]\d+)?|-?\d([.,]\d+)?[eE][+-]\d\d?")
_NO_ANSWER = re.compile(
    r"|n ?a|nan|null|none|nil|99|(not|non) applicable|does not apply|no (opinion|answer|comments?)"
    r"|(i )?(do not|don t|dont) know|prefer not to \w+|(unable to|cannot|can t) (judge|rate|say)"
    r"|(i )?(did not|didn t) (use|attend)( \w+)?|other please specify"
)
_MARKUP = re.compile(r"<(p|div|span|br|ul|ol|b|strong|em)\b[^<>]*>.*>", re.DOTALL)
_UNESCAPED = re.compile(r'[<>"]|&(?!#?\w+;)')
_PUNCTUATION = (string.punctuation + string.whitespace).encode()


def words(text: str) -> str:
    """Lower case, with single spaces for punctuation."""
    return " ".join(re.findall(r"[^\W_]+", normalize("NFKC", text).casefold()))


def is_no_answer(cell: str) -> bool:
    return len(cell) < 30 and bool(_NO_ANSWER.fullmatch(words(cell)))


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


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
    return blake2b(b"\x1f".join(parts), digest_size=12).hexdigest()
