"""Masks and screens a large model's names, before they are stored."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from domain.analysis import Analysis, Passage
from domain.assignment import Proposal, Unassigned
from nlp.causes.llm.screening import count_stems, may_show, without_strange_words
from nlp.privacy.masking import Masker
from nlp.workers import Workers


async def prepared(
    proposals: Sequence[Proposal], part: Sequence[Unassigned], workers: Workers
) -> list[Proposal]:
    """Gives each proposal the name that may be stored, and says whether that may be shown."""
    texts = {comment.id: comment.passage.text for comment in part}
    mask = await asyncio.to_thread(Masker)
    names = await asyncio.to_thread(lambda: [mask(proposal.name) for proposal in proposals])
    analyses = await workers.analyse([Passage(name, "survey") for name in names])
    sent = await asyncio.to_thread(count_stems, texts.values())

    def prepare(proposal: Proposal, name: str, analysis: Analysis | None) -> Proposal:
        behind = [texts[id] for id in {each.comment_id for each in proposal.assignments}]
        is_screened = may_show(name, analysis, behind, sent)
        return replace(proposal, name=without_strange_words(name, behind), is_screened=is_screened)

    return await asyncio.to_thread(lambda: list(map(prepare, proposals, names, analyses)))
