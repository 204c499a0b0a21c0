"""Passes a large model's proposals through the small one, before they are stored."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from domain.analysis import Analysis, Passage
from domain.assignment import Assignment, Proposal, Unassigned
from nlp.causes.llm.screening import count_stems, may_show, without_strange_words
from nlp.privacy.masking import Masker
from nlp.workers import Workers

# Few enough that a new message does not wait behind them.
PASSAGES_AT_ONCE = 32


async def prepared(
    proposals: Sequence[Proposal], part: Sequence[Unassigned], workers: Workers
) -> list[Proposal]:
    """Masks and screens each name, and gives each assignment a vector."""
    texts = {comment.id: comment.passage.text for comment in part}
    vectors = await _vectors([each for p in proposals for each in p.assignments], part, workers)
    mask = await asyncio.to_thread(Masker)
    names = await asyncio.to_thread(lambda: [mask(proposal.name) for proposal in proposals])
    screenings = await _analyse([Passage(name, "survey") for name in names], workers)
    sent = await asyncio.to_thread(count_stems, texts.values())

    def prepare(proposal: Proposal, name: str, screening: Analysis | None) -> Proposal:
        behind = [texts[id] for id in {each.comment_id for each in proposal.assignments}]
        return replace(
            proposal,
            name=without_strange_words(name, behind),
            assignments=[replace(each, vector=vectors[each]) for each in proposal.assignments],
            is_screened=may_show(name, screening, behind, sent),
        )

    return await asyncio.to_thread(lambda: list(map(prepare, proposals, names, screenings)))


async def _vectors(
    assignments: Sequence[Assignment], part: Sequence[Unassigned], workers: Workers
) -> dict[Assignment, bytes]:
    """Gives each assignment the vector of a stored problem in its words, or else reads them."""
    comments, vectors, unread = {comment.id: comment for comment in part}, {}, {}
    for each in assignments:
        comment = comments[each.comment_id]
        if there := [point for point in comment.problems if point.overlaps(each.start, each.end)]:
            vectors[each] = there[0].vector
        else:
            words = comment.passage.text[each.start : each.end]
            unread[each] = replace(comment.passage, text=words, neighbours=(comment.passage.text,))
    analyses = await _analyse(list(unread.values()), workers)
    return vectors | dict(zip(unread, map(_vector_of, analyses), strict=True))


async def _analyse(passages: Sequence[Passage], workers: Workers) -> list[Analysis | None]:
    analyses = []
    for start in range(0, len(passages), PASSAGES_AT_ONCE):
        analyses += await workers.analyse(passages[start : start + PASSAGES_AT_ONCE])
    return analyses


def _vector_of(analysis: Analysis | None) -> bytes:
    return analysis.sentences[0].statement_vector if analysis and analysis.sentences else b""
