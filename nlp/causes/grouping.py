"""Chooses a course's causes: the statements that its students make, and points of their own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from domain.analysis import Grouping, Member
from lexicons.catalogue import catalogue
from nlp.causes.asking import key_terms
from nlp.causes.clustering import around_terms, cluster, means_of
from nlp.causes.statements import Statements
from nlp.causes.terms import FEWEST_SHARING, shared_terms
from nlp.encoder.spans import Floats
from nlp.encoder.vectors import unit_vectors

# Similarities, chosen on the development courses.
MAKES_A_STATEMENT = 0.7
SAME_POINT = 0.5
JOINS_A_CAUSE = 0.72
SAME_QUESTION = 0.26
# A group takes a statement's name. The lower bound is for one that has no name of its own.
IS_A_STATEMENT, NEAR_A_STATEMENT = 0.74, 0.62
# A point of such a group must itself be this near, unless its opposite is nearer by the margin.
BEARS_OUT, OPPOSITE_MARGIN = 0.55, 0.05
FIT_TO_NAME = 0.5
# Each of two things that a cause is about has this share of its comments.
SHARE_TO_SPLIT = 0.3

DENIED_OR_COMPARED = re.compile(r"(?:\bnot|n['’]t|\bless)(?: \w+){1,2}|\w+ (?:than|enough)\b")

Rows = list[int]


def group(side: str, members: Sequence[Member], statements: Statements) -> list[Grouping]:
    """Groups one side's points into causes. Questions gather around the terms that they share."""
    vectors = unit_vectors([member.vector for member in members])
    if side == "question":
        terms = [key_terms(member.sentence, member.language) for member in members]
        seeds = around_terms(vectors, terms, SAME_QUESTION)
        return [_fitted(vectors, rows) for rows in cluster(vectors, SAME_QUESTION, seeds)]

    statements = statements.on(side)
    groups = _settled(vectors, cluster(vectors, SAME_POINT, _by_statement(vectors, statements)))
    nearest = statements.nearest(_centres(vectors, groups))
    stated: dict[str, Rows] = defaultdict(list)
    own = []
    for rows, (id, likeness) in zip(groups, nearest, strict=True):
        has_name = any(_could_name(members[row]) for row in rows)
        if likeness >= (IS_A_STATEMENT if has_name or len(rows) == 1 else NEAR_A_STATEMENT):
            for row in rows:
                if made := _made(id, members[row].sentence, vectors[row], statements):
                    stated[made].append(row)
                else:
                    own.append(_fitted(vectors, [row]))
        else:
            own.append(_fitted(vectors, rows))
    named = []
    for id, rows in stated.items():
        divide = _by_subject if catalogue()[id].needs_subject else _split
        parts = list(divide(id, rows, members))
        named += [_fitted(vectors, part, id, statements.vector_of(id)) for part in parts]
        own += [_fitted(vectors, [row]) for row in sorted(set(rows).difference(*parts))]
    return own + named


def _could_name(member: Member) -> bool:
    """A statement makes a better name than a sentence in another language."""
    return member.language == "en" and member.title >= FIT_TO_NAME


def _by_statement(vectors: Floats, statements: Statements) -> list[Rows]:
    """Puts together the points that plainly make one statement. Each other stands alone."""
    seeds: dict[str | int, Rows] = defaultdict(list)
    for row, (id, likeness) in enumerate(statements.nearest(vectors)):
        seeds[id if likeness >= MAKES_A_STATEMENT else row].append(row)
    return list(seeds.values())


def _settled(vectors: Floats, groups: list[Rows]) -> list[Rows]:
    """Moves each point to the nearest of the groups, now that they are known, or out of all."""
    if not (shared := [rows for rows in groups if len(rows) > 1]):
        return groups
    likeness = vectors @ _centres(vectors, shared).T
    settled: dict[int, Rows] = defaultdict(list)
    for row, nearest in enumerate(likeness.argmax(1).tolist()):
        settled[nearest if likeness[row, nearest] >= JOINS_A_CAUSE else -1 - row].append(row)
    return list(settled.values())


def _made(id: str, sentence: str, vector: Floats, statements: Statements) -> str | None:
    """Says which a point makes: its group's statement, the opposite one, or neither."""
    likeness = statements.vector_of(id) @ vector
    opposite = catalogue()[id].opposite or ""
    if opposite in statements.ids:
        lead = _cue_length(opposite, sentence) - _cue_length(id, sentence)
        if lead and likeness >= BEARS_OUT:
            return opposite if lead > 0 else id
        if statements.vector_of(opposite) @ vector > likeness + OPPOSITE_MARGIN:
            return opposite
    return id if likeness >= BEARS_OUT else None


def _cue_length(id: str, sentence: str) -> int:
    """Measures a statement's longest cue in a sentence, since "slow down" overrules "slow".

    Opposites lie too close for vectors to part them. A cue that is denied or compared is none.
    """
    plain = DENIED_OR_COMPARED.sub("", sentence.lower())
    found = [cue for cue in catalogue()[id].cues if re.search(rf"\b{cue}\b", plain)]
    return max(map(len, found), default=0)


def _split(statement: str, rows: Rows, members: Sequence[Member]) -> Iterator[Rows]:
    """Parts a cause that is about two things, which no comment names together."""
    comments = {members[row].comment_id for row in rows}
    # One thing has other words in each language, and must not pass for several.
    english = [members[row] for row in rows if members[row].language == "en"]
    wordings = [(member.sentence, member.target) for member in english]
    fewest = max(FEWEST_SHARING, SHARE_TO_SPLIT * len(comments))
    parts: list[set[int]] = []
    for term in shared_terms(wordings, statement) if len(comments) >= 2 * fewest else ():
        naming = {english[at].comment_id for at in term.holders}
        if len(naming) >= fewest and all(naming.isdisjoint(part) for part in parts):
            parts.append(naming)
    parts = parts if len(parts) > 1 else []
    for part in filter(None, [*parts, comments.difference(*parts)]):
        yield [row for row in rows if members[row].comment_id in part]


def _by_subject(statement: str, rows: Rows, members: Sequence[Member]) -> Iterator[Rows]:
    """Yields the points on each thing that several name. The rest have no point in common."""
    wordings = [(members[row].sentence, members[row].target) for row in rows]
    free = set(range(len(rows)))
    for term in shared_terms(wordings, statement):
        if len({members[rows[at]].comment_id for at in term.holders & free}) >= FEWEST_SHARING:
            yield [rows[at] for at in sorted(term.holders & free)]
            free -= term.holders


def _fitted(
    vectors: Floats, rows: Rows, statement: str | None = None, anchor: Floats | None = None
) -> Grouping:
    """A point's fit is to the statement, which its quote must bear out, or else to the others."""
    centre = _centres(vectors, [rows])[0] if anchor is None else anchor
    return Grouping(dict(zip(rows, (vectors[rows] @ centre).tolist(), strict=True)), statement)


def _centres(vectors: Floats, groups: list[Rows]) -> Floats:
    means = means_of(vectors, groups)
    centres: Floats = means / np.linalg.norm(means, axis=1, keepdims=True)
    return centres
