"""Tells comments from closed questions, identifiers and dates. When unsure, it says so."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from connectors.files.cells import says_nothing
from connectors.files.columns.choices import read_closed
from connectors.files.columns.decision import Closed, Decision, as_closed
from connectors.files.columns.headings import BOOKKEEPING, CLOSED, COUNTED, OPEN, Role
from connectors.files.columns.matrices import on_shared_scales, read_matrices, without_codes
from connectors.files.columns.picking import are_picked
from connectors.files.columns.prose import (
    STOPS,
    is_handle,
    is_name,
    is_sentence,
    is_varied,
    reads_as_comments,
    sample,
    share,
)
from connectors.files.dates import is_unix_time
from connectors.files.reading import Kind
from connectors.files.table import Field, Table
from connectors.questions.answers import is_missing, number, words
from connectors.questions.ladders import is_opt_out, rank
from connectors.questions.personal import asks_where_they_belong, is_about_student
from connectors.questions.stated import RATED
from domain.survey import is_follow_up

_KIND_OF_ROLE: dict[Role | None, Kind] = {
    **dict.fromkeys(("email", "user", "name", "first", "last"), "identifier"),
    **dict.fromkeys(("identifier", "id", "response", "group"), "identifier"),
    **dict.fromkeys(("system", "source", "survey", "thread", "place", "staff", "label"), "other"),
    "question": "question",
    "date": "date",
}
_AMOUNT = re.compile(r"\D{0,12}\d.{0,15}")
_LINK = re.compile(r"https?://\S+")
_OTHER = re.compile(r"\bother\b.{0,20}$", re.IGNORECASE)
_TIME = re.compile(r"time|date|stamp|created|posted|updated|epoch|\b(ts|at|utc|when)\b")


def decide(table: Table) -> list[Decision]:
    """What each column holds."""
    asked = [f for f in table.fields if f.role is None and not f.typed]
    matrices = read_matrices(asked)
    decisions = []
    for field in table.fields:
        if kind := _KIND_OF_ROLE.get(field.role):
            decisions.append(Decision(field, kind))
        elif BOOKKEEPING.fullmatch(field.heading):
            decisions.append(Decision(field, "other"))
        elif closed := matrices.get(field.position):
            decisions.append(_unless_personal(field, closed))
        else:
            decisions.append(decide_answers(field, alone=len(table.fields) == 1))
    return on_shared_scales(without_codes(_by_their_neighbours(decisions)))


def _by_their_neighbours(decisions: list[Decision]) -> list[Decision]:
    """Decides again where another column shows what a column's own cells could not."""
    offers = {
        frozenset(option.label for option in d.closed.question.options)
        for d in decisions
        if d.closed and d.closed.question.kind in ("single", "scale")
    }
    personal = tuple(
        d.field.heading for d in decisions if d.kind == "identifier" and " " in d.field.heading
    )

    def again(decision: Decision, before: Decision) -> Decision:
        field = decision.field
        if field.role or not (decision.kind in ("text", "unsure") or decision.is_partly_typed):
            return decision
        if field.heading.startswith(personal) and _OTHER.search(field.heading):
            return Decision(field, "identifier")
        if before.kind == "identifier" and not before.field.role and is_follow_up(field.heading):
            return Decision(field, "unsure")
        given = {cell for cell in sample(field.cells) if not is_missing(cell)}
        if not field.typed and any(given <= options for options in offers):
            return _unless_personal(field, read_closed(replace(field, typed=False)))
        return decision

    return [again(each, before) for before, each in pairwise([decisions[0], *decisions])]


def decide_answers(field: Field, alone: bool = False) -> Decision:
    """What a column of answers holds. `alone` says that comments are expected of it."""
    counts = Counter({cell: n for cell, n in sample(field.cells).items() if not is_missing(cell)})
    given = Counter({cell: n for cell, n in counts.items() if not says_nothing(cell)})
    invited = alone or field.role == "text" or _invites_comments(field)
    if not given:
        return Decision(field, "text" if counts and invited else "other")
    if share(given, lambda cell: number(cell) is not None) > 0.7:
        return _numbers(field, given)
    if COUNTED.search(words(field.heading)) and share(given, _AMOUNT.fullmatch) > 0.7:
        return _unless_personal(field, read_closed(field))
    if share(given, _LINK.fullmatch) > 0.7:
        return Decision(field, "other")
    kind = _worded_kind(field, given, invited)
    if kind == "choice":
        return _unless_personal(field, read_closed(field))
    if kind != "identifier" and _asks_who(field, given, kind):
        return Decision(field, "identifier")
    return Decision(field, kind)


def _unless_personal(field: Field, closed: Closed) -> Decision:
    question = closed.question
    labels = [option.label for option in question.options if not is_opt_out(option.label)]
    if is_about_student(question.text, labels):
        return Decision(field, "identifier")
    return as_closed(field, closed) if field.heading else Decision(field, "unsure")


def _asks_who(field: Field, given: Counter[str], kind: Kind) -> bool:
    """Whether typed answers give a job, a team or the like, rather than comment on one."""
    if kind == "unsure":
        return is_about_student(field.heading, given)
    is_brief = share(given, lambda cell: cell.endswith(STOPS) or len(cell.split()) > 8) < 0.3
    asks = len(field.heading.split()) > 3 or not reads_as_comments(given)
    return is_brief and asks and asks_where_they_belong(field.heading)


def _invites_comments(field: Field) -> bool:
    asks = words(field.heading)
    return bool(OPEN.search(asks)) and (bool(field.typed) or not CLOSED.search(asks))


def _numbers(field: Field, given: Counter[str]) -> Decision:
    asks = words(field.heading)
    if share(given, is_unix_time) > 0.9 and (_TIME.search(asks) or min(map(len, given)) > 10):
        return Decision(field, "date")
    if share(given, lambda cell: cell.isdigit() and len(cell) > 4) > 0.7:
        return Decision(field, "identifier")
    decision = _unless_personal(field, read_closed(field))
    # Points, durations and counts that a tool adds answer no question.
    is_asked = "?" in field.heading or COUNTED.search(asks) or RATED.search(asks)
    if decision.closed is None or is_asked or len(asks.split()) > 4:
        return decision
    is_tally = given.total() > 4 and share(given, lambda cell: number(cell) == 0) > 0.3
    is_unlike_a_scale = decision.kind == "choice" and not 2 < len(given) < 8
    return Decision(field, "unsure") if is_tally or is_unlike_a_scale else decision


def _worded_kind(field: Field, given: Counter[str], invited: bool) -> Kind:
    if not field.typed and are_picked(field, given, invited):
        is_constant = len(given) == 1 and len(field.heading.split()) < 4 and not rank(given)
        return "other" if is_constant and "?" not in field.heading else "choice"
    if share(given, is_handle) > 0.5 and is_varied(given):
        return "identifier"
    if reads_as_comments(given):
        return "text"
    if share(given, is_name) > 0.8 and not (invited and len(given) < 5):
        return "unsure" if invited else "identifier"
    return "text" if invited or (field.typed and share(given, is_sentence)) else "unsure"
