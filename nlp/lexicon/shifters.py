"""The rules by which a word's neighbours change its score. Their cue words are in lexicons/."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from lexicons.stopwords import stopwords
from nlp.lexicon.terms import Term, asking_words

KINDS = (
    "negation", "intensifier", "diminisher", "excess", "contrast", "concession", "past", "wish",
    "request", "question", "conditional", "sarcasm", "emoji",
)  # fmt: skip

_SENTENCE_ENDS = frozenset(".!?;")
_CLAUSE_ENDS = _SENTENCE_ENDS | frozenset(",:()—–-…")
_TURNS = ("contrast", "concession")
_CLAUSE_REACH = 20
_NEGATION_REACH = 10
_NEAR = 3
_COMPLAINT = -0.5
_BARE_NEGATION = -0.2


@dataclass
class ShiftedSentence:
    """A sentence's terms, with each one's score and the shifters that made it so."""

    terms: list[Term]
    scores: list[float]
    applied: dict[int, list[str]] = field(default_factory=dict)
    cues: dict[int, str] = field(default_factory=dict)

    def change(self, kind: str, places: Iterable[int], rule: Callable[[float], float]) -> None:
        for place in places:
            if self.scores[place]:
                self.assign(kind, place, rule(self.scores[place]))

    def assign(self, kind: str, place: int, score: float) -> None:
        self.scores[place] = score
        if kind not in (kinds := self.applied.setdefault(place, [])):
            kinds.append(kind)

    def after(self, cue: int, reach: int, ends: frozenset[str] = _CLAUSE_ENDS) -> range:
        """The places that follow a cue in its clause."""
        stop = min(cue + 1 + reach, len(self.terms))
        for place in range(cue + 1, stop):
            if self.terms[place].key in ends or self.terms[place].kind in _TURNS:
                return range(cue + 1, place)
        return range(cue + 1, stop)

    def at(self, *kinds: str) -> list[int]:
        return [place for place, kind in self.cues.items() if kind in kinds]


def shift(terms: list[Term]) -> ShiftedSentence:
    """Applies the rules from the narrowest to the widest."""
    reading = ShiftedSentence(terms, [term.prior for term in terms])
    reading.cues = {place: term.kind for place, term in enumerate(terms) if term.kind in KINDS}
    for rule in (_excess, _degree, _negation, _unreal, _question, _sarcasm, _present_view):
        rule(reading)
    return reading


def _excess(reading: ShiftedSentence) -> None:
    """The word "too" makes a complaint of any quality, unless it means "also"."""
    for cue in reading.at("excess"):
        following = reading.after(cue, 1)
        if following and reading.terms[cue + 1].key not in stopwords():
            reading.assign("excess", cue + 1, min(_COMPLAINT, reading.scores[cue + 1]))
        else:
            del reading.cues[cue]


def _degree(reading: ShiftedSentence) -> None:
    for cue in reading.at("intensifier", "diminisher"):
        kind = reading.cues[cue]
        scored = [place for place in reading.after(cue, 2) if reading.scores[place]]
        if scored:
            factor = 1.4 if kind == "intensifier" else 0.6
            reading.assign(kind, scored[0], reading.scores[scored[0]] * factor)
        else:
            del reading.cues[cue]


def _negation(reading: ShiftedSentence) -> None:
    """Turns the next scored word and those close behind it: "not clear or useful"."""
    for cue in reversed(reading.at("negation")):
        scope = reading.after(cue, _NEGATION_REACH)
        negated: list[int] = []
        for place in scope:
            if reading.terms[place].kind in ("break", "emoji", "conditional"):
                break
            if reading.scores[place] and (not negated or place - negated[-1] <= _NEAR):
                negated.append(place)
        reading.change("negation", negated, _negate)
        if not negated and scope:
            # What is said to be absent ("no slides", "never replies") is usually missed.
            reading.assign("negation", cue, _BARE_NEGATION)


def _negate(score: float) -> float:
    """Negation softens: "not great" is milder than "awful", and "not bad" is faint praise."""
    return -min(score, 0.5) if score > 0 else min(-score / 2, 0.3)


def _unreal(reading: ShiftedSentence) -> None:
    """What is wished for is lacking; what is asked for or supposed is not yet so."""
    rules: dict[str, Callable[[float], float]] = {
        "wish": lambda score: -abs(score) / 2,
        "request": lambda score: min(score, 0.0),
        "conditional": lambda _: 0.0,
    }
    for cue in reading.at(*rules):
        kind = reading.cues[cue]
        reading.change(kind, reading.after(cue, _CLAUSE_REACH), rules[kind])


def _question(reading: ShiftedSentence) -> None:
    """A question gives no verdict, except that "why is it so slow?" takes its fault as given."""
    terms = reading.terms
    scopes = [
        range(cue, reading.after(cue, _CLAUSE_REACH, _SENTENCE_ENDS).stop)
        for cue in reading.at("question")
    ]
    clause, opening = 0, None
    for place, term in enumerate(terms):
        if place == clause and opening is None and term.key in asking_words():
            opening = place
        if term.key in _CLAUSE_ENDS or term.kind == "contrast":
            if term.key == "?" and place > clause:
                reading.cues[place] = "question"
                scopes.append(range(clause if opening is None else opening, place))
            clause = place + 1
            opening = None if term.key in _SENTENCE_ENDS else opening
    for scope in scopes:
        floor = float("-inf") if terms[scope.start].key == "why" else 0.0
        reading.change("question", (p for p in scope if not floor < reading.scores[p] < 0), _mute)


def _mute(_: float) -> float:
    return 0.0


def _sarcasm(reading: ShiftedSentence) -> None:
    if cues := reading.at("sarcasm"):
        praise = [place for place, score in enumerate(reading.scores) if score > 0]
        reading.change("sarcasm", praise, lambda score: -score)
        for cue in cues:
            reading.assign("sarcasm", cue, _COMPLAINT)


def _present_view(reading: ShiftedSentence) -> None:
    """What comes before "but", after "although" or after "used to" yields to the rest."""
    background = _background(reading)
    earlier = sum(reading.scores[place] for place in background)
    if not earlier:
        return
    present = sum(score for place, score in enumerate(reading.scores) if place not in background)
    stated = any(
        score and place not in background and reading.cues.get(place) != "negation"
        for place, score in enumerate(reading.scores)
    )
    # "I thought it would be hard, but it wasn't"; "it used to be fun".
    denied = any(
        cue not in background and not reading.after(cue, 1) for cue in reading.at("negation")
    )
    if not stated and (denied or "past" in background.values()):
        factor = -0.5
    else:
        factor = min(0.5, abs(present / earlier) / 2) if stated else 0.5
    for place, kind in background.items():
        if reading.scores[place]:
            reading.assign(kind, place, reading.scores[place] * factor)


def _background(reading: ShiftedSentence) -> dict[int, str]:
    """The places that do not hold the writer's present view, each with the reason."""
    background: dict[int, str] = {}
    turns = reading.at("contrast")
    for cue in reading.at("concession", "past"):
        kind = reading.cues[cue]
        scope = reading.after(cue, _CLAUSE_REACH)
        if not scope and kind == "past":
            # "Hard at first, ..." looks back, and "At first, it was hard" looks past its comma.
            scope = range(max(0, cue - _NEAR), cue) or reading.after(cue + 1, _CLAUSE_REACH)
        for place in scope:
            if reading.terms[place].key in ("now", "and") and kind == "past":
                break
            background[place] = kind
    for turn in reversed(turns):
        # In "I love it, but I used to hate it" the last clause is not the present view.
        if not any(place in background for place in reading.after(turn, _NEAR)):
            return dict.fromkeys(range(turn), "contrast") | background
    return background
