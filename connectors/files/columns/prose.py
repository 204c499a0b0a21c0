"""Tells comments from names, keys and short labels by their shape, which any language shows."""

import re
from collections import Counter
from collections.abc import Callable

STOPS = (".", "!", "?", "。", "！", "？", "।", "؟")
_SAMPLE = 400
_HANDLE = re.compile(r"\S*(\d|_|[a-z][A-Z]|\w\.\w)\S*|\+?[\d ()-]{8,}")


def sample(cells: list[str]) -> Counter[str]:
    """The distinct filled cells, evenly thinned where they are many, whatever the rows' order."""
    counts = Counter(filter(None, cells))
    return Counter({cell: counts[cell] for cell in sorted(counts)[:: len(counts) // _SAMPLE + 1]})


def share(counts: Counter[str], test: Callable[[str], object]) -> float:
    """The part of the cells that pass the test."""
    return sum(n for cell, n in counts.items() if test(cell)) / max(1, counts.total())


def is_varied(counts: Counter[str]) -> bool:
    """Whether most cells differ from each other."""
    return len(counts) > counts.total() / 2


def reads_as_comments(counts: Counter[str]) -> bool:
    """Whether many cells are whole sentences, or most are phrases of several words."""
    return share(counts, _is_whole_sentence) >= 0.2 or share(counts, is_sentence) >= 0.5


def is_sentence(cell: str) -> bool:
    """Whether it has several words, not capitalised as a title's. Some scripts leave no spaces."""
    tokens = cell.split()
    if len(tokens) < 4:
        return len(cell) > 6 and len(cell.encode()) > 2.5 * len(cell)
    return sum(token.istitle() for token in tokens[1:]) <= (len(tokens) - 1) / 2


def is_stopped(cell: str) -> bool:
    """Whether it ends as a sentence does."""
    return cell.endswith(STOPS)


def looks_typed(cell: str) -> bool:
    """Whether it ends in a stop or starts in lower case, as few options do."""
    return cell.endswith(STOPS) or cell[0].islower()


def is_name(cell: str) -> bool:
    """Whether it is two to four words that start and end with a capitalised one."""
    tokens = cell.split()
    capitalised = 2 <= len(tokens) <= 4 and tokens[0][0].isupper() and tokens[-1][0].isupper()
    return capitalised and not cell.endswith(STOPS)


def is_handle(cell: str) -> bool:
    """Whether it is a nickname, a key or a phone number."""
    return len(cell) < 70 and cell.isascii() and bool(_HANDLE.fullmatch(cell))


def _is_whole_sentence(cell: str) -> bool:
    length = len(cell.split())
    return (length > 1 and cell.endswith(STOPS)) or (length > 6 and is_sentence(cell))
