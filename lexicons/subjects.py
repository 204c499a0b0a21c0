"""What a teacher can ask about, from subjects.toml."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from domain.errors import BackrowError
from domain.labels import TOPICS
from domain.query import Subject
from lexicons.files import FOLDER
from lexicons.stems import has_any

TITLES = ("dr", "prof", "professor", "mr", "mrs", "ms", "miss")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TITLE = re.compile(rf"^(?:{'|'.join(TITLES)})\.? ")


def subject(name: str) -> Subject:
    """Returns the subject that goes by this name, or else one that matches just these words."""
    name = " ".join(name.split())
    if known := subjects_by_name().get(name.lower()):
        return replace(known, name=name)
    if numbered := re.fullmatch(r"(.+) ([1-5])", name.lower()):
        thing, at = numbered[1], int(numbered[2]) - 1
        return Subject(name, terms=(numbered[0], f"{_ORDINALS[at]} {thing}"))
    # Dr Okafor is also "Prof. Okafor" and plain "Okafor".
    return Subject(name, terms=(_TITLE.sub("", name.lower()),))


def by_meaning(name: str, examples: Sequence[str] = (), terms: Sequence[str] = ()) -> Subject:
    """Makes a subject that is matched by meaning too.

    An acronym or a numbered thing keeps its terms: "use of AI tools" is about whatever names AI.
    """
    parts = [subject(name), *map(subject, re.findall(r"\b(?:[A-Z]{2,}|\w+ \d+)\b", name))]
    words = (*(term for part in parts for term in part.terms), *terms)
    return replace(parts[0], terms=tuple(dict.fromkeys(words)), meanings=(name, *examples))


def other_words_for(word: str) -> tuple[str, ...]:
    """Gives a word and, if it names a known subject, that subject's terms."""
    return (word, *subjects_by_name().get(word, Subject(word)).terms)


def other_things(text: str) -> list[str]:
    """Lists the terms of those parts of a course, such as its labs, that a text does not name."""
    things = (known for known in known_subjects() if not known.topics)
    return [term for thing in things if not has_any(text, thing.terms) for term in thing.terms]


def known_subjects() -> list[Subject]:
    return [known for known, _ in _entries()]


def implied_subject(text: str) -> Subject | None:
    """Finds the first subject with one of its `signs` among these lower-case words."""
    for known, table in _entries():
        if any(f" {sign} " in f" {text} " for sign in table.get("signs", ())):
            return known
    return None


@cache
def subjects_by_name() -> dict[str, Subject]:
    """Maps every name, in lower case and with the singular of each plural, to its subject."""
    named = {
        name.lower(): known
        for known, table in _entries()
        for name in (known.name, *table.get("also", ()))
    }
    return {re.sub(r"(?<![suei])s$|(?<=[^is]e)s$", "", n): s for n, s in named.items()} | named


@cache
def _entries() -> list[tuple[Subject, dict[str, list[str]]]]:
    try:
        tables = tomllib.loads((FOLDER / "subjects.toml").read_text("utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise BackrowError(f"Correct lexicons/subjects.toml: {error}.") from error
    return [(_subject(name, table), table) for name, table in tables.items()]


def _subject(name: str, table: dict[str, list[str]]) -> Subject:
    terms, topics, rivals = (
        tuple(word.lower() for word in table.get(key, ())) for key in ("terms", "topics", "rivals")
    )
    if unknown := set(topics) - set(TOPICS):
        raise BackrowError(
            f"[{name}] in lexicons/subjects.toml has the unknown topic {min(unknown)}. "
            f"Choose from {', '.join(TOPICS)}."
        )
    return Subject(name, terms, topics, rivals)
