"""Reads one column as a closed question: a scale, a number, a choice of one or many, a ranking."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from connectors.files.cells import plain, printable
from connectors.files.columns.decision import Closed
from connectors.files.columns.headings import CODED, COUNTED
from connectors.files.columns.prose import STOPS
from connectors.files.table import Field
from connectors.questions.answers import is_missing, number, words
from connectors.questions.ladders import is_opt_out, rank
from connectors.questions.scales import closed_question, number_question
from connectors.questions.stated import RATED
from domain.survey import Option, Question

OTHER = "Other"
# Between the ticked options of one answer, but not inside brackets. Moodle uses three spaces.
_SEPARATORS = [re.compile(rf"(?:{mark})(?![^()]*\))") for mark in (";", r"\n| {3}", r"\|", ",")]
_COMMA = _SEPARATORS[-1]

Picks = dict[str, tuple[str, ...]]


def read_closed(field: Field) -> Closed:
    """The question that the column's cells show, whatever they are."""
    counts = Counter(cell for cell in field.cells if not is_missing(cell))
    listed = ticked_options(counts)
    picks = _one_spelling(listed or {cell: (_label(cell),) for cell in counts}, counts)
    uses = option_uses(picks, counts)
    typed = set() if field.typed is False else _typed_labels(uses)
    picks = {
        cell: tuple(dict.fromkeys(OTHER if label in typed else label for label in labels))
        for cell, labels in picks.items()
    }
    uses = option_uses(picks, counts)
    labels = sorted(uses, key=lambda label: (label == OTHER, -uses[label], label))
    if listed:
        ranked = len(labels) > 2 and all(len(picked) == len(labels) for picked in picks.values())
        options = tuple(map(Option, labels))
        question = Question(
            field.heading, kind="ranking" if ranked else "multiple", options=options
        )
    else:
        question = _single(field.heading, labels)
    return Closed(question, [picks.get(cell, ()) for cell in field.cells], len(typed))


def ticked_options(counts: Counter[str]) -> Picks | None:
    """Each cell's options, if cells combine the same few in different ways, as ticked boxes do."""
    for separator in _SEPARATORS:
        parts = {cell: _split(cell, separator) for cell in counts}
        firsts = {listed[0] for listed in parts.values() if listed}
        later = {part for listed in parts.values() for part in listed[1:]}
        # In "Yes, often" and "Yes, rarely" no part moves.
        if firsts & later or (later and separator is not _COMMA and _share_parts(parts)):
            return _rejoined(parts) if separator is _COMMA else parts
    # Microsoft Forms ends each option with ";".
    if counts and all(cell.endswith(";") for cell in counts):
        return {cell: _split(cell, _SEPARATORS[0]) for cell in counts}
    return None


def option_uses(picks: Picks, counts: Counter[str]) -> Counter[str]:
    """How many rows picked each label."""
    uses: Counter[str] = Counter()
    for cell, labels in picks.items():
        uses.update(dict.fromkeys(labels, counts[cell]))
    return uses


def _single(heading: str, labels: list[str]) -> Question:
    question, asks = closed_question(heading, labels), words(heading)
    numbers = sum(number(label) is not None for label in labels)
    if not numbers or any(question.end_labels):
        return question
    if CODED.search(asks) and not RATED.search(asks):
        return question.unscored()
    # No scale has more than the eleven steps from 0 to 10, unless it says so.
    if COUNTED.search(asks) or (question.kind != "scale" and numbers > 11):
        return number_question(heading, labels)
    return question


def _label(cell: str) -> str:
    value = number(cell)
    return printable(plain(cell)) if value is None else f"{value:.15g}"


def _split(cell: str, separator: re.Pattern[str]) -> tuple[str, ...]:
    if number(cell) is not None or len(cell) > 3000:
        return (_label(cell),)
    return tuple(filter(None, map(printable, separator.split(plain(cell)))))


def _share_parts(parts: Picks) -> bool:
    uses = Counter(part for listed in parts.values() for part in listed)
    return any(uses[part] > 1 for listed in parts.values() if len(listed) > 1 for part in listed)


def _rejoined(parts: Picks) -> Picks:
    """Parts that never appear without each other are one option with a comma in it."""
    before, after = defaultdict(set), defaultdict(set)
    for listed in parts.values():
        for left, right in pairwise(("", *listed, "")):
            after[left].add(right)
            before[right].add(left)
    joined = {}
    for cell, listed in parts.items():
        options: list[str] = []
        for left, right in pairwise(("", *listed)):
            if left and after[left] == {right} and before[right] == {left}:
                options[-1] += f", {right}"
            else:
                options.append(right)
        joined[cell] = tuple(options)
    return joined


def _one_spelling(picks: Picks, counts: Counter[str]) -> Picks:
    """Labels that differ only in case take the commonest spelling."""
    uses = option_uses(picks, counts)
    usual = {
        label.casefold(): label for label in sorted(uses, key=lambda x: (uses[x], x.istitle(), x))
    }
    return {cell: tuple(usual[x.casefold()] for x in labels) for cell, labels in picks.items()}


def _typed_labels(uses: Counter[str]) -> set[str]:
    """Labels that one student gave, and that are unlike the options. They may say anything."""
    options = [label for label in uses if uses[label] > 1]
    if not options:
        return set()
    longest = max(4, *(len(label.split()) for label in options))
    stopped = any(label.endswith(STOPS) for label in options)
    lower = any(label[:1].islower() for label in options)

    def is_unlike(label: str) -> bool:
        return (
            len(label.split()) > longest + 2
            or (label.endswith(STOPS) and not stopped)
            or (label[:1].islower() and not lower)
            or bool(re.search(r"@|\d{5}", label))
        )

    lone = [label for label in uses if uses[label] == 1 and number(label) is None]
    # Among many answers, a long tail of labels can only have been typed.
    if len(lone) > len(options) and uses.total() > 3 * len(lone) > 12:
        return set(lone)
    typed = filter(is_unlike, lone)
    return {label for label in typed if not (is_opt_out(label) or rank([label]))}
