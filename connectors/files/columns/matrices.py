"""Reads columns together: a column for each option or ranked item, or codes beside their labels."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise

from connectors.files.columns.decision import Closed, Decision
from connectors.files.table import Field
from connectors.questions.answers import is_missing, number, words
from connectors.questions.scales import closed_question
from domain.survey import Option, Question

_STEM_AND_OPTION = [
    re.compile(pattern)
    for pattern in (
        r"(.+?) ?\[(.+)\]",
        r"(.+) - (.+)",
        r"(.+): (.+)",
        r"(.+\?) ?/?(.+)",
        r"(.+?)/(.+)",
    )
]
_TICKED = ("1", "1.0", "x", "true", "checked", "selected", "✓", "✔")
_UNTICKED = ("0", "0.0", "false", "unchecked", "not selected")
_PLACE = re.compile(r"#?(\d\d?)(\.0|\.|st|nd|rd|th)?( choice| place)?", re.IGNORECASE)


def read_matrices(fields: list[Field]) -> dict[int, Closed]:
    """The question that each column holds a part of, by position."""
    groups: defaultdict[str, list[Field]] = defaultdict(list)
    for field in fields:
        groups[_stem_and_option(field)[0]].append(field)
    runs = [(stem, group) for stem, group in groups.items() if stem]
    # Ranked items may be headed by their names alone.
    runs += [("", list(run)) for _, run in groupby(groups[""], key=_holds_places)]
    found: dict[int, Closed] = {}
    for stem, group in runs:
        if len(group) > 1 and (closed := _boxes(stem, group) or _ranking(stem, group)):
            found |= {field.position: closed for field in group}
    return found


def without_codes(decisions: list[Decision]) -> list[Decision]:
    """Leaves out a column of numbers that only repeats the labels in the column beside it."""
    codes = set()
    for left, right in pairwise(decisions):
        for labels, code in ((left, right), (right, left)):
            if labels.closed and labels.closed is not code.closed and _encodes(code, labels):
                codes.add(code.field.position)
    return [Decision(d.field, "other") if d.field.position in codes else d for d in decisions]


def on_shared_scales(decisions: list[Decision]) -> list[Decision]:
    """Completes a scale from its like: nobody may have picked an end of it in one question."""
    scales = [d.closed.question for d in decisions if d.closed and d.kind == "rating"]
    likes = list({question.options: question for question in scales}.values())
    completed: dict[int, Closed] = {}
    for decision in decisions:
        if decision.kind == "rating" and (closed := decision.closed):
            whole = replace(closed, question=_completed(closed.question, likes))
            completed.setdefault(id(closed), whole)
    return [replace(d, closed=completed.get(id(d.closed), d.closed)) for d in decisions]


def _completed(question: Question, likes: list[Question]) -> Question:
    own = _scored(question)
    if question.scale is None:
        tops = (like.scale for like in likes if like.scale and like.scale[1] == max(own.values()))
        return replace(question, scale=max(tops, default=None))
    if any(re.search(r"\d", label) for label in own):
        return question
    labels = [option.label for option in question.options]
    for like in likes:
        known = set(map(words, labels))
        if len(known & set(map(words, _scored(like)))) > 1:
            more = [*labels, *(label for label in _scored(like) if words(label) not in known)]
            if more != labels and (wider := closed_question(question.text, more)).kind == "scale":
                question, labels = wider, more
    return question


def _scored(question: Question) -> dict[str, float]:
    return {option.label: option.score for option in question.options if option.score is not None}


def _stem_and_option(field: Field) -> tuple[str, str]:
    first = next(filter(None, field.cells), "")
    if first and field.heading.endswith(f" - {first}"):
        return field.heading.removesuffix(f" - {first}"), first
    for pattern in _STEM_AND_OPTION:
        if match := pattern.fullmatch(field.heading):
            return match[1].strip(), match[2].strip()
    return "", field.heading


def _boxes(stem: str, group: list[Field]) -> Closed | None:
    """A column for each option, which holds a tick or the option's label where it was picked."""
    ticked = {}
    for field in group:
        option = _stem_and_option(field)[1]
        marks = {c for c in set(field.cells) if not is_missing(c) and c.lower() not in _UNTICKED}
        if not all(mark.lower() in _TICKED or words(mark) == words(option) for mark in marks):
            return None
        ticked[option] = [cell in marks for cell in field.cells]
    rows = zip(*ticked.values(), strict=True)
    picks = [
        tuple(o for o, is_ticked in zip(ticked, row, strict=True) if is_ticked) for row in rows
    ]
    if not stem or not any(picks):
        return None
    if max(map(len, picks)) > 1:
        return Closed(Question(stem, kind="multiple", options=tuple(map(Option, ticked))), picks)
    offered = [tuple(label for label in picked if not is_missing(label)) for picked in picks]
    return Closed(closed_question(stem, ticked), offered)


def _holds_places(field: Field) -> bool:
    given = {cell for cell in set(field.cells) if not is_missing(cell)}
    return bool(given) and all(map(_PLACE.fullmatch, given))


def _ranking(stem: str, group: list[Field]) -> Closed | None:
    """A column for each item, in which every row gives each place once, from the first on."""
    if not all(map(_holds_places, group)):
        return None
    items = [_stem_and_option(field)[1] for field in group]
    picks, sound = [], 0
    for row in zip(*(field.cells for field in group), strict=True):
        matches = zip(map(_PLACE.fullmatch, row), items, strict=True)
        placed = sorted((int(match[1]), item) for match, item in matches if match)
        sound += len(placed) > 1 and [n for n, _ in placed] == list(range(1, len(placed) + 1))
        picks.append(tuple(item for _, item in placed))
    answered = sum(len(picked) > 1 for picked in picks)
    # A few rows of ratings can look like rankings by chance.
    is_sure = "rank" in stem.lower() or (len(group) > 2 and answered > 3)
    if not (is_sure and sound and sound >= 0.9 * answered):
        return None
    text = stem or f"Ranking of {', '.join(items)}"
    return Closed(Question(text, kind="ranking", options=tuple(map(Option, items))), picks)


def _encodes(code: Decision, labels: Decision) -> bool:
    if code.kind not in ("rating", "choice", "unsure"):
        return False
    pairs = {pair for pair in zip(labels.field.cells, code.field.cells, strict=True) if all(pair)}
    if not pairs or any(number(a) is not None or number(b) is None for a, b in pairs):
        return False
    one_to_one = len(pairs) == len(dict(pairs)) == len({value for _, value in pairs})
    short, long = sorted((words(d.field.heading).split() for d in (labels, code)), key=len)
    shared = max(1, len(short) - 1)
    named_alike = short[:shared] == long[:shared] and len(pairs) > 1
    return one_to_one and (named_alike or 2 < len(pairs) <= len(code.field.cells) / 3)
