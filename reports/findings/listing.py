"""Decides which causes and sentences an answer lists, and how many."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import zip_longest

from domain.query import Query
from reports.findings.causes.ranking import section
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Quotes, Section, Tally
from reports.findings.quotes import quote
from reports.findings.selection import Selection

CAUSES_SHOWN, CAUSES_IN_A_SUMMARY, CAUSES_IN_AN_ASIDE = 5, 3, 2
QUOTES_SHOWN, MORE_QUOTES = 6, 10
# With so many times more praise than complaint, a summary leads with the praise.
MOSTLY = 3
# Few students put a problem as a request, so the largest problems stand beside the requests.
ASIDE_KINDS = {"negative": "positive"} | dict.fromkeys(
    ("neutral", "positive", "suggestion"), "negative"
)


def main_kinds(query: Query) -> list[str]:
    """Returns the kinds of point that answer a question."""
    if query.intent == "suggestions":
        return ["suggestion"]
    if query.intent == "questions":
        return ["question"]
    if query.polarity or query.intent in ("why", "trend", "faults", "urgent"):
        return [query.polarity or "negative"]
    return ["negative", "positive"]


def sections(inquiry: Inquiry, in_full: bool) -> list[Section]:
    """Lists the causes of each kind of point that answers the question."""
    kinds = main_kinds(inquiry.query)
    if in_full:
        return [inquiry.section(kind, limit=None, quotes=None) for kind in kinds]
    if len(kinds) == 1:
        return [_page(inquiry, kind, limit=CAUSES_SHOWN, quotes=2) for kind in kinds]
    return [_page(inquiry, kind, limit=CAUSES_IN_A_SUMMARY, quotes=1) for kind in kinds]


def asides(inquiry: Inquiry, in_full: bool) -> list[Section]:
    """Lists the top causes of the kinds that are worth a line beside the answer."""
    if inquiry.query.more and not in_full:
        return []
    answering = main_kinds(inquiry.query)
    kinds = [ASIDE_KINDS[kind] for kind in answering if kind in ASIDE_KINDS]
    return [
        inquiry.section(kind, limit=CAUSES_IN_AN_ASIDE, quotes=1)
        for kind in kinds
        if kind not in answering
    ]


def leading(inquiry: Inquiry, in_full: bool) -> Section:
    """Lists the few problems that most need attention: the new and rising, then the largest."""
    if in_full:
        return inquiry.section("negative", limit=None, quotes=None)
    found = _page(inquiry, "negative", limit=CAUSES_IN_A_SUMMARY, quotes=1)
    return replace(found, causes=sorted(found.causes, key=lambda cause: cause.trend is None))


def one_cause(inquiry: Inquiry, number: int, in_full: bool) -> Section | None:
    """Opens the cause that had this number in the answer's first list, if one did."""
    selection = inquiry.selection
    if inquiry.query.intent == "urgent":
        first = leading(inquiry, in_full=False)
    else:
        first = in_reading_order(sections(inquiry, in_full=False), selection.tally)[0]
    if not (cause := dict(enumerate(first.causes, len(first.passed) + 1)).get(number)):
        return None
    points = [point for point in selection.explaining(first.kind) if point.cause_id == cause.id]
    quotes = None if in_full else MORE_QUOTES
    opened = section(first.kind, points, selection, inquiry.reader, limit=None, quotes=quotes)
    return replace(opened, causes=[replace(cause, quotes=opened.causes[0].quotes)])


def in_reading_order(listed: list[Section], tally: Tally) -> list[Section]:
    """Puts the praise first, where there is far more of it."""
    return listed[::-1] if tally.positive > MOSTLY * tally.negative else listed


def quote_limit(query: Query, in_full: bool) -> int | None:
    """Returns how many quotes to list that are under no cause, or None for all."""
    return None if in_full else QUOTES_SHOWN + MORE_QUOTES * query.more


def loose_points(inquiry: Inquiry, listed: list[Section], in_full: bool) -> Quotes:
    """Quotes the comments that are under no listed cause: problems first, bare verdicts last."""
    selection, kinds = inquiry.selection, main_kinds(inquiry.query)
    cause_ids = {cause.id for section in listed for cause in section.causes}
    cause_ids.update(*(section.passed for section in listed))
    points = [point for kind in kinds for point in selection.explaining(kind)]
    if "negative" in kinds:
        points += [
            p for p in selection.of_kind("negative") if p.comment_id in selection.unexplained
        ]
    told = {point.comment_id for point in points if point.cause_id in cause_ids}
    loose = {p.comment_id: p for p in reversed(points) if p.comment_id not in told}.values()
    excerpts = inquiry.reader.excerpts(point.id for point in loose)
    ranked = sorted(
        (point for point in loose if point.id in excerpts),
        key=lambda point: (
            point.side != "problem",
            -selection.margins.get(point.id, 0),
            not point.side,
            excerpts[point.id].ref,
        ),
    )
    if inquiry.query.point:
        # Each side is heard in turn, or a few problems would fill the list.
        sides = [[p for p in ranked if (p.kind == "positive") == it] for it in (False, True)]
        ranked = [point for pair in zip_longest(*sides) for point in pair if point]
    shown = [quote(excerpts[point.id]) for point in ranked[: quote_limit(inquiry.query, in_full)]]
    return Quotes(shown, total=len(ranked))


def other_sentences(inquiry: Inquiry, in_full: bool) -> Quotes:
    """Quotes the comments that name the subject, or answer the question, and give no opinion."""
    selection, reader, query = inquiry.selection, inquiry.reader, inquiry.query
    if not (query.point or (query.subject and not inquiry.question)):
        # The longest sentence of each comment comes last, and so is the one kept.
        by_length = sorted(reader.sentences(inquiry.period), key=lambda row: len(row.text))
        sentence_of = {row.comment_id: row.id for row in by_length}
    else:
        sentence_of = {comment_id: id for id, comment_id in selection.mentions.items()}
    kinds = ["negative", "positive"] if query.point else main_kinds(query)
    listed = selection.comments_making(kinds) | selection.unexplained
    others = [
        sentence_id
        for comment_id, sentence_id in sentence_of.items()
        if comment_id in selection.comments and comment_id not in listed
    ]
    excerpts = sorted(reader.sentence_excerpts(others).values(), key=lambda excerpt: excerpt.ref)
    excerpts.sort(key=lambda excerpt: excerpt.day or date.min, reverse=True)
    shown = [quote(excerpt) for excerpt in excerpts[: quote_limit(query, in_full)]]
    return Quotes(shown, total=len(excerpts))


def _nearest_first(found: Section, selection: Selection) -> Section:
    """Puts the causes that make a point plainly before the larger ones that lie beside it.

    A cause of one comment is left to be quoted, since its name may be of something else.
    """
    plainness: dict[int | None, float] = defaultdict(float)
    for point in selection.explaining(found.kind):
        plainness[point.cause_id] += selection.margins.get(point.id, 0) ** 2
    shared = sorted((c for c in found.causes if c.count > 1), key=lambda c: -plainness[c.id])
    return replace(found, causes=shared, rest=found.rest + len(found.causes) - len(shared))


def _page(inquiry: Inquiry, kind: str, *, limit: int, quotes: int) -> Section:
    """Each "more" ranks what the answers before it left out, so that nothing comes twice."""
    found, selection = inquiry.section(kind, limit=limit, quotes=quotes), inquiry.selection
    if inquiry.query.point:
        found = _nearest_first(found, selection)
    points = selection.explaining(kind)
    for _ in range(inquiry.query.more):
        listed = {cause.id for cause in found.causes}
        points = [point for point in points if point.cause_id not in listed]
        later = section(kind, points, selection, inquiry.reader, limit=2 * limit, quotes=1)
        found = replace(later, count=found.count, passed=found.passed | listed)
    return found
