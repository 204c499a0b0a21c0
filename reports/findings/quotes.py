"""Quotes, cut from students' own sentences."""

import re

from reports.findings.parts import Quote
from store.reading.records import Excerpt

LONGEST_QUOTE = 240
TERSE = 25
PRONOUN = re.compile(r"(?i)(?:s?he|it|they|this|that|these|those|him|her|them|you|\[name\])$")


def quote(excerpt: Excerpt) -> Quote:
    """Quotes an excerpt. A long sentence is cut, between words, to what surrounds the point."""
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
    # A point that fills its sentence is not marked.
    is_marked = excerpt.end - start < len(sentence) - 1
    return Quote(
        text=sentence[first:last],
        start=max(0, start - first) if is_marked else 0,
        end=max(0, min(excerpt.end, last) - first) if is_marked else 0,
        place=excerpt.place or excerpt.source,
        day=excerpt.day,
        url=excerpt.url,
        ref=excerpt.ref,
        question=excerpt.question if len(sentence) < TERSE else None,
        cut_before=first > 0,
        cut_after=last < len(sentence),
    )


def shorten(text: str, longest: int) -> str:
    """Puts a text on one line, and cuts it between words if it is too long."""
    text = " ".join(text.split())
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rsplit(" ", 1)[0]
    return whole_words[: longest - 1] + "…"
