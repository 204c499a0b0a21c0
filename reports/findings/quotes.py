"""Quotes, cut from students' own sentences."""

import re

from reports.findings.records import Quote
from store.reading.records import Excerpt

LONGEST_QUOTE = 240
TERSE = 25
PRONOUN = re.compile(r"(?i)(?:s?he|it|they|this|that|these|those|him|her|them|you|\[name\])$")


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


def shorten(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0][: longest - 1] + "…"
