"""The names and words that the tagger learns from: those of Faker, Mimesis and wordfreq."""

import json
import pkgutil
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

import wordfreq
from faker.providers import person

from lexicons.files import dependency_file
from lexicons.names import fold, name_lists

# Zipf values: 3 is once in a million words, and 6 once in a thousand.
RAREST_ENGLISH, RAREST_FOREIGN = 2.2, 3.9
CASED_LANGUAGES = (
    "bg ca cs da de el es fi fil fr hu id is it lt lv ms nb nl pl pt ro ru sh sk sl sv tr uk vi"
)


@cache
def frequencies(language: str, rarest: float = 3.0) -> dict[str, float]:
    """Returns the Zipf value of each word of a language."""
    bands = wordfreq.get_frequency_list(language, "large" if rarest < 3 else "small")
    return {
        word: 9 - band / 100
        for band, words in enumerate(bands[: round((9 - rarest) * 100)])
        for word in words
        if word.isalpha()
    }


def english() -> dict[str, float]:
    return frequencies("en", RAREST_ENGLISH)


@cache
def foreign() -> dict[str, float]:
    """Returns the words that are more at home in another language, with or without accents."""
    highest: dict[str, float] = {}
    for language in CASED_LANGUAGES.split():
        for word, zipf in frequencies(language, RAREST_FOREIGN).items():
            for form in (word, fold(word)):
                if zipf > max(highest.get(form, 0), english().get(form, 0) + 0.3):
                    highest[form] = zipf
    return highest


@cache
def given_names() -> list[list[str]]:
    """Returns a list for each country or source, so that a long list does not drown the others."""
    ours = [name.title() for name in name_lists()["first names"]]
    familiar = [name for name in ours if english().get(name.lower(), 0) > 3.5]
    return _tidied([*[ours] * 20, *[familiar] * 10, *_faker("first"), *_mimesis_names("names")])


@cache
def surnames() -> list[list[str]]:
    return _tidied([*_faker("last"), *_mimesis_names("surnames")])


@cache
def name_forms() -> tuple[set[str], set[str]]:
    """Returns all given names and all surnames, in lower case, with and without accents."""
    given, family = (
        {form for names in lists for name in names for form in (name.lower(), fold(name))}
        for lists in (given_names(), surnames())
    )
    return given, family


def mimesis_files(name: str) -> Iterator[tuple[str, Any]]:
    """Yields each locale, with its data file of this name."""
    for path in sorted(dependency_file("mimesis", "datasets").glob(f"*/{name}.json")):
        yield path.parent.name, json.loads(path.read_bytes())


def _mimesis_names(kind: str) -> Iterator[list[str]]:
    for _, people in mimesis_files("person"):
        names = people.get(kind, [])
        yield [n for some in names.values() for n in some] if isinstance(names, dict) else names


def _faker(part: str) -> Iterator[Iterable[str]]:
    for locale in pkgutil.iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for attribute in (f"{part}_names", f"{part}_romanized_names"):
            if not isinstance(names := getattr(provider, attribute, ()), property):
                yield names


def _tidied(lists: Iterable[Iterable[str]]) -> list[list[str]]:
    def is_usable(name: str) -> bool:
        return len(name) > 1 and name.istitle() and name.replace("-", "").isalpha()

    usable = [sorted(set(filter(is_usable, names))) for names in lists]
    return [names for names in usable if len(names) >= 20]
