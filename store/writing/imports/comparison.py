"""Judges whether a file is a later export of a stored survey, or another run of its questions."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from store.writing.imports.pairing import (
    TRAITS,
    Clue,
    Pairs,
    differ,
    having,
    own_texts,
    pair_by,
    pair_columns,
    pair_edited,
    pair_similar,
    pair_unchanged,
    sole_bearers,
)
from store.writing.imports.sheets import Row, columns, without

Verdict = Literal["same", "another", "unsure"]

# Of the responses that can be told apart, at least this share recurs in a later export, and less
# than that share in another run.
RECUR_IF_SAME, RECUR_BY_CHANCE = 0.5, 0.2
# So many closed answers together are seldom given twice.
ANSWERS_OF_ITS_OWN = 5


@dataclass(frozen=True)
class Comparison:
    """How a file stands to a stored survey. Columns and rows map the file's to the stored."""

    verdict: Verdict
    columns: dict[int, int] = field(default_factory=dict)
    rows: Pairs = field(default_factory=dict)
    edited: frozenset[int] = frozenset()


def compare(
    old: list[Row], new: list[Row], by_wording: dict[int, int], *, days_apart: int
) -> Comparison:
    """Compares a stored survey's rows with a file's.

    `by_wording` pairs the columns that are worded alike. `days_apart` is from the last response
    of one to the first of the other, and 0 where they overlap or have no dates.
    """
    paired = pair_columns(old, new, by_wording)
    old_columns, new_columns = columns(old), columns(new)
    shared = {at: to for at, to in paired.items() if at in new_columns and to in old_columns}
    old = [row.within({to: to for to in shared.values()}) for row in old]
    new = [row.within(shared) for row in new]

    by_text = pair_by(old, new, own_texts)
    if is_retold := _share(by_text, old, new, own_texts) >= RECUR_IF_SAME:
        old, new = _without_rewritten(old, new, by_text)
    unchanged = pair_unchanged(old, new)
    # Another zone can move a response by a day. Only days and months read the wrong way round
    # move it further, and then nothing else differs.
    if days_apart > (1 if is_retold else 0):
        if is_retold and len(unchanged) == len(old) == len(new):
            return Comparison("unsure", paired, unchanged)
        return Comparison("another", paired)
    if rows := _same_cells(old, new):
        return Comparison("same", paired, rows)

    asks_the_same = 2 * len(shared) > min(len(old_columns), len(new_columns))
    verdict: Verdict = "same" if is_retold else "another"
    if asks_the_same and (rows := _saved_again(old, new, unchanged)):
        return Comparison("same", paired, rows, _edited(old, new, rows))
    if asks_the_same and not is_retold:
        verdict = _judge(old, new, unchanged, by_text)
    if is_retold:
        unchanged = pair_by(old, new, own_texts, given=unchanged)
        taken = set(unchanged.values())
        unchanged = {
            at: to for at, to in _by_cells(old, new).items() if to not in taken
        } | unchanged
    rows = pair_edited(old, new, unchanged)
    return Comparison(verdict, paired, rows, _edited(old, new, rows))


def _edited(old: list[Row], new: list[Row], rows: Pairs) -> frozenset[int]:
    return frozenset(at for at, to in rows.items() if new[at].answers != old[to].answers)


def _same_cells(old: list[Row], new: list[Row]) -> Pairs:
    """Pairs the rows of the very file that was stored, though it may now be read otherwise."""
    rows = _by_cells(old, new)
    is_whole = len(rows) == len(old) and not any(
        row.answers for at, row in enumerate(new) if at not in rows
    )
    return rows if is_whole else {}


def _by_cells(old: list[Row], new: list[Row]) -> Pairs:
    rows = pair_by(old, new, having("cells"))
    return {at: to for at, to in rows.items() if not differ(new[at], old[to], "time")}


def _saved_again(old: list[Row], new: list[Row], unchanged: Pairs) -> Pairs:
    """Pairs every row, where only the zone of the times or the spelling of the texts differs."""
    if len(old) != len(new):
        return {}
    if len(untimed := pair_unchanged(old, without(new, "time"))) == len(new):
        return unchanged if len(unchanged) == len(new) else untimed
    if not all(row.own_texts for at, row in enumerate(new) if at not in unchanged):
        return {}
    respelled = unchanged | pair_similar(old, new, unchanged)
    is_timely = not any(differ(new[at], old[to], "time") for at, to in respelled.items())
    return respelled if len(respelled) == len(new) and is_timely else {}


def _without_rewritten(old: list[Row], new: list[Row], same: Pairs) -> tuple[list[Row], list[Row]]:
    """Drops the ids, authors, times and columns that most of the same responses have otherwise."""
    for trait in TRAITS:
        if 2 * sum(differ(new[at], old[to], trait) for at, to in same.items()) > len(same):
            new = without(new, trait)
    kept = {
        number: number
        for number in columns(new)
        if 2
        * sum(new[at].answers.get(number) == old[to].answers.get(number) for at, to in same.items())
        >= len(same)
    }
    return [row.within(kept) for row in old], [row.within(kept) for row in new]


def _judge(old: list[Row], new: list[Row], unchanged: Pairs, by_text: Pairs) -> Verdict:
    """Goes by the best evidence that both sides have: texts, then times, then patterns."""
    if len(unchanged) == len(old) and not any(
        row.answers for at, row in enumerate(new) if at not in unchanged
    ):
        return "same"
    if any(new[at].time and new[at].time == old[to].time for at, to in by_text.items()):
        return "same"
    if _bearers(old, new, own_texts) > 1:
        return _by_share(_share(by_text, old, new, own_texts))
    fewer = min(len(old), len(new))
    for trait in ("time", "id", "author"):
        if all(any(getattr(row, trait) for row in rows) for rows in (old, new)):
            share = len(unchanged) / fewer
            # The same students may well give the same few answers again, but not at the same times.
            if trait == "time" or share == 1 or share < RECUR_BY_CHANCE:
                return _by_share(share)
    if _bearers(old, new, _pattern) > 1:
        return _by_share(_share(pair_by(old, new, _pattern), old, new, _pattern))
    return "unsure" if unchanged else "another"


def _pattern(row: Row) -> list[Hashable]:
    return [frozenset(row.answers.items())] if len(row.answers) >= ANSWERS_OF_ITS_OWN else []


def _bearers(old: list[Row], new: list[Row], clue: Clue) -> int:
    """Counts the rows that a clue tells apart, on the side that has fewer."""
    return min(len(set(sole_bearers(rows, clue).values())) for rows in (old, new))


def _share(pairs: Pairs, old: list[Row], new: list[Row], clue: Clue) -> float:
    return len(pairs) / max(1, _bearers(old, new, clue))


def _by_share(recurring: float) -> Verdict:
    if recurring < RECUR_BY_CHANCE:
        return "another"
    return "same" if recurring >= RECUR_IF_SAME else "unsure"
