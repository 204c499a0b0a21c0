"""Tells comments from names, keys and short labels by their shape, which any language shows."""

import re
from collections import Counter
from collections.abc import Callable
from math import ceil

from connectors.questions.ladders import is_remark, rank

STOPS = (".", "!", "?", "。", "！", "？", "।", "؟")
_SAMPLE = 400
_DIGITS = frozenset("0123456789")
_HANDLE = re.compile(r"(?=.*[a-zA-Z])\S*(\d|_|[a-z][A-Z]|\w\.\w)\S*|\+?[\d ()-]{8,}")


def sample(cells: list[str]) -> Counter[str]:
    """The distinct filled cells, evenly thinned where they are many, whatever the rows' order."""
    counts = Counter(filter(None, cells))
    step = len(counts) // _SAMPLE + 1
    rare = sorted(cell for cell, n in counts.items() if n <= step)
    common = sorted((cell for cell, n in counts.items() if n > step), key=lambda c: (-counts[c], c))
    thinned = {cell: ceil(counts[cell] / step) for cell in common[:_SAMPLE]}
    return Counter(thinned | {cell: counts[cell] for cell in rare[::step]})


def share(counts: Counter[str], test: Callable[[str], object]) -> float:
    """The part of the cells that pass the test."""
    return sum(n for cell, n in counts.items() if test(cell)) / max(1, counts.total())


def is_varied(counts: Counter[str]) -> bool:
    """Whether most cells differ from each other."""
    return len(counts) > counts.total() / 2


def reads_as_comments(counts: Counter[str]) -> bool:
    """Whether many of the different cells are sentences or remarks, or most are long phrases."""
    different = Counter(counts.keys())
    remarks = sum(is_remark(cell) and not rank([cell]) for cell in different)
    return (
        share(different, _is_whole_sentence) >= 0.2
        or share(different, is_sentence) >= 0.5
        or remarks >= max(2, len(different) / 4)
    )


def is_sentence(cell: str) -> bool:
    """Whether it has several words, few with capitals or digits. Some scripts leave no spaces."""
    tokens = cell.split()
    if len(tokens) < 4:
        return len(cell) > 9 and len(cell.encode()) > 2.5 * len(cell)
    if cell.isupper():
        tokens = cell.lower().split()
    unlike = (token[0].isupper() or not _DIGITS.isdisjoint(token) for token in tokens[1:])
    return sum(unlike) <= (len(tokens) - 1) / 2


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
