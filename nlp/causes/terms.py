"""Finds the thing that a cause's sentences are about, where its statement does not say."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from lexicons.catalogue import catalogue
from lexicons.files import read_sections
from lexicons.stems import stems
from nlp.causes.asking import content_words

FEWEST_SHARING = 3
LONGEST_TERM = 3
TOKEN = re.compile(r"\[\w+]|\w+(?:[-+#/.'’]\w+)*[+#]*|\S")
# What follows one of these is taken for the name of a thing.
BEFORE_A_THING = frozenset({"the", "on", "of", "about", "for", "in", "with", "using"})
# Any complaint may name these, so they tell no cause from another.
THE_SETTING = "course class module workshop student professor instructor teacher semester"


@dataclass
class Term:
    """A few words in a row. `holders` are the positions of the sentences that have them."""

    holders: set[int] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    # The sentences in which it is plainly a thing, and those in which it follows "the".
    as_thing: set[int] = field(default_factory=set)
    after_the: set[int] = field(default_factory=set)

    def __str__(self) -> str:
        # A capital that only some students give it is a sentence's.
        spelling = max(self.spellings, key=lambda words: (self.spellings[words], words))
        takes_the = len(spelling) > 1 and 4 * len(self.after_the) >= len(self.holders)
        return f"the {spelling}" if takes_the else spelling


def shared_terms(wordings: Sequence[tuple[str, str | None]], statement: str | None) -> list[Term]:
    """Lists the things that several sentences name, the commonest first.

    Each sentence comes with its opinion's target. Words that go with the statement are no news.
    """
    expected = _vocabulary(statement) if statement else frozenset()
    terms: dict[str, Term] = defaultdict(Term)
    runs = [_runs(sentence) for sentence, _ in wordings]
    times = Counter(key for found in runs for key, _, _ in found)
    shared = {k for k in times if times[k] >= FEWEST_SHARING and expected.isdisjoint(k.split())}
    for at, (_, target) in enumerate(wordings):
        for key, before, words in runs[at]:
            if key not in shared:
                continue
            term = terms[key]
            term.holders.add(at)
            term.spellings[words] += 1
            if before in BEFORE_A_THING or (target and stems(target).endswith(key)):
                term.as_thing.add(at)
            if before == "the":
                term.after_the.add(at)
    things = {
        key: term
        for key, term in terms.items()
        if len(term.holders) >= FEWEST_SHARING and 2 * len(term.as_thing) >= len(term.holders)
    }

    def merit(key: str) -> tuple[float, str]:
        """ "Group project" beats "project" if it loses few sentences."""
        return -len(things[key].holders) * 1.3 ** len(key.split()), key

    return [things[key] for key in sorted(things, key=merit)]


@lru_cache(maxsize=1 << 13)
def _runs(sentence: str) -> list[tuple[str, str, str]]:
    """Lists each short run of content words, after its stems and the word before it."""
    tokens = ["", *TOKEN.findall(sentence)]
    is_content = [_is_content(token) for token in tokens]
    runs = []
    for first in range(1, len(tokens)):
        for last in range(first, min(first + LONGEST_TERM, len(tokens))):
            if not is_content[last] or tokens[first].isdigit():
                break
            words = " ".join(tokens[first : last + 1])
            runs.append((stems(words), tokens[first - 1].lower(), words))
    return runs


@lru_cache(maxsize=1 << 14)
def _is_content(token: str) -> bool:
    return token[:1].isalnum() and bool(content_words(token))


@cache
def _vocabulary(statement: str) -> frozenset[str]:
    """The stems of a statement's name and examples, and of the words that mean the same."""
    entry = catalogue()[statement]
    own = set(stems(" ".join([entry.name, *entry.examples, THE_SETTING])).split())
    for word, others in read_sections("alike.txt").items():
        if own & (alike := set(stems(" ".join([word, *others])).split())):
            own |= alike
    return frozenset(own)
