"""Cuts a question into words and set phrases, each marked with what it signals."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.questions.periods import PERIOD_WORDS
from bot.questions.spelling import mend
from lexicons.files import read_sections
from lexicons.subjects import TITLES, subjects_by_name

_TOKEN = re.compile(
    r"""["“„«`](?P<quoted>[^"“”«»`]*\w[^"“”«»`]*)["”“»`]
    | (?<!\w)['‘](?P<single>\w[^'‘’]*)['’](?!\w)
    | \d+(?:[-/.]\d+)+ | \w+(?:(?:[-'’&.]|(?<=tl);)\w+)*(?:\+\+|\#)? | [,;?!]""",
    re.VERBOSE,
)
_MARKUP = re.compile(r"<[@#!][^<>]*>|(?<!\w)@\w+|(?<!\w):[a-z_+-]+\d?:")
_LONGEST_PHRASE = 5


class Word(NamedTuple):
    written: str
    key: str
    kind: str = "other"
    """A heading of cues.txt; or known (a subject), quoted, code (a course), period or other."""


def words_of(text: str, courses: Collection[str]) -> list[Word]:
    """One word each, with typos mended. Only quotations and courses have their kind yet."""
    text = _MARKUP.sub(" ", text)
    for course in sorted(courses, key=len, reverse=True):
        pattern = r"[\W_]?".join(re.findall(r"\d+|[^\W\d_]+", course))
        if pattern and (found := re.search(rf"(?<!\w){pattern}(?:['’]s)?(?!\w)", text, re.I)):
            before, after = text[: found.start()], text[found.end() :]
            return [*_split(before), Word(course, "_", "code"), *_split(after)]
    return _split(text)


def phrases_of(words: list[Word]) -> list[Word]:
    """The longest phrase wins, so that "problem sets" is no complaint."""
    phrases = []
    while words:
        size, phrase = 1, words[0]
        for length in range(1, min(_LONGEST_PHRASE, len(words)) + 1):
            if words[length - 1].kind != "other":
                break
            key = " ".join(word.key for word in words[:length])
            if kind := _kinds().get(key):
                size, phrase = length, Word(" ".join(w.written for w in words[:length]), key, kind)
        phrases.append(phrase)
        words = words[size:]
    return phrases


def _split(text: str) -> list[Word]:
    words: list[Word] = []
    # Capitals mark a name only where the writer does not use them for everything.
    capitals_count = not (text.isupper() or text.istitle()) or " " not in text.strip()
    for match in _TOKEN.finditer(text):
        if quoted := match["quoted"] or match["single"]:
            words.append(Word(" ".join(quoted.split()), "_", "quoted"))
        elif match[0] in ",;?!":
            words.append(Word(match[0], ",", "filler"))
        else:
            written = match[0]
            capital = written.isupper() or (written[0].isupper() and bool(words))
            titled = bool(words) and words[-1].key in TITLES
            words.append(_word(written, is_name=titled or (capital and capitals_count)))
    return words


def _word(written: str, is_name: bool) -> Word:
    key = re.sub("['’]", "", written.lower())
    if key not in _kinds() and re.search("['’]s$", written):
        written, key = written[:-2], key[:-1]
    mended = mend(key, _name_vocabulary() if is_name else _vocabulary())
    if mended == key or (is_name and len(key) < 6):
        return Word(written, key)
    return Word(mended, mended)


@cache
def _kinds() -> dict[str, str]:
    sections = read_sections(str(Path(__file__).with_name("cues.txt")))
    cues = {phrase: kind for kind, phrases in sections.items() for phrase in phrases}
    return dict.fromkeys(subjects_by_name(), "known") | cues


@cache
def _vocabulary() -> list[str]:
    return sorted({word for phrase in (*_kinds(), *PERIOD_WORDS) for word in phrase.split()})


def _name_vocabulary() -> list[str]:
    """The only names that are mended are those of months and days."""
    return [word for word in PERIOD_WORDS if len(word) > 5]
