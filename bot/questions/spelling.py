"""Mends typos, and leaves alone the names and terms that only resemble a known word."""

import re
from collections.abc import Sequence
from functools import cache

from lexicons.files import dependency_file

# Too short, or too far from the word, for an edit distance to find.
_SHORTHAND = {
    "abt": "about", "bout": "about", "wat": "what", "wht": "what", "wot": "what", "wats": "whats",
    "teh": "the", "hte": "the", "hwo": "how", "wy": "why", "whi": "why", "wyh": "why", "y": "why",
    "u": "you", "ppl": "people", "pls": "please", "plz": "please", "thx": "thanks", "wk": "week",
    "wks": "weeks", "rn": "now", "atm": "now", "adn": "and", "nad": "and", "aer": "are",
    "thier": "their", "hlep": "help", "tehy": "they", "thy": "they", "w": "with",
    "lik": "like", "raiting": "rating", "raitings": "ratings", "whys": "why",
}  # fmt: skip


def mend(word: str, vocabulary: Sequence[str]) -> str:
    """The word of the vocabulary that this lower-case word is a slip for, or else the word."""
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    if len(word) < 4 or not word.isalpha() or word in vocabulary:
        return word
    if part_of_speech(word):
        # The lexicon was drawn from real text, and lists slips such as "assesment".
        doubled = (word[:at] + word[at - 1 :] for at in range(2, len(word)) if len(word) > 7)
        return next((known for known in doubled if known in vocabulary), word)
    # Most questions have no typo, and this import is a quarter of the parser's.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA, Indel

    slips = 1 if len(word) < 8 or part_of_speech(re.sub("(ing|s)$", "", word)) else 2
    near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = [
        # Among equals: the same letters in another order, the same ending, a letter left out.
        (distance, sorted(known) != sorted(word), known[-1] != word[-1], -len(known), known)
        for known, distance, _ in near
        if _is_slip(word, known) and Indel.distance(word, known) < 4
    ]
    return min(ranked)[-1] if ranked else word


def part_of_speech(word: str) -> str | None:
    """The usual Penn tag of an everyday English word, from the lexicon of Brill's tagger."""
    lexicon = _lexicon()
    start = lexicon.find(f"\n{word} ")
    tag = re.match(r"\S+", lexicon[start + len(word) + 2 :][:8]) if start >= 0 else None
    return tag[0] if tag else None


def _is_slip(word: str, known: str) -> bool:
    """Slido is no slip for "slide": a short word with a different last letter is another word."""
    if sorted(word) == sorted(known):
        return True
    changed_end = len(word) == len(known) <= 5 and word[-1] not in (known[-1], "z")
    return word[0] == known[0] and not changed_end


@cache
def _lexicon() -> str:
    return dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8")
