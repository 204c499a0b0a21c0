"""Gives a comment the targets that a tagger found."""

from collections.abc import Sequence
from dataclasses import replace

from domain.analysis import Opinion
from nlp.languages.sentences import sentence_spans

Place = tuple[int, int]


def bare_target(text: str, start: int, end: int) -> Opinion:
    """Makes an opinion of a target alone, with no polarity, topic or vector."""
    return _aimed(Opinion(text[start:end], start, end), text, (start, end))


def retarget(text: str, opinions: Sequence[Opinion], tagged: Sequence[Opinion]) -> list[Opinion]:
    """Gives each opinion the nearest tagged target, or none. Targets left over stand bare."""
    places = sorted({place for opinion in tagged if (place := _target(opinion))})
    sentences = sentence_spans(text)
    aimed = [_aimed(opinion, text, _nearest(opinion, places, sentences)) for opinion in opinions]
    taken = {_target(opinion) for opinion in aimed}
    bare = [bare_target(text, *place) for place in places if place not in taken]
    return sorted(aimed + bare, key=lambda opinion: opinion.start)


def _nearest(opinion: Opinion, places: list[Place], sentences: list[Place]) -> Place | None:
    """To the target that it had, failing that to its phrase, and within that sentence."""
    anchor = _target(opinion) or (opinion.start, opinion.end)
    around = [sentence for sentence in sentences if _gap(sentence, anchor) < 0]
    near = [place for place in places if any(_gap(sentence, place) < 0 for sentence in around)]
    return min(near, key=lambda place: _gap(place, anchor), default=None)


def _gap(one: Place, other: Place) -> int:
    """Negative where they overlap."""
    return max(one[0], other[0]) - min(one[1], other[1])


def _target(opinion: Opinion) -> Place | None:
    start, end = opinion.target_start, opinion.target_end
    return None if start is None or end is None else (start, end)


def _aimed(opinion: Opinion, text: str, place: Place | None) -> Opinion:
    start, end = place or (None, None)
    target = text[start:end] if place else None
    return replace(opinion, target=target, target_start=start, target_end=end)
