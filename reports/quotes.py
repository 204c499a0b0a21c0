"""Quotes and labels, cut from students' own sentences."""

import re
from functools import cache

from lexicons.files import read_sets
from lexicons.stems import WORD, stems
from lexicons.stopwords import stopwords
from reports.findings import Quote
from store.reading import Excerpt

LONGEST_QUOTE = 240
LONGEST_LABEL = 80
TERSE = 25
# The most characters between a target and its phrase, for a label to run from one to the other.
NEAR = 22
PRONOUN = re.compile(r"(?i)(?:s?he|it|they|this|that|these|those|him|her|them|you|\[name\])$")
REST_OF_CLAUSE = re.compile(
    r"(?i)(?: (?!(?:and|but|so|because|which|lol|tbh|too|though)\b)[\w'’-]+){1,3}(?=[,.;!]|$)"
)
OPENER = re.compile(
    r"(?i)^(?:(?:the|and|but|so|also|just|yes|no|yeah|hi|hello|ok|sorry|maybe|honestly|please|pls"
    r"|quick question|i think(?: that)?|i feel(?: like| that)?|i wish|can (?:we|you)(?: have| get)?"
    r"|could (?:we|you)(?: have| get)?|it would (?:be \w+|help(?: a lot)?) (?:if|to have|to)"
    r")[\s,:]+)+"
)


def quote(excerpt: Excerpt) -> Quote:
    """A long sentence is cut, between words, to what surrounds the point."""
    sentence, start = excerpt.sentence, excerpt.start
    first, last = 0, len(sentence)
    if last > LONGEST_QUOTE:
        room = max(0, LONGEST_QUOTE - (excerpt.end - start))
        if (first := min(start - room * 2 // 3, last - LONGEST_QUOTE)) > 0:
            first = min(start, sentence.find(" ", first) + 1 or start)
        first = max(0, first)
        if first + LONGEST_QUOTE < last:
            space = sentence.rfind(" ", start + 1, first + LONGEST_QUOTE + 1)
            last = space if space > 0 else first + LONGEST_QUOTE
    marked = (0, 0) if excerpt.end - start >= len(sentence) - 1 else (start, min(excerpt.end, last))
    return Quote(
        text=sentence[first:last],
        start=max(0, marked[0] - first),
        end=max(0, marked[1] - first),
        place=excerpt.place or excerpt.source,
        day=excerpt.day,
        url=excerpt.url,
        ref=excerpt.ref,
        question=excerpt.question if len(sentence) < TERSE else None,
        cut_before=first > 0,
        cut_after=last < len(sentence),
    )


def label(excerpt: Excerpt, *, is_question: bool = False) -> str:
    """The phrase with its target: as the student ran them together, or else joined by a colon."""
    sentence, start, end = excerpt.sentence, excerpt.start, excerpt.end
    # The model often stops a word or two short of the end of a clause.
    if rest := REST_OF_CLAUSE.match(sentence, end):
        end = rest.end()
    text = sentence[start:end]
    target = excerpt.target
    if target and not (
        target in text or sentence[start : excerpt.end] in target or PRONOUN.match(target)
    ):
        before, after = sentence.rfind(target, 0, start), sentence.find(target, end)
        if before >= 0 and _joins(sentence[before + len(target) : start]):
            text = sentence[before:end]
        elif after >= 0 and _joins(sentence[end:after]):
            text = sentence[start : after + len(target)]
        else:
            text = f"{target}: {text}"
    text = " ".join(text.split())
    if not is_question:
        text = (OPENER.sub("", text) or text).rstrip(".,;:!? ") or text
    return shorten(text[:1].upper() + text[1:], LONGEST_LABEL)


def _joins(gap: str) -> bool:
    return len(gap) <= NEAR and not re.search(r"[^\w\s'’()%/-]|\b(?:but|and)\b", gap)


def shorten(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0][: longest - 1] + "…"


def is_bare_verdict(excerpt: Excerpt) -> bool:
    phrase = excerpt.sentence[excerpt.start : excerpt.end].lower()
    if excerpt.target and excerpt.target.lower() != phrase:
        phrase = phrase.replace(excerpt.target.lower(), " ")
    return all(word in stopwords() or stems(word) in _verdicts() for word in WORD.findall(phrase))


@cache
def _verdicts() -> frozenset[str]:
    return frozenset(stems(word) for words in read_sets("verdicts.txt").values() for word in words)
