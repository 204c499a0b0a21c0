"""Quotes, cut from students' own sentences."""

import re

from lexicons.languages.words import word_edges
from lexicons.locales.names import called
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
        edges = word_edges(sentence)
        room = max(0, LONGEST_QUOTE - (excerpt.end - start))
        if (first := min(start - room * 2 // 3, last - LONGEST_QUOTE)) > 0:
            first = min([start, *(edge for edge in edges if edge >= first)])
            first += first < start and sentence[first].isspace()
        first = max(0, first)
        if first + LONGEST_QUOTE < last:
            last = _last_edge(edges, after=start, up_to=first + LONGEST_QUOTE)
    # A point that fills its sentence is not marked.
    is_marked = excerpt.end - start < len(sentence) - 1
    return Quote(
        text=sentence[first:last],
        start=max(0, start - first) if is_marked else 0,
        end=max(0, min(excerpt.end, last) - first) if is_marked else 0,
        place=excerpt.place or called(excerpt.source),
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
    end = _last_edge(word_edges(text[: 2 * longest]), after=0, up_to=longest - 1)
    return text[:end].rstrip() + "…"


def _last_edge(edges: list[int], *, after: int, up_to: int) -> int:
    return max((edge for edge in edges if after < edge <= up_to), default=up_to)
