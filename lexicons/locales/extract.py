"""`python -m lexicons.locales.extract [CODE]`: brings each language's messages up to date.

With a CODE, it also starts that language.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from domain.labels import EMOTIONS, POLARITIES, SOURCES, TOPICS
from domain.programme import EVERY_COURSE, of_own_courses
from lexicons.catalogue import catalogue
from lexicons.locales.names import CAUSE, LABEL
from lexicons.locales.speaking import FOLDER, MESSAGES, translated_languages
from lexicons.subjects import known_subjects

ROOT = FOLDER.parents[1]
PACKAGES = ("bot", "reports", "connectors", "store")
KEYWORDS = DEFAULT_KEYWORDS | {"headed": None}
# Above a message in the code, a comment that starts so is passed on to its translators.
NOTE = "Translators:"
HEADER = """\
# Backrow's messages. Keep each {placeholder}, and each |, which ends the bold start of a line.
# docs/translations.md says who made these translations."""


def wanted() -> Catalog:
    """Collects every message of the code, the templates, the labels and the catalogue."""
    found = Catalog(project="Backrow")
    for path, method in _sources():
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        messages = extract_from_file(method, path, KEYWORDS, [NOTE], {"silent": "false"}, True)
        for _line, message, notes, context in messages:
            found.add(message, locations=place, auto_comments=notes, context=context)
    subjects = [known.name for known in known_subjects()]
    programmes = [EVERY_COURSE.name, of_own_courses([]).name]
    for label in (*subjects, *programmes, *TOPICS, *EMOTIONS, *POLARITIES, *SOURCES):
        found.add(label, context=LABEL)
    for statement in catalogue().values():
        found.add(statement.name, context=CAUSE)
    return found


def stored(language: str) -> Catalog:
    """Reads a language's messages, or starts them."""
    if language not in translated_languages():
        return Catalog(language, header_comment=HEADER, project="Backrow", fuzzy=False)
    with (FOLDER / language / MESSAGES).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def save(language: str, messages: Catalog) -> None:
    """Writes a language's messages without line numbers, which any edit would change."""
    (FOLDER / language).mkdir(exist_ok=True)
    with (FOLDER / language / MESSAGES).open("wb") as file:
        write_po(file, messages, width=100, ignore_obsolete=True, include_lineno=False)


def untranslated(messages: Catalog) -> list[str]:
    """Lists the messages that would come out in English."""
    return [
        str(message.id)
        for message in messages
        if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def forms(message: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Lists a message's one form, or its singular and its plurals."""
    return [message or ""] if message is None or isinstance(message, str) else list(message)


def _sources() -> Iterator[tuple[Path, str]]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if b"lexicons.locales.messages" in (code := path.read_bytes()) or b"headed(" in code:
                yield path, "python"
        for path in sorted((ROOT / package).rglob("*.html")):
            yield path, "jinja2.ext:babel_extract"


def main(started: list[str]) -> None:
    template = wanted()
    for language in sorted({*translated_languages(), *started}):
        messages = stored(language)
        messages.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(language, messages)
        print(f"{language}/{MESSAGES}: {len(untranslated(messages))} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
