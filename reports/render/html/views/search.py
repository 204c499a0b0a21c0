"""Searches texts for whole words and quoted phrases. `scripts/comments.js` does so offline."""

import re
from collections.abc import Mapping

from lexicons.languages.words import UNSPACED_LETTERS

TERM = re.compile(r'["“”]([^"“”]+)["“”]|([^\s"“”]+)')
APOSTROPHES = "'’‘ʼ`´"
MOST_TERMS = 12
# In Chinese and Japanese, any place may be the edge of a word.
EDGE = rf"(?:(?<![^\W{UNSPACED_LETTERS}])|(?![^\W{UNSPACED_LETTERS}]))"


def search_terms(typed: str) -> list[str]:
    """Splits what was typed into its words, and its phrases in quotation marks."""
    terms = [(phrase or word).strip(" .,;:!?") for phrase, word in TERM.findall(typed)]
    return [term for term in terms if term.strip()][:MOST_TERMS]


def matching(texts: Mapping[int, str], terms: list[str]) -> set[int]:
    """Returns the ids of the texts that have every term, in any case and with any apostrophe."""
    found = {id: text.lower() for id, text in texts.items()}
    for term in terms:
        # Far quicker than the pattern, and it rules out most texts.
        needed = max(re.findall(r"[a-z0-9]+", term.lower()), key=len, default="")
        pattern = _pattern(term.lower())
        found = {id: text for id, text in found.items() if needed in text and pattern.search(text)}
    return set(found)


def _pattern(term: str) -> re.Pattern[str]:
    words = r"\s+".join(re.escape(word) for word in term.split())
    any_apostrophe = f"[{APOSTROPHES}]"
    return re.compile(f"{EDGE}{re.sub(any_apostrophe, any_apostrophe, words)}{EDGE}")
