"""Chooses, among what a cause's students wrote, the sentences that speak for them."""

from collections.abc import Collection, Mapping, Sequence

from lexicons.languages.words import spaced
from lexicons.stems import stems
from reports.findings.parts import Quote
from reports.findings.quotes import PRONOUN, quote
from store.reading.records import Comment, Excerpt, Point

FEWEST_WORDS, MOST_WORDS = 7, 28


def best_quotes(
    said: Sequence[tuple[Point, Excerpt]],
    comments: Mapping[int, Comment],
    most: int | None,
    taken: Collection[str],
) -> list[Quote]:
    """Quotes different students, the most telling first. With no `most`, quotes each comment."""
    chosen, heard = [], set[object]()
    for point, excerpt in sorted(said, key=lambda pair: -_merit(pair[1], taken)):
        comment = comments[point.comment_id]
        # Passing over a survey answer for its writer's sake would show who wrote it.
        writer = comment if comment.source == "survey" else comment.person
        voice = {writer, stems(excerpt.sentence)} if most else {comment}
        if not voice & heard:
            heard |= voice
            chosen.append(quote(excerpt))
        if len(chosen) == most:
            break
    return chosen


def _merit(excerpt: Excerpt, taken: Collection[str]) -> float:
    """Is high for a sentence that fits its cause, stands by itself and is not quoted above."""
    words = spaced(excerpt.sentence).split()
    wrong_length = max(0, FEWEST_WORDS - len(words), (len(words) - MOST_WORDS) / 3)
    is_vague = any(PRONOUN.match(word) for word in words[:1])
    faults = 0.015 * wrong_length + 0.02 * is_vague + (excerpt.sentence in taken)
    return excerpt.fit + 0.15 * excerpt.confidence - faults
