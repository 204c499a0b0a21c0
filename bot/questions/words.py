"""Cuts a question into words and set phrases, each marked with what it signals."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.questions.course_names import naming_in
from bot.questions.glossary import glossed, is_mostly
from bot.questions.periods import PERIOD_WORDS
from bot.questions.spelling import mend
from domain.labels import SOURCES
from lexicons.files import read_sections
from lexicons.locales.speaking import ENGLISH, base_language, spoken_language
from lexicons.stopwords import is_stopword
from lexicons.subjects import TITLES, subjects_by_name

_TOKEN = re.compile(
    r"""["“„«`](?P<quoted>[^"“”«»`]*\w[^"“”«»`]*)["”“»`]
    | (?<!\w)['‘](?P<single>\w[^'‘’]*)['’](?!\w)
    | \d+(?:[-/.]\d+)+ | \w+(?:(?:[-'’&.]|(?<=tl);)\w+)*(?:\+\+|\#)? | [,;?!—]
    | (?:[.:]|(?<=\s)[-–])(?=\s+[^\W\d])""",
    re.VERBOSE,
)
_MARKUP = re.compile(r"<[@#!][^<>]*>|(?<!\w)@\w+|(?<!\w):[a-z_+-]+\d?:")
# The key of a word that no pattern may look into, such as a quotation.
OPAQUE = "_"
# A filler among the cues.
SAYS_NOTHING = "really"
# With a capital, and after "about", one of these is a name: about Will, about IT.
_ALSO_NAMES = ("pronoun", "yes or no")
FOLDER = Path(__file__).with_name("en")


class Word(NamedTuple):
    written: str
    key: str
    kind: str = "other"
    """A heading of cues.txt; or known (a subject), quoted, code (a course), period or other."""
    said: str | None = None
    """In a question of another language, the teacher's own words, whose English is `written`."""

    @property
    def as_said(self) -> str:
        return self.written if self.said is None else self.said


# What stands before the first word and after the last.
EDGE = Word("", "", "edge")


def words_of(text: str, courses: Collection[str]) -> list[Word]:
    """One word each, with typos mended. Only quotations and courses have their kind yet."""
    named, before, after = naming_in(text, courses)
    course = [Word(name, OPAQUE, "code") for name in named[:1]]
    split = _split if is_english(f"{before} {after}") else _split_in_english
    return [*split(_MARKUP.sub(" ", before)), *course, *split(_MARKUP.sub(" ", after))]


def is_english(text: str) -> bool:
    """Tells whether a question is in English, which is understood whatever is being spoken."""
    return spoken_language() == ENGLISH or is_mostly(cue_kinds(), glossed(text))


def in_english(text: str) -> str:
    """Puts a text into rough English."""
    if is_english(text):
        return text
    rendered = (said if english is None else english for said, english in glossed(text))
    return " ".join(filter(None, rendered))


def with_english_opening(text: str) -> str:
    """Puts only the first phrase into English, as for an order that a name follows."""
    for said, english in [] if spoken_language() == ENGLISH else glossed(text)[:1]:
        return text.replace(said, english or said, 1)
    return text


def said_in(words: Sequence[Word]) -> str:
    """Gives words as the teacher put them."""
    return re.sub(r"(?<=\w['’-]) ", "", " ".join(word.as_said for word in words if word.as_said))


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else EDGE


def keys_of(words: list[Word]) -> str:
    return " ".join(word.key for word in words)


def replace_span(words: list[Word], start: int, end: int, new: list[Word]) -> list[Word]:
    """`start` and `end` are characters of the words' keys."""
    keys = keys_of(words)
    return [*words[: keys.count(" ", 0, start)], *new, *words[keys.count(" ", 0, end) + 1 :]]


def phrases_of(words: list[Word]) -> list[Word]:
    """The longest phrase wins, so that "problem sets" is no complaint."""
    phrases: list[Word] = []
    kinds, openings, start = cue_kinds(), _openings(), 0
    while start < len(words):
        phrase, stop, key, written = words[start], start + 1, "", ""
        for at in range(start, len(words)):
            key, written = key + words[at].key, written + words[at].written
            if key in kinds and words[at].kind == "other":
                said = None if words[at].said is None else said_in(words[start : at + 1])
                phrase, stop = Word(written, key, kinds[key], said), at + 1
            if key not in openings:
                break
            key, written = f"{key} ", f"{written} "
        is_named = phrases and phrases[-1].kind == "about" and phrases[-1].written.islower()
        if is_named and phrase.kind in _ALSO_NAMES and not phrase.written.islower():
            phrase = phrase._replace(kind="other")
        phrases.append(phrase)
        start = stop
    return phrases


@cache
def cues() -> dict[str, list[str]]:
    return read_sections(str(FOLDER / "cues.txt"))


def _split(text: str, *, mends: bool = True) -> list[Word]:
    words: list[Word] = []
    # Capitals mark a name only where the writer does not use them for everything.
    capitals_count = not (text.isupper() or text.istitle()) or " " not in text.strip()
    for match in _TOKEN.finditer(text):
        if quoted := match["quoted"] or match["single"]:
            words.append(Word(" ".join(quoted.split()), OPAQUE, "quoted"))
        elif match[0] in ",;?!.:-–—":
            if not (
                words and words[-1].key in (*TITLES, "vs", "re", "about", "for", "search", "find")
            ):
                words.append(Word(match[0], ",", "filler"))
        else:
            is_capital = match[0].isupper() or (match[0][0].isupper() and bool(words))
            meant = _meant(match[0], words, is_capital and capitals_count) if mends else ()
            words.append(_word(match[0], meant))
    return words


def _split_in_english(text: str) -> list[Word]:
    """A word that the glossary lacks stays as it is, and is taken for no English word's typo."""
    words: list[Word] = []
    for said, english in glossed(text):
        if english is None:
            words += map(_unglossed, _split(said, mends=False))
        else:
            for at, word in enumerate(english.split()):
                words.append(Word(word, word.lower(), said="" if at else said))
    return words


def _unglossed(word: Word) -> Word:
    """A stop word signals nothing, and is no subject."""
    if word.kind == "other" and word.key.isalpha() and is_stopword(word.key, base_language()):
        return Word(SAYS_NOTHING, SAYS_NOTHING, said=word.written)
    return word._replace(said=word.written)


def _meant(written: str, before: list[Word], is_capital: bool) -> Sequence[str]:
    """What a word may be a slip for. One that may be a name has only swapped letters put back."""
    keys = " ".join(word.key for word in before[-3:])
    if before and before[-1].key in TITLES:
        return ()
    if is_capital:
        letters = sorted(written.lower())
        swaps = [word for word in _vocabulary("known") if len(word) > 5 and sorted(word) == letters]
        return swaps + [word for word in PERIOD_WORDS if len(word) > 6]
    if re.search(r"(?<!what )(?<!how )about( the)?$", keys):
        return _vocabulary("known", "whole", "pronoun", *SOURCES)
    return _vocabulary()


def _word(written: str, vocabulary: Sequence[str]) -> Word:
    key = re.sub("['’]", "", written.lower())
    if key not in cue_kinds() and re.search("['’]s$", written):
        written, key = written[:-2], key[:-1]
    is_letter = len(written) == 1 and written.isupper()
    mended = key if is_letter or key in cue_kinds() else mend(key, vocabulary)
    return Word(written if mended == key else mended, mended)


@cache
def cue_kinds() -> dict[str, str]:
    """Maps each cue to its heading, and the name of each subject to "known"."""
    signals = {cue: kind for kind in cues() for cue in cues()[kind]}
    return dict.fromkeys(subjects_by_name(), "known") | signals


@cache
def _openings() -> set[str]:
    """The runs of words that a longer phrase begins with."""
    return {cue[: space.start()] for cue in cue_kinds() for space in re.finditer(" ", cue)}


@cache
def _vocabulary(*kinds: str) -> list[str]:
    """The words of these kinds, or of all, and those of periods."""
    phrases = {phrase for phrase, kind in cue_kinds().items() if kind in kinds or not kinds}
    return sorted(set(" ".join([*(phrases - set(cues()["known"])), *PERIOD_WORDS]).split()))
