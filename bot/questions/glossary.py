"""Puts a question into English phrase by phrase, by its language's `questions.txt`.

What comes out is no good English, but it is near enough for the parser and the orders.
"""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from lexicons.languages.spelling import lowered, unaccented
from lexicons.locales.names import called
from lexicons.locales.speaking import ENGLISH, FOLDER, spoken_language
from lexicons.subjects import known_subjects

# A quotation or a mention is passed over whole. A day may be written "5.", "1er" or "1º".
_PIECE = re.compile(
    r"""["“„«`][^"“”«»`]*["”“»`] | <[^<>]*> | \d+(?:[-/.]\d+)+
    | (?P<number>\d+)(?:\.?[ºª°]|er|\.(?=\s+\w))?(?!\w) | (?P<word>\w+)(?:['’]|-(?=\w))? | \S""",
    re.VERBOSE,
)
NUMBER, ANY_ENDING, NOTHING = "#", "*", "-"


class Gloss(NamedTuple):
    """Some words of a question, and their English. That is None where the glossary has none."""

    said: str
    english: str | None


def glossed(text: str) -> list[Gloss]:
    """Cuts a text into glosses, by the language that is being spoken."""
    return list(_glossary(spoken_language()).read(text))


def is_mostly(vocabulary: Container[str], glosses: list[Gloss]) -> bool:
    """Tells whether more of a text's words are only in another vocabulary than only in this."""
    lead = 0
    for said, english in glosses:
        for word in re.findall(r"\w+", said.lower()):
            lead += (word in vocabulary) - (english is not None)
    return lead > 0


class Glossary:
    """One language's phrases. The longest wins, and then the one that has its accents right."""

    def __init__(self, entries: list[tuple[str, str]]) -> None:
        self._english: dict[str, str] = {}
        for spell in (lowered, _bare):
            for phrase, english in entries:
                key = " ".join(re.findall(r"[\w#*]+", spell(phrase)))
                self._english.setdefault(key, "" if english == NOTHING else english)
        # In pieces, with room for a comma.
        self._longest = max(key.count(" ") for key in self._english) + 2

    def read(self, text: str) -> Iterator[Gloss]:
        """Yields each phrase that is known, and each stretch of the text between them."""
        pieces, at, done = list(_PIECE.finditer(text)), 0, 0
        while at < len(pieces):
            length, english = self._phrase(pieces[at : at + self._longest])
            if english is not None:
                start, end = pieces[at].start(), pieces[at + length - 1].end()
                if between := text[done:start].strip():
                    yield Gloss(between, None)
                yield Gloss(text[start:end], english)
                done = end
            at += length
        if rest := text[done:].strip():
            yield Gloss(rest, None)

    def _phrase(self, pieces: list[re.Match[str]]) -> tuple[int, str | None]:
        """Gives the length and the English of the phrase that these pieces open with."""
        words = [lowered(piece["number"] or piece["word"] or piece[0]) for piece in pieces]
        numbers = [self._number(word) for word in words]
        for length in range(len(words), 0, -1):
            if (english := self._look_up(" ".join(words[:length]).replace(" , ", " "))) is not None:
                return length, english
            for at, number in enumerate(numbers[:length]):
                slotted = " ".join([*words[:at], NUMBER, *words[at + 1 : length]])
                if number and (english := self._look_up(slotted)) is not None:
                    return length, english.replace(NUMBER, number)
        if pieces[0]["number"]:
            return 1, words[0]
        stems = (words[0][:end] + ANY_ENDING for end in range(len(words[0]), 2, -1))
        return 1, next((found for stem in stems if (found := self._look_up(stem))), None)

    def _look_up(self, phrase: str) -> str | None:
        english = self._english.get(phrase)
        return self._english.get(unaccented(phrase)) if english is None else english

    def _number(self, word: str) -> str | None:
        digits = self._look_up(word) or word
        return digits if digits.isdecimal() else None


def _bare(phrase: str) -> str:
    return unaccented(lowered(phrase))


@cache
def _glossary(language: str) -> Glossary:
    """Reads the spoken language's file, and adds its dates and its names for the subjects."""
    entries = []
    for line in (FOLDER / language / "questions.txt").read_text("utf-8-sig").splitlines():
        if line.strip() and not line.startswith(";"):
            english, phrases = line.split(":")
            entries += [
                (phrase, english.strip()) for phrase in phrases.split(",") if phrase.strip()
            ]
    subjects = [(called(known.name), known.name) for known in known_subjects()]
    return Glossary([*entries, *subjects, *_dates(language)])


def _dates(language: str) -> Iterator[tuple[str, str]]:
    """A month's short name is often a word too, so it counts only after its day."""
    from babel.dates import get_day_names, get_month_names

    months = get_month_names("wide", locale=ENGLISH)
    for names, english in (
        (get_month_names("wide", locale=language), months),
        (get_day_names("wide", locale=language), get_day_names("wide", locale=ENGLISH)),
    ):
        yield from ((names[at], english[at].lower()) for at in english)
    for at, name in get_month_names("abbreviated", locale=language).items():
        yield f"{NUMBER} {name}", f"{NUMBER} {months[at].lower()}"
