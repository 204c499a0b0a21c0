"""Decides which of a question's words are its subject, and what kind of question it is."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile

from bot.questions.examples import Example, read_examples
from bot.questions.learning import Neighbours, predict
from bot.questions.words import EDGE, OPAQUE, Word, cue_kinds
from domain.labels import SOURCES

# How many of the nearest examples are learned from.
FOR_THE_SUBJECT, FOR_THE_KIND = 70, 250
FEWEST_USES = 2
_PLAIN = ("other", "known", "filler", "determiner", "preposition", "clause", "students", "pronoun")
_CONTENT = ("other", "known")
_NEVER_A_SUBJECT = ("period", "code", "number")


class QuestionReader:
    """Reads questions as the examples are read."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        # Any other word is only "a word", so that "labs" teaches what is done with "titration".
        uses = Counter(
            word.key
            for example in examples
            for word, is_subject in zip(example.words, example.in_subject, strict=True)
            if not is_subject
        )
        self._frame = {key for key, count in uses.items() if count >= FEWEST_USES}

    def mark_subject(self, words: list[Word]) -> list[Word]:
        """Gives the kind "subject" to the words that say what the question is about."""
        near = [self._examples[row] for row in self._near(words, FOR_THE_SUBJECT)]
        known = [features for example in near for features in self._in_place(example.words)]
        labels = [is_subject for example in near for is_subject in example.in_subject]
        found = _after_about(words, predict(known, labels, list(self._in_place(words))))
        found = _with_numbers(words, found) if any(found) else _names(words)
        return [
            word._replace(kind="subject") if _is_subject(word, is_found) else word
            for word, is_found in zip(words, found, strict=True)
        ]

    def kind_of(self, words: list[Word]) -> str:
        """Returns the heading of the examples that a question belongs with."""
        near = [self._examples[row] for row in self._near(words, FOR_THE_KIND)]
        known = [self._as_a_whole(example.words) for example in near]
        return predict(known, [example.kind for example in near], [self._as_a_whole(words)])[0]

    def framing(self, kinds: Collection[str]) -> set[str]:
        """Gives the words that the examples of these kinds have outside their subjects."""
        return {
            word.key
            for example in self._examples
            if example.kind in kinds
            for word, is_subject in zip(example.words, example.in_subject, strict=True)
            if not is_subject
        }

    def _near(self, words: Sequence[Word], count: int) -> list[int]:
        return self._neighbours.nearest(self._outline(words), count)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours([self._outline(example.words) for example in self._examples])

    def _outline(self, words: Sequence[Word]) -> set[str]:
        kinds, forms = [_kind(word) for word in words], [self._form(word) for word in words]
        return {*kinds, *forms, f"^{forms[0]}", *map(" ".join, pairwise(["^", *kinds, "$"]))}

    def _as_a_whole(self, words: Sequence[Word]) -> set[str]:
        parts = (part for word in words if word.kind != "known" for part in word.key.split())
        signals = (_kind(word) for word in words if word.kind not in _PLAIN)
        return {
            *self._outline(words),
            *(f"has {word.kind}" for word in words if word.kind in _CONTENT),
            *(f"~{part[:5]}" for part in parts),
            *(f"{kind}{n}" for kind in signals for n in range(2)),
        }

    def _in_place(self, words: Sequence[Word]) -> Iterator[set[str]]:
        """Yields the features of each word, among its neighbours."""
        padded = [EDGE, EDGE, *words, EDGE, EDGE]
        kinds, forms = [_kind(word) for word in padded], [self._form(word) for word in padded]
        lead = "edge"
        for at, word in enumerate(words, 2):
            kind = kinds[at]
            yield {
                kind,
                f"is {word.kind}",
                f"as {forms[at]}",
                f"frame {word.key in self._frame}",
                f"end {word.key[-2:]}",
                f"lead {lead}",
                f"lead {lead} {kind}",
                f"opens {forms[2]} {kind}",
                *(f"{step} {kinds[at + step]}" for step in (-2, -1, 1, 2)),
                *(f"{step} is {padded[at + step].kind}" for step in (-1, 1)),
                *(f"{step} {forms[at + step]}" for step in (-1, 1)),
                *(f"{step} {kinds[at + step]} {kind}" for step in (-1, 1)),
            }
            lead = lead if word.kind in ("determiner", "other", "known") else kind

    def _form(self, word: Word) -> str:
        return word.key if word.key in self._frame and word.key != OPAQUE else _kind(word)


@cache
def question_reader() -> QuestionReader:
    return QuestionReader(read_examples())


def _kind(word: Word) -> str:
    """A period that is an earlier run, such as "last year", is known by that cue."""
    if word.kind in _CONTENT:
        return "#word"
    return f"#{cue_kinds().get(word.key, word.kind) if word.kind == 'period' else word.kind}"


def _after_about(words: list[Word], found: list[bool]) -> list[bool]:
    """Marks what follows "about", up to the subject's end. Losing it would widen the answer."""
    lead = next((at for at, word in enumerate(words) if word.kind == "about"), len(words))
    tail = list(takewhile(lambda at: _may_follow_about(words[at]), range(lead + 1, len(words))))
    marked = [at for at in tail if found[at]]
    if any(found) and not marked:
        return found
    if not (content := [at for at in tail if found[at] or words[at].kind in _CONTENT]):
        return found
    first, last = content[0], (marked or tail)[-1]
    return [is_found or first <= at <= last for at, is_found in enumerate(found)]


def _with_numbers(words: list[Word], found: list[bool]) -> list[bool]:
    """Marks the number that ends a subject, as in "milestone 2"."""
    return [
        is_found or (is_after and word.key.isdecimal())
        for word, is_found, is_after in zip(words, found, [False, *found], strict=False)
    ]


def _names(words: list[Word]) -> list[bool]:
    """Marks the words whose capital shows them to be names."""
    has_capitals_only = not any(word.written.islower() for word in words)
    return [
        word.kind == "other"
        and word.written.istitle()
        and word.said is None
        and not (before.key in ("", ",") or has_capitals_only)
        for before, word in pairwise([EDGE, *words])
    ]


def _may_follow_about(word: Word) -> bool:
    return word.kind not in (*_NEVER_A_SUBJECT, *SOURCES, "trend") and word.key != ","


def _is_subject(word: Word, is_found: bool) -> bool:
    is_named = word.kind in _NEVER_A_SUBJECT or (word.kind, word.key) == ("survey", OPAQUE)
    return word.kind == "quoted" or (is_found and not is_named and word.key != ",")
