"""Turns a closed question's labels into its options, with scores only where a mean is earned.

A mean is earned when every label is on one scale or declines to answer. Any other question is a
choice, whose counts cannot be wrong.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from connectors.questions.answers import is_missing, number, words
from connectors.questions.ladders import is_opt_out, leaning, rank
from connectors.questions.stated import RATED, Ends, anchors, stated_ends
from domain.survey import End, Option, Question

_OUT_OF = re.compile(r"( ?/ ?\d+| stars?)$")
_NUMBERED = re.compile(r"\(?(\d\d?)(?:\) ?| ?[-–=:.] ?| \(| )(\D+)|(\D+?) ?\((\d\d?)\)")
_UNIT = re.compile(r"\d\+? ?([^\W\d]\D*?)s?$")
_USUAL_TOPS = (5, 7, 10)
_NO_ANSWER_CODES = ("99", "999")


def closed_question(
    text: str, labels: Iterable[str], scores: Mapping[str, float] | None = None
) -> Question:
    """A scale, or else a single choice whose options keep their order unless they show one.

    `scores` are those that a form states for its labels.
    """
    offered = [label for label in dict.fromkeys(labels) if not is_missing(label)]
    declining = [label for label in offered if is_opt_out(_parts(label)[1])]
    if all(label in _NO_ANSWER_CODES or (number(label) or 0) <= 10 for label in offered):
        declining += [label for label in offered if label in _NO_ANSWER_CODES]
    answers = [label for label in offered if label not in declining]
    if _are_amounts(answers):
        scale = None
    elif scores:
        scale = _stated(text, answers, scores)
    else:
        scale = _numbered(text, answers) or _worded_at_the_ends(text, answers)
    question = scale or _worded(text, answers)
    return replace(question, options=(*question.options, *map(Option, declining)))


def number_question(text: str, labels: Iterable[str]) -> Question:
    """A question that asks for an amount, such as hours. With any other answer it is a choice."""
    offered = [label for label in dict.fromkeys(labels) if not is_missing(label)]
    values = {label: value for label in offered if (value := number(label)) is not None}
    others = [label for label in offered if label not in values]
    if not values or not all(map(is_opt_out, others)):
        return _choice(text, offered)
    return Question(text, kind="number", options=(*_options(values), *map(Option, others)))


def _parts(label: str) -> tuple[float | None, str]:
    """The number and the words of a label such as "4", "4/5", "5 - Excellent" or "Agree"."""
    if (value := number(_OUT_OF.sub("", label))) is not None:
        return value, ""
    if re.fullmatch("[★⭐]+☆*", stars := label.replace("\ufe0f", "")):
        return len(stars.rstrip("☆")), ""
    if match := _NUMBERED.fullmatch(label):
        return float(match[1] or match[4]), (match[2] or match[3]).strip(" )")
    return None, label


def _are_amounts(labels: list[str]) -> bool:
    """Whether numbers share a unit, as in "1 hour" and "2 hours". Amounts have no better end."""
    found = (_UNIT.search(_OUT_OF.sub("", label.lower())) for label in labels)
    units = Counter(unit[1] for unit in found if unit)
    return any(uses > 1 and not rank([unit]) for unit, uses in units.items())


def _options(scores: Mapping[str, float], agreeing: Iterable[str] = ()) -> tuple[Option, ...]:
    ordered = sorted(scores, key=lambda label: (scores[label], label))
    return tuple(Option(label, scores[label], label in agreeing) for label in ordered)


def _choice(text: str, labels: list[str]) -> Question:
    """Options that all hold numbers, such as "3-5 hours", are put in the order of those."""
    found = {label: re.search(r"\d+", label) for label in labels}
    firsts = {label: int(match[0][:15]) for label, match in found.items() if match}
    if len(firsts) == len(labels):
        labels = sorted(labels, key=lambda label: (firsts[label], not label[0].startswith("<")))
    return Question(text, kind="single", options=tuple(map(Option, labels)))


def _worded(text: str, labels: list[str]) -> Question:
    ranked = rank(labels)
    if ranked is None:
        return _choice(text, labels)
    ladder, top = ranked.ladder, len(ranked.ladder.rungs)
    # "Okay" alone could be the middle of any scale.
    if not ladder.has_mean or set(ranked.rungs.values()) == {(top + 1) / 2}:
        ordered = sorted(labels, key=lambda label: ranked.rungs[label])
        return Question(text, kind="single", options=tuple(map(Option, ordered)))
    named = {float(rung): label for label, rung in ranked.rungs.items()}
    return Question(
        text,
        scale=(1, top),
        kind="scale",
        options=_options(ranked.rungs, _agreeing(labels)),
        good_end="high" if ladder.high_is_good else None,
        end_labels=(named.get(1, ""), named.get(top, "")),
    )


def _agreeing(labels: list[str]) -> list[str]:
    """Those that agree, where all of them are words of agreement."""
    said = {label: _parts(label)[1] for label in labels}
    ranked = rank(set(said.values()))
    if ranked is None or not ranked.ladder.of_agreement:
        return []
    return [label for label in labels if leaning(said[label]) > 0]


def _stated(text: str, labels: list[str], scores: Mapping[str, float]) -> Question | None:
    values = {label: scores[label] for label in labels if label in scores}
    if len(values) < len(labels) or len(set(values.values())) < 2:
        return None
    ranked = rank(labels)
    if ranked and not ranked.ladder.has_mean:
        return None
    return _scale(text, values, (min(values.values()), max(values.values())))


def _numbered(text: str, labels: list[str]) -> Question | None:
    parts = {label: _parts(label) for label in labels}
    values = {label: value for label, (value, _) in parts.items() if value is not None}
    if not values or len(values) < len(labels):
        return None
    said = {said: value for value, said in parts.values() if said and value is not None}
    ranked = rank(said)
    # Options such as "1 : Monday" are only numbered, and "5 - Too fast" is no better than 3.
    if (len(said) == len(labels) and not ranked) or (ranked and not ranked.ladder.has_mean):
        return None
    low, high = min(values.values()), max(values.values())
    ends = stated_ends(" ".join([text, *filter(_OUT_OF.search, labels)]), values.values())
    if ends is None and ranked:
        top = len(ranked.ladder.rungs)
        pairs = [(said[label], rung) for label, rung in ranked.rungs.items()]
        # Numbered as the words rank, up or down: "2 - Poor" and "4 - Good" are of five.
        if all(n == rung for n, rung in pairs) or all(n + rung == top + 1 for n, rung in pairs):
            ends = min(low, 1), top
    if ends:
        return _scale(text, values, ends) if ends[0] <= low and high <= ends[1] else None
    # 0 and 1 are ticks, and 1 and 2 the codes of yes and no, unless a rating is asked for.
    are_codes = high <= 2 and not (low and RATED.search(words(text)))
    if are_codes or not _could_be_steps(sorted(set(values.values()))):
        return None
    return _scale(text, values, (low, high) if low <= 1 and high in _USUAL_TOPS else None)


def _could_be_steps(values: list[float]) -> bool:
    """Whether rising numbers could all be on one scale. A -1 or a 9 beside 1 to 5 is a code."""
    low, high = values[0], values[-1]
    stands_apart = len(values) > 3 and values[-2] <= 5 and high >= 8
    is_lopsided = low < 0 and (high > 3 or low < -3) and low != -high
    in_steps = not any(value * 2 % 1 for value in values)
    return in_steps and high <= 10 and not (stands_apart or is_lopsided)


def _worded_at_the_ends(text: str, labels: list[str]) -> Question | None:
    """A scale such as "Poor, 2, 3, 4, Excellent", where the numbers show how long it is."""
    values = {label: value for label in labels if (value := number(label)) is not None}
    sides = {leaning(label): label for label in labels if label not in values}
    if not values or 0 in sides or len(values) + len(sides) < len(labels):
        return None
    least, most = min(values.values()), max(values.values())
    low, high = stated_ends(text, values.values()) or (1 if least > 1 else 0, most + 1)
    # The heading may put the good end first.
    is_reversed = leaning(anchors(text).get(low, "")) > 0
    if not (sides and low < least and most < high and high in _USUAL_TOPS) or is_reversed:
        return None
    scores = values | {label: high if side > 0 else low for side, label in sides.items()}
    return _scale(text, scores, (low, high))


def _scale(text: str, values: dict[str, float], ends: Ends | None) -> Question:
    """A scale that has numbers of its own, whose good end only its words can show."""
    named = anchors(text)
    named |= {value: said for label, value in values.items() if (said := _parts(label)[1])}
    low, high = ends or (min(values.values()), max(values.values()))
    slope = sum(leaning(said) * (2 * value - low - high) for value, said in named.items())
    good_end: End | None = None
    if slope and (ends or len(named) > 1):
        good_end = "high" if slope > 0 else "low"
    return Question(
        text,
        scale=ends,
        kind="scale",
        options=_options(values, _agreeing(list(values))),
        good_end=good_end,
        end_labels=(named.get(low, ""), named.get(high, "")) if ends else ("", ""),
    )
