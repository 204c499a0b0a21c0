"""Tells comments from closed questions, identifiers and dates. When unsure, it says so."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

from connectors.files.cells import says_nothing
from connectors.files.columns.choices import option_uses, read_closed, ticked_options
from connectors.files.columns.decision import Closed, Decision, as_closed
from connectors.files.columns.headings import BOOKKEEPING, CLOSED, COUNTED, OPEN, Role
from connectors.files.columns.matrices import on_shared_scales, read_matrices, without_codes
from connectors.files.columns.prose import (
    STOPS,
    is_handle,
    is_name,
    is_sentence,
    is_stopped,
    is_varied,
    looks_typed,
    reads_as_comments,
    sample,
    share,
)
from connectors.files.dates import is_unix_time
from connectors.files.reading import Kind
from connectors.files.table import Field, Table
from connectors.questions.answers import is_missing, number, words
from connectors.questions.ladders import is_opt_out, is_yes_or_no, rank
from connectors.questions.personal import asks_where_they_belong, is_about_student
from connectors.questions.scales import closed_question
from connectors.questions.stated import RATED
from domain.survey import asks_for_more

_MOST_OPTIONS = 12
_KIND_OF_ROLE: dict[Role | None, Kind] = {
    **dict.fromkeys(("email", "user", "name", "first", "last"), "identifier"),
    **dict.fromkeys(("identifier", "id", "response", "group"), "identifier"),
    **dict.fromkeys(("system", "source", "survey", "thread", "place", "staff", "label"), "other"),
    "question": "question",
    "date": "date",
}
_AMOUNT = re.compile(r"\D{0,12}\d.{0,15}")
_LINK = re.compile(r"https?://\S+")
# As Moodle's Questionnaire writes them.
_NUMBERED_OPTION = re.compile(r"\d\d? : ")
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
        if before.kind == "identifier" and not before.field.role and asks_for_more(field.heading):
            return Decision(field, "unsure")
        given = {cell for cell in sample(field.cells) if not is_missing(cell)}
        if not field.typed and any(given <= options for options in offers):
            return _unless_personal(field, read_closed(replace(field, typed=False)))
        return decision

    return list(map(again, decisions, [decisions[0], *decisions]))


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
    if not field.typed and _are_picked(field, given, invited):
        is_constant = len(given) == 1 and len(field.heading.split()) < 4 and not rank(given)
        return "other" if is_constant and "?" not in field.heading else "choice"
    if share(given, is_handle) > 0.5 and is_varied(given):
        return "identifier"
    if reads_as_comments(given):
        return "text"
    if share(given, is_name) > 0.8 and not (invited and len(given) < 5):
        return "unsure" if invited else "identifier"
    return "text" if invited or (field.typed and share(given, is_sentence)) else "unsure"


def _are_picked(field: Field, given: Counter[str], invited: bool) -> bool:
    """Whether the answers come from a list of options."""
    asks = words(field.heading)
    # "Too fast." is in an option's words, and yet somebody typed it.
    if len(given) <= _MOST_OPTIONS and not (share(given, is_stopped) > 0.5 and invited):
        if rank(given) or closed_question("", given).kind == "scale":
            # Two students may both type "good".
            quick = all(len(cell.split()) == 1 and words(cell) != "agree" for cell in given)
            few = len(set(map(words, given))) < 3 and not all(map(is_yes_or_no, given))
            typed = field.role == "text" or not RATED.search(asks)
            return not (invited and quick and few and typed)
        if (
            sum(n for cell, n in given.items() if rank([cell])) > 0.6 * given.total()
            and not invited
        ):
            return not reads_as_comments(Counter(set(given))) or given.total() > 3 * len(given)
    # Such as yes and no, beside a box for another answer.
    usual = {words(cell): n for cell, n in given.most_common(3) if n > 2}
    is_led = sum(usual.values()) > 0.6 * given.total()
    if is_led and not invited and any(map(rank, combinations(usual, 2))):
        return True
    if field.typed is False or all(map(_NUMBERED_OPTION.match, given)):
        return True
    listed = ticked_options(given)
    picks = listed or {cell: (words(cell) or cell,) for cell in given}
    uses = option_uses(picks, given)
    repeated = share(given, lambda c: c.endswith(";") or all(uses[part] > 1 for part in picks[c]))
    is_closed = bool(CLOSED.search(asks))
    if repeated < 0.7:
        return (
            is_closed
            and len(uses) <= 5
            and not share(given, looks_typed)
            and not invited
            and not reads_as_comments(given)
        )
    if sum(n > 1 for n in uses.values()) > 3 * _MOST_OPTIONS:
        return False
    if listed and share(given, is_stopped) < 0.5:
        return True
    return not _repeats_are_typed(given, invited, is_closed)


def _repeats_are_typed(given: Counter[str], invited: bool, is_closed: bool) -> bool:
    """Many people type "nothing" or paste one answer, so repeats alone do not make a choice."""
    ended = sum(cell.endswith(STOPS) for cell in given)
    if is_closed:
        return ended > _MOST_OPTIONS
    sentences = [cell for cell in given if is_sentence(cell)]
    lone = sum(given[cell] == 1 for cell in sentences)
    if not invited:
        repeated = [cell for cell, n in given.items() if n > 1]
        # Typed repeats differ in spelling, as "nothing" and "Nothing." do.
        varies = len(set(map(words, given))) < len(given)
        many = len(sentences) > _MOST_OPTIONS or lone > (1 if varies else max(3, len(repeated)))
        return many or (len(given) > 5 and ended > len(given) / 2)
    few = given.total() < 6
    return few or lone > 1 or len(given) > _MOST_OPTIONS or share(given, looks_typed) > 0.3
