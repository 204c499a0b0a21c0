"""What the words around a possible name say about it."""

from dataclasses import dataclass
from functools import cache, cached_property

from lexicons.names import name_cues
from lexicons.stopwords import stopwords

EPONYM, KEEP, NONE, BARE, POSSIBLE, PERSON, LIKELY, CERTAIN = range(-2, 6)

_WEIGHTS = {
    "eponym": EPONYM,
    "keep": KEEP,
    "possible": POSSIBLE,
    "person": PERSON,
    "likely": LIKELY,
    "certain": CERTAIN,
}
_LONGEST_CUE = 3
_NEARBY = 10
_SENTENCE_MARKS = frozenset(".!?\n")
_SIGNATURE_MARKS = _SENTENCE_MARKS | frozenset("-–—~")
_CLAUSE_OPENERS = frozenset(
    ["both", "neither", "but", "so", "because", "when", "that", "and", "just", "yesterday", "today"]
)


@dataclass
class Context:
    """A comment's folded tokens. A name is the range `first` up to `stop` of them."""

    keys: list[str]

    def key(self, place: int) -> str:
        """Beyond either end of the comment there is a line break."""
        return self.keys[place] if 0 <= place < len(self.keys) else "\n"

    def starts_sentence(self, place: int) -> bool:
        return self.key(place - 1) in _SENTENCE_MARKS

    def is_mark(self, place: int) -> bool:
        return not self.key(place)[-1:].isalnum()

    def before(self, first: int) -> int:
        stop = first - (self.key(first - 1) == "\n")
        abbreviated = self.key(stop - 1) == "." and len(self.key(stop - 2)) <= 4
        if abbreviated and _weight("before", [self.key(stop - 2)]) == KEEP:
            return KEEP
        stop -= self.key(stop - 1) in (",", "(")
        starts = range(max(0, stop - _LONGEST_CUE), stop)
        return _weight("before", [" ".join(self.keys[start:stop]) for start in starts])

    def after(self, first: int, stop: int) -> int:
        if self.key(stop) == "(" and self.key(stop + 1).isdigit():
            return EPONYM  # A citation.
        apart = self.key(stop) in (",", "(", "'")
        ahead = self.keys[stop + apart : stop + apart + _LONGEST_CUE]
        weight = _weight("after", [" ".join(ahead[:n]) for n in range(len(ahead), 0, -1)])
        if weight <= KEEP and self.key(stop) == "," and ahead[0] not in ("our", "the"):
            return NONE  # "Hi Ana, lectures are in room 2."
        # "Ana and I met" has two subjects; "I took Spanish and I liked it" has two clauses.
        opens_clause = self.is_mark(first - 1) or self.key(first - 1) in _CLAUSE_OPENERS
        if ahead[:2] == ["and", "i"] and (apart or not opens_clause):
            return POSSIBLE
        if weight == PERSON and not (opens_clause or self.key(first - 1) in stopwords()):
            return POSSIBLE  # "Full marks deserved"
        is_subject = self.key(stop).endswith("ed")
        return POSSIBLE if weight == NONE and is_subject else weight

    def introduces(self, first: int) -> bool:
        """After "my name is", even an everyday word is a name."""
        is_inline = self.key(first - 1).isalpha() and self.keys[first] not in stopwords()
        return is_inline and self.before(first) == CERTAIN

    def is_signature(self, first: int, stop: int) -> bool:
        signed_off = self.key(first - 1) in _SIGNATURE_MARKS
        return first > 1 and signed_off and stop == len(self.keys)

    def suits_a_thing(self, first: int) -> bool:
        return self._follows(first, "place or time") or self._follows(first, "determiner")

    def surroundings(self, first: int, stop: int) -> int:
        """Whether someone is addressed ("Nice one, Ana!"), or the talk is of people."""
        if self.key(stop) == "!" or (self.key(first - 1) == "," and self.is_mark(stop)):
            return POSSIBLE
        return POSSIBLE if self._is_near(first, "people") else BARE

    def is_doubtful(self, first: int) -> bool:
        if self._follows(first, "determiner"):
            return True
        return self._is_about_others and not self._is_near(first, "classmates")

    def _follows(self, first: int, heading: str) -> bool:
        """In "at Ana's house" the first word goes with the house."""
        word, cues = self.key(first - 1), name_cues()[f"before: {heading}"]
        owns = self.key(first + 1) == "'s" and word not in ("the", "a", "my", "our")
        is_cued = word in cues or f"{self.key(first - 2)} {word}" in cues
        return is_cued and not owns and self.before(first) < PERSON

    def _is_near(self, first: int, heading: str) -> bool:
        nearby = self.keys[max(0, first - _NEARBY) : first + _NEARBY]
        return not name_cues()[f"nearby: {heading}"].isdisjoint(nearby)

    @cached_property
    def _is_about_others(self) -> bool:
        return not name_cues()["anywhere: not classmates"].isdisjoint(self.keys)


def _weight(side: str, phrases: list[str]) -> int:
    cues = _cues(side)
    return next((cues[phrase] for phrase in phrases if phrase in cues), NONE)


@cache
def _cues(side: str) -> dict[str, int]:
    return {
        cue: weight
        for name, weight in _WEIGHTS.items()
        for cue in name_cues().get(f"{side}: {name}", ())
    }
