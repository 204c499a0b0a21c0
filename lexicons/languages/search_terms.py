"""What a teacher's search term is in another language."""

from functools import cache

from lexicons.languages.lists import lists_of
from lexicons.stems import stems


def search_terms(term: str, language: str) -> list[str]:
    """Returns a term as it stands, with its translations if it is an English one."""
    return [term, *_glossary(language).get(stems(term), [])]


@cache
def _glossary(language: str) -> dict[str, list[str]]:
    subjects = lists_of(language).get("subjects", {})
    return {stems(english): others.split(",") for english, others in subjects.items()}
