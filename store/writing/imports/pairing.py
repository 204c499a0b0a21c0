"""Pairs a file's rows and columns with those of a stored survey."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import product

from rapidfuzz import fuzz

from store.writing.imports.sheets import Row, Text, column, columns

# The index of a stored row, by that of the file's row.
Pairs = dict[int, int]
Clue = Callable[[Row], Iterable[Hashable]]

# What tells rows apart besides their answers.
TRAITS = ("id", "author", "time")
# The share of answers in which two columns agree if they are one, and likewise two rows.
SAME_COLUMN, SAME_ROW = 0.8, 0.75
MOST_ROWS_COMPARED = 20_000


def having(*traits: str) -> Clue:
    """Makes a clue of these traits together, for the rows that have them all."""

    def clue(row: Row) -> list[Hashable]:
        values = tuple(getattr(row, trait) for trait in traits)
        return [] if None in values else [values]

    return clue


def own_texts(row: Row) -> Iterable[Hashable]:
    """A clue: the row's long texts."""
    return row.own_texts


def sole_bearers(rows: list[Row], clue: Clue) -> dict[Hashable, int]:
    """Finds the index of the row that has each value of a clue, where only one row has it."""
    borne = [(value, index) for index, row in enumerate(rows) for value in clue(row)]
    bearers = Counter(value for value, _ in borne)
    return {value: index for value, index in borne if bearers[value] == 1}


def pair_by(old: list[Row], new: list[Row], *clues: Clue, given: Pairs | None = None) -> Pairs:
    """Pairs the rows that alone on each side have some value of a clue, the earlier clues first."""
    pairs = dict(given or {})
    taken = set(pairs.values())
    for clue in clues:
        stored = sole_bearers(old, clue)
        for value, index in sole_bearers(new, clue).items():
            if value in stored and index not in pairs and stored[value] not in taken:
                pairs[index] = stored[value]
                taken.add(stored[value])
    return pairs


def differ(one: Row, other: Row, *traits: str) -> bool:
    """Says whether two rows both have one of these traits, and not alike."""
    values = ((getattr(one, trait), getattr(other, trait)) for trait in traits)
    return any(a is not None and b is not None and a != b for a, b in values)


def pair_columns(old: list[Row], new: list[Row], by_wording: dict[int, int]) -> dict[int, int]:
    """Adds the reworded columns, which are known by holding the same students' same answers."""
    paired = dict(by_wording)
    left = list(product(columns(new) - paired.keys(), columns(old) - set(paired.values())))
    if not left:
        return paired
    alike = pair_unchanged(
        [row.within({at: at for at in paired.values()}) for row in old],
        [row.within(paired) for row in new],
    )
    rows = pair_by(old, new, own_texts, having("id"), having("author"), having("time"))
    anchors = [(old[stored], new[index]) for index, stored in (rows or alike).items()]

    def agreement(pair: tuple[int, int]) -> float:
        at, stored = pair
        if column(new, at) == column(old, stored):
            return 1
        answers = [(a.answers.get(stored), b.answers.get(at)) for a, b in anchors]
        given = [a == b for a, b in answers if a or b]
        return sum(given) / len(given) if given else 0

    shares = {pair: agreement(pair) for pair in sorted(left)}
    for at, stored in sorted(shares, key=lambda pair: -shares[pair]):
        if shares[at, stored] >= SAME_COLUMN and stored not in paired.values():
            paired.setdefault(at, stored)
    return paired


def pair_unchanged(old: list[Row], new: list[Row]) -> Pairs:
    """Pairs rows whose answers are the same, and whose ids, authors and times do not differ."""
    pairs: Pairs = {}
    left = dict(enumerate(old))
    for traits in (("id",), ("author", "time"), ("author",), ("time",), ()):
        waiting = defaultdict(list)
        for stored, row in left.items():
            for value in having(*traits)(row):
                waiting[value, frozenset(row.answers.items())].append(stored)
        for index, row in enumerate(new):
            for value in having(*traits)(row) if index not in pairs else ():
                alike = waiting[value, frozenset(row.answers.items())]
                # Where rows have these traits, any that agree in them were paired before.
                if alike and not differ(row, old[alike[-1]], *TRAITS):
                    pairs[index] = alike.pop()
                    del left[pairs[index]]
    return pairs


def pair_edited(old: list[Row], new: list[Row], unchanged: Pairs) -> Pairs:
    """Adds the rows of the same survey whose answers were edited."""
    found = pair_by(old, new, having("id"), having("author", "time"), given=unchanged)
    missing = len(old) - len(found)
    # Only in a file that repeats nearly all of a survey is a missing row likely an edited one.
    if not missing or missing > max(1, len(old) / 3):
        return found
    clues = own_texts, having("author"), having("time")
    for index, stored in pair_by(old, new, *clues, given=found).items():
        if not differ(new[index], old[stored], "id", "author"):
            found[index] = stored
    return found | pair_similar(old, new, found)


def pair_similar(old: list[Row], new: list[Row], found: Pairs) -> Pairs:
    """Pairs the rows not yet found whose answers are nearly the same, unless there are too many."""
    unpaired = set(range(len(new))) - found.keys(), set(range(len(old))) - set(found.values())
    if len(unpaired[0]) * len(unpaired[1]) > MOST_ROWS_COMPARED:
        return {}
    shares = {
        (index, stored): _likeness(old[stored], new[index])
        for index, stored in product(*map(sorted, unpaired))
        if not differ(new[index], old[stored], "id", "author")
    }
    pairs: Pairs = {}
    for index, stored in sorted(shares, key=lambda pair: -shares[pair]):
        if shares[index, stored] >= SAME_ROW and stored not in pairs.values():
            pairs.setdefault(index, stored)
    return pairs


def _likeness(old: Row, new: Row) -> float:
    """Measures the share of two rows' answers that is the same, a text by its letters."""
    shares = []
    for at in old.answers.keys() | new.answers.keys():
        a, b = old.answers.get(at), new.answers.get(at)
        if isinstance(a, Text) and isinstance(b, Text) and a != b:
            # Any two sentences have about half of their letters in common.
            letters = fuzz.ratio(" ".join(old.words[a]), " ".join(new.words[b])) / 100
            shares.append(max(0, 2 * letters - 1))
        else:
            shares.append(a == b)
    return sum(shares) / max(1, len(shares))
