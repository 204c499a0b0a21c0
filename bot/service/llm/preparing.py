"""Passes a large model's proposals through the small one, before they are stored."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.analysis import Analysis, Passage
from domain.assignment import Assignment, Proposal, Unassigned
from nlp.causes.llm.screening import borne_out, may_show
from nlp.privacy.masking import Masker
from nlp.workers import Workers

# Few enough that a new message does not wait behind them.
COMMENTS_AT_ONCE = 32


async def prepared(
    proposals: Sequence[Proposal], part: Sequence[Unassigned], workers: Workers
) -> list[Proposal]:
    """Masks and screens each name, and gives each assignment its sentence's vector."""
    passages = {comment.id: comment.passage for comment in part}
    ids = sorted({each.comment_id for proposal in proposals for each in proposal.assignments})
    analyses = dict(zip(ids, await _analyse([passages[id] for id in ids], workers), strict=True))
    mask = await asyncio.to_thread(Masker)
    names = await asyncio.to_thread(lambda: [mask(proposal.name) for proposal in proposals])
    screenings = await _analyse([Passage(name, "survey") for name in names], workers)
    ready = []
    for proposal, name, screening in zip(proposals, names, screenings, strict=True):
        behind = [passages[id].text for id in {each.comment_id for each in proposal.assignments}]
        assignments = [_with_vector(each, analyses) for each in proposal.assignments]
        is_screened = may_show(name, screening, behind)
        # Other comments' words must not outlast them here.
        kept = borne_out(name, behind)
        ready.append(replace(proposal, name=kept, assignments=assignments, is_screened=is_screened))
    return ready


async def _analyse(passages: Sequence[Passage], workers: Workers) -> list[Analysis | None]:
    analyses = []
    for start in range(0, len(passages), COMMENTS_AT_ONCE):
        analyses += await workers.analyse(passages[start : start + COMMENTS_AT_ONCE])
    return analyses


def _with_vector(assignment: Assignment, analyses: Mapping[int, Analysis | None]) -> Assignment:
    analysis = analyses[assignment.comment_id]
    for sentence in analysis.sentences if analysis else ():
        if assignment.start < sentence.end:
            return replace(assignment, vector=sentence.statement_vector)
    return assignment
