"""Tells answers that were picked from a list from answers that were typed."""

import re
from collections import Counter
from itertools import combinations

from connectors.files.columns.choices import option_uses, ticked_options
from connectors.files.columns.headings import CLOSED
from connectors.files.columns.prose import (
    STOPS,
    is_sentence,
    is_stopped,
    looks_typed,
    reads_as_comments,
    share,
)
from connectors.files.table import Field
from connectors.questions.answers import words
from connectors.questions.ladders import is_yes_or_no, rank
from connectors.questions.scales import closed_question
from connectors.questions.stated import RATED

_MOST_OPTIONS = 12
# As Moodle's Questionnaire writes them.
_NUMBERED_OPTION = re.compile(r"\d\d? : ")


def are_picked(field: Field, given: Counter[str], invited: bool) -> bool:
    """Whether the answers come from a list. `invited` says that the heading asks for comments."""
    if _are_steps(given) and not (invited and share(given, is_stopped) > 0.5):
        return not (invited and _are_quick_verdicts(field, given))
    if field.typed is False or all(map(_NUMBERED_OPTION.match, given)):
        return True
    if not invited and _are_mostly_steps(given):
        return True
    listed = ticked_options(given)
    picks = listed or {cell: (words(cell) or cell,) for cell in given}
    uses = option_uses(picks, given)
    repeated = share(given, lambda c: c.endswith(";") or all(uses[part] > 1 for part in picks[c]))
    is_closed = bool(CLOSED.search(words(field.heading)))
    if repeated < 0.7:
        # Too few rows for the options to repeat.
        are_labels = not (share(given, looks_typed) or reads_as_comments(given))
        return is_closed and not invited and len(uses) <= 5 and are_labels
    if sum(n > 1 for n in uses.values()) > 3 * _MOST_OPTIONS:
        return False
    if listed and share(given, is_stopped) < 0.5:
        return True
    return not _repeats_are_typed(given, invited, is_closed)


def _are_steps(given: Counter[str]) -> bool:
    """Whether all are steps of one known scale."""
    if len(given) > _MOST_OPTIONS:
        return False
    return bool(rank(given)) or closed_question("", given).kind == "scale"


def _are_quick_verdicts(field: Field, given: Counter[str]) -> bool:
    """Whether they are one or two words that several students may type, such as "good"."""
    quick = all(len(cell.split()) == 1 and words(cell) != "agree" for cell in given)
    few = len(set(map(words, given))) < 3 and not all(map(is_yes_or_no, given))
    return quick and few and (field.role == "text" or not RATED.search(words(field.heading)))


def _are_mostly_steps(given: Counter[str]) -> bool:
    """Whether it is a known scale with a step that is not known, or a box for another answer."""
    usual = {words(cell): n for cell, n in given.most_common(3) if n > 2}
    if sum(usual.values()) > 0.6 * given.total() and any(map(rank, combinations(usual, 2))):
        return True
    if len(given) > _MOST_OPTIONS or share(given, lambda cell: rank([cell])) <= 0.6:
        return False
    return given.total() > 3 * len(given) or not reads_as_comments(given)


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
