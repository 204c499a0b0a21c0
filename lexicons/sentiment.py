"""One table of word scores, merged from published lexicons and Backrow's own."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from domain.errors import BackrowError
from lexicons.files import dependency_file, read_sections

_VADER_SCALE = 4
_PATTERN_SENSE = re.compile(r'form="([a-z]+)"[^>]*? polarity="([-.\d]+)"')
# Weaker than this, Pattern's adjectives ("new", "long") are rarely a verdict.
_PATTERN_MINIMUM = 0.3


@cache
def word_scores() -> Mapping[str, float]:
    """Scores lower-case words, phrases and emoji from -1 to 1. 0 means known to be neutral."""
    return read_scores("synonyms.txt") | curated_scores()


def curated_scores() -> dict[str, float]:
    """Merges every lexicon but the generated synonyms; a later one overrides an earlier one."""
    return _pattern() | _vader() | read_scores("emoji.txt") | read_scores("education.txt")


def read_scores(name: str) -> dict[str, float]:
    scores: dict[str, float] = {}
    for heading, entries in read_sections(name).items():
        if not re.fullmatch(r"[-+]?(0(\.\d+)?|1(\.0+)?)", heading):
            raise BackrowError(f"[{heading}] in lexicons/{name} must be a score from -1 to 1.")
        scores |= dict.fromkeys(entries, float(heading))
    return scores


def _vader() -> dict[str, float]:
    lines = dependency_file("vaderSentiment", "vader_lexicon.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t", 2) for line in lines)
    # Its single letters and numeric slang ("143") are variables and marks in a course.
    return {
        word.lower(): float(score) / _VADER_SCALE
        for word, score, _ in rows
        if len(word) > 1 and not word.isdigit()
    }


def _pattern() -> dict[str, float]:
    xml = dependency_file("textblob", "en/en-sentiment.xml").read_text("utf-8")
    senses = defaultdict(list)
    for word, polarity in _PATTERN_SENSE.findall(xml):
        senses[word].append(float(polarity))
    means = {word: sum(scores) / len(scores) for word, scores in senses.items()}
    return {word: mean for word, mean in means.items() if abs(mean) >= _PATTERN_MINIMUM}
