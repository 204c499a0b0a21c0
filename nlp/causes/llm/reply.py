"""Checks a large model's reply against its schema and its request, and reads proposals from it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from domain.assignment import Assignment, Proposal
from nlp.causes.llm.request import Request, one_line, problems

LONGEST_NAME = 200
# A reply that places so few of the small model's problems has not read them.
LEAST_AGREEMENT, FEWEST_TO_JUDGE = 0.15, 5

Span = tuple[int, int]


class Nonsense(Exception):
    """Says what is wrong with a reply, in none of its words."""


def _strictly(schema: dict[str, Any]) -> None:
    """Strict servers want every key required. A reply from any other may leave out empty ones."""
    schema |= {"required": list(schema["properties"]), "additionalProperties": False}
    for field in schema["properties"].values():
        field.pop("default", None)


class _Strict(BaseModel):
    model_config = ConfigDict(json_schema_extra=_strictly)


class Mention(_Strict):
    sentence: int
    words: str = ""


class Problem(_Strict):
    known: str | None = None
    name: str
    mentions: list[Mention]
    # Last, so that a model has chosen the sentences before it turns to the catalogue.
    catalogue: str | None = None


class Reply(_Strict):
    problems: list[Problem]


def proposals_in(text: str, request: Request) -> list[Proposal]:
    """Reads the proposals that have sentences, or raises `Nonsense`."""
    found = _parsed(text).problems
    _check(found, request)
    assignments = defaultdict(list)
    for position, assignment in _assignments(found, request):
        assignments[position].append(assignment)
    return [
        Proposal(
            id=request.known[problem.known].id if problem.known else None,
            name=one_line(problem.name)[:LONGEST_NAME].rstrip("."),
            statement=problem.catalogue if problem.catalogue in problems() else None,
            assignments=assignments[position],
        )
        for position, problem in enumerate(found)
        if assignments[position]
    ]


def _parsed(text: str) -> Reply:
    """A model that is held to no schema may think aloud first, or put its JSON in a fence."""
    answer = text.rpartition("</think>")[2]
    try:
        return Reply.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValidationError:
        raise Nonsense("it is not one JSON object of the form that was asked for") from None


def _check(found: list[Problem], request: Request) -> None:
    placed = {mention.sentence for problem in found for mention in problem.mentions}
    if placed - request.sentences.keys():
        raise Nonsense("it has sentence numbers that were not sent")
    if any(problem.known and problem.known not in request.known for problem in found):
        raise Nonsense('it has a "known" label that was not sent')
    expected = {
        number
        for number, (comment, sentence) in request.sentences.items()
        if any(point.overlaps(sentence.start, sentence.end) for point in comment.problems)
    }
    if len(expected) >= FEWEST_TO_JUDGE and len(placed & expected) < LEAST_AGREEMENT * len(
        expected
    ):
        raise Nonsense("it leaves out nearly every complaint")


def _assignments(found: list[Problem], request: Request) -> Iterator[tuple[int, Assignment]]:
    """Yields each problem's position in the reply, with each of its shares of a sentence."""
    claims: dict[int, dict[int, str]] = defaultdict(dict)
    for position, problem in enumerate(found):
        for mention in problem.mentions:
            claims[mention.sentence].setdefault(position, mention.words)
    for number, words_of in claims.items():
        comment, sentence = request.sentences[number]
        for position, (start, end) in _shares(sentence.text, words_of).items():
            span = sentence.start + start, sentence.start + end
            vectors = (point.vector for point in comment.problems if point.overlaps(*span))
            yield position, Assignment(comment.id, *span, next(vectors, sentence.blend))


def _shares(sentence: str, words_of: dict[int, str]) -> dict[int, Span]:
    """Gives a sentence whole to its only problem. Of several, each gets words that no other has.

    The shortest go first, so that a long one leaves them room.
    """
    whole = 0, len(sentence)
    if len(words_of) == 1:
        return dict.fromkeys(words_of, whole)
    wanted = {at: _span_of(words, sentence) or whole for at, words in words_of.items()}
    shares: dict[int, Span] = {}
    for at, span in sorted(wanted.items(), key=lambda pair: pair[1][1] - pair[1][0]):
        taken = list(shares.values())
        if free := _longest_free(sentence, span, taken) or _longest_free(sentence, whole, taken):
            shares[at] = free
    return shares


def _span_of(words: str, sentence: str) -> Span | None:
    pattern = r"\s+".join(re.escape(word) for word in words.split())
    match = re.search(pattern, sentence, re.IGNORECASE) if pattern else None
    return match.span() if match else None


def _longest_free(sentence: str, within: Span, taken: list[Span]) -> Span | None:
    """Finds the longest run of words, within a span, that is not taken."""
    first, last = within
    if all(end <= first or last <= start for start, end in taken):
        return first, last
    edges = [0, *(edge for span in sorted(taken) for edge in span), len(sentence)]
    runs = [
        match.span()
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if (match := re.compile(r"(?s)\w.*\w").search(sentence, max(start, first), min(end, last)))
    ]
    return max(runs, key=lambda run: run[1] - run[0], default=None)
