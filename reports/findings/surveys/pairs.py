"""Finds the questions that ask the same thing of before and of after."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexicons.languages.words import WORD
from reports.findings.surveys.short_questions import short_question
from store.reading.records import Rating

BEFORE = re.compile(
    r"(?i)\b(before|prior to|going into|coming into|previously|pre"
    r"|at (the )?(start|beginning|outset)( of)?|when you (started|began))\b"
)
AFTER = re.compile(
    r"(?i)\b(after(wards)?|following|having|now( that)?|currently|post|coming out of"
    r"|at (the )?(end|close)( of)?|(up)?on (completing|finishing))\b"
)
# The two may differ in so many other words: "was" and "is", "taking" and "completing".
OTHER_WORDS = {
    *("was", "were", "is", "are", "am", "did", "do", "had", "have", "could", "can", "would"),
    *("the", "this", "that", "course", "module", "class", "workshop", "term", "semester"),
    *("taking", "taken", "starting", "completing", "completed", "finishing", "attending"),
    *("felt", "feel", "knew", "know"),
}


class Pair(NamedTuple):
    """One thing, as students rated it for before and for after."""

    before: Rating
    after: Rating


def pairs(ratings: Sequence[Rating]) -> list[Pair]:
    """Pairs the questions of one survey that differ only in asking of before and of after."""
    befores = {
        (rating.question.survey, matter): rating
        for rating in ratings
        if (matter := _matter(rating, BEFORE))
    }
    found = []
    for after in ratings:
        before = befores.get((after.question.survey, _matter(after, AFTER)))
        if before and before is not after and _are_alike(before, after):
            found.append(Pair(before, after))
            del befores[after.question.survey, _matter(after, AFTER)]
    return found


def with_partners(chosen: list[Rating], among: list[Rating]) -> list[Rating]:
    """Adds the other half of each pair, without which one half would mislead."""
    wanted = {rating.question.id for rating in chosen}
    for pair in pairs(among):
        ids = {rating.question.id for rating in pair}
        wanted |= ids if ids & wanted else set()
    return [rating for rating in among if rating.question.id in wanted]


def _matter(rating: Rating, time: re.Pattern[str]) -> tuple[str, ...]:
    """Gives the words of a question that names this time, without those that say when."""
    text = short_question(rating.question.text, 600).replace("_", " ")
    if not time.search(text):
        return ()
    timeless = AFTER.sub(" ", BEFORE.sub(" ", text)).lower()
    return tuple(sorted(word for word in WORD.findall(timeless) if word not in OTHER_WORDS))


def _are_alike(one: Rating, other: Rating) -> bool:
    scales = {(rating.low, rating.high) for rating in (one, other) if rating.high is not None}
    return one.kind == other.kind and len(scales) <= 1
