"""A file's bytes as text, or a refusal where they could be one text as well as another."""

import re
from contextlib import suppress
from typing import NamedTuple

from chardet import detect_all

from domain.errors import BackrowError

UTF_8 = "utf-8"
# What spreadsheets save.
_ENCODINGS = (
    *(UTF_8, "utf-16", "utf-16-le", "utf-32", "mac-roman", "gb18030", "cp932", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1256"),
)
# A reading with this share of the best one's confidence is as good.
_AS_LIKELY = 0.99
# Plain letters are the same in each, and would fill the stretch that chardet scores.
_LONG_ASCII = re.compile(rb"([\t-~]{40})[\t-~]+([\t-~]{40})")
_RESAVE = 'Open it in a spreadsheet or an editor, and save it as "CSV UTF-8".'


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """Gives the text that these bytes hold. Valid UTF-8 is never anything else."""
    with suppress(UnicodeDecodeError):
        return Decoded(data.decode("utf-8-sig"), UTF_8)
    sample = _LONG_ASCII.sub(rb"\1\2", data)
    fits = detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    least = _AS_LIKELY * fits[0]["confidence"]
    likeliest = [fit["encoding"] for fit in fits if fit["encoding"] and fit["confidence"] >= least]
    readings: dict[str, str] = {}
    for encoding in likeliest:
        with suppress(UnicodeError):
            readings.setdefault(data.decode(encoding), encoding)
    if not readings:
        raise BackrowError(f"The file is not a table, or has an unknown encoding. {_RESAVE}")
    if len(readings) > 1:
        raise BackrowError(
            f"The file's encoding could be {' or '.join(readings.values())}, which give different "
            f"accents and symbols. {_RESAVE}"
        )
    return Decoded(*readings.popitem())
