"""Turns a comment's opinions and sentences into points, and says which may join a cause."""

from domain.analysis import Analysis, FoundPoint, Opinion, Passage, Sentence
from domain.labels import SIDE_OF, Side
from nlp.causes.asking import is_own_words, questions_in
from nlp.encoder.vectors import pack, unit_vectors

# Chosen on the development courses.
LEAST_CHANCE = 0.4


def points_in(passage: Passage, analysis: Analysis) -> list[FoundPoint]:
    """Lists a comment's points. Every problem that it raises is among them."""
    points = list(questions_in(passage, analysis))
    for sentence in analysis.sentences:
        opinions = [o for o in analysis.opinions if sentence.start <= o.start < sentence.end]
        found = [
            _point(opinion, polarity, sentence)
            for opinion in opinions
            if (polarity := opinion.polarity)
        ]
        if _side(sentence, "negative") and is_own_words(sentence, passage, analysis):
            found += _whole(sentence, is_told=any(point.side == "problem" for point in found))
        points += found
    return points


def _whole(sentence: Sentence, *, is_told: bool) -> list[FoundPoint]:
    """Makes a point of a request, and of a problem that no opinion in its sentence tells."""
    is_request = sentence.act == "suggestion"
    if not is_request and (is_told or not sentence.sides):
        return []
    return [
        FoundPoint(
            "suggestion" if is_request else "complaint",
            sentence.start,
            sentence.end,
            sentence.statement_vector,
            side="problem",
            confidence=sentence.sides.get("problem", 1.0),
        )
    ]


def _point(opinion: Opinion, polarity: str, sentence: Sentence) -> FoundPoint:
    vector = opinion.vector
    if sentence.statement_vector:
        vector = pack(unit_vectors([sentence.statement_vector, vector]).sum(0))
    return FoundPoint(
        polarity,
        opinion.start,
        opinion.end,
        vector,
        side=_side(sentence, polarity),
        topic=opinion.topic,
        target=opinion.target,
        confidence=opinion.confidence,
    )


def _side(sentence: Sentence, polarity: str) -> Side | None:
    """Where no model can tell a reason from a bare verdict, every opinion gives a reason."""
    side = SIDE_OF.get(polarity)
    return side if side and sentence.sides.get(side, 1.0) >= LEAST_CHANCE else None
