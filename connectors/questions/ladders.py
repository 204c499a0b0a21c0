"""Ranks worded options, such as "Agree" or "Too fast", on ladders whose rungs run low to high."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from connectors.questions.answers import words
from lexicons.files import FOLDER
from lexicons.languages.lists import in_every_language
from lexicons.languages.spelling import unaccented

_LONGEST_OPTION = 60
_LETTERED = re.compile(r"^\(?[a-gA-G][.)] ")


@dataclass(frozen=True)
class Ladder:
    """Each rung is a pattern, in which {name} stands for that list in every language."""

    rungs: list[str]
    # "Too slow, about right, too fast" has an order and no mean.
    has_mean: bool = True
    high_is_good: bool = True
    of_agreement: bool = False


@dataclass(frozen=True)
class Ranked:
    """The rung of each label, from 1."""

    ladder: Ladder
    rungs: dict[str, int]


def _with(degree: str, word: str) -> str:
    return f"({degree}) ?({word})|({word}) ({degree})"


def _opposed(good: str, bad: str, special: tuple[str, ...] = ("",) * 4) -> list[list[str]]:
    """The five rungs from "very bad" to "very good", and the seven that also have "somewhat"."""
    lowest = f"{_with('{strongly}', bad)}|{special[0]}"
    low = f"{_with('{mildly}', bad)}|{special[1]}"
    high = f"{_with('{mildly}', good)}|{special[2]}"
    highest = f"{_with('{strongly}', good)}|{special[3]}"
    middle = "{middle}|average|moderate"
    return [
        [lowest, f"{low}|{bad}", middle, f"{high}|{good}", highest],
        [lowest, f"(moderately )?({bad})", low, middle, f"(?!moderately)({high})",
         f"(moderately )?({good})", highest],
    ]  # fmt: skip


def _degrees(quality: str) -> list[str]:
    """The five rungs from "not at all" to "extremely"."""
    return [
        f"not( at all)?( ({quality}))?( at all)?|none( at all)?",
        f"(slightly|a little|a bit|not (very|so|too|really|much)|(very )?little)( ({quality}))?",
        f"(moderately|somewhat|fairly|a moderate amount|some)( ({quality}))?",
        f"(very( much)?|quite( a bit| a lot)?|mostly|a lot)( ({quality}))?",
        f"(extremely|completely|a great deal)( ({quality}))?",
    ]


_GOOD = "{satisfied}|{useful}"
_DISSATISFIED = "(dis|un|in)({satisfied})|{dissatisfied}"
_BAD = f"(dis|un|in|ir)({_GOOD})|{{dissatisfied}}|{{useless}}"
_AGREEING = ("{strongly_disagree}", "{mildly_disagree}", "{mildly_agree}", "{strongly_agree}")
_FAIR = "{fair}|{middle}"
_LESS = "{too_little}"
_MORE = "{too_much}"
_RIGHT = "{about_right}|{middle}"
_FAR, _A_BIT = "(much|far|way)", "({mildly}|a bit)"
_HARD = "difficult|hard|challenging"
# Scripts from Thai upwards leave no spaces, so there any place is the edge of a word.
_EDGE = "[^ \u0e00-\u1dff\u3000-\uffff]"
_REMARK = (
    f"(?<!{_EDGE})({{remarks}}|{{strongly}}|{{good}}|{{poor}}|{{excellent}}|{{useless}})(?!{_EDGE})"
)

# The first on which every label has a rung to itself is the one.
_LADDERS = [
    Ladder(["{no}", "maybe|partly|partially|somewhat|sometimes|not sure|unsure", "{yes}"],
           has_mean=False, high_is_good=False),
    *(Ladder(rungs, of_agreement=True) for rungs in _opposed("{agree}", "{disagree}", _AGREEING)),
    Ladder(["{very_poor}", "{poor}|{below_par}", _FAIR, "{good}", "{very_good}|{excellent}"]),
    Ladder(["{poor}", _FAIR, "{good}", "{very_good}", "{excellent}"]),
    Ladder(["{poor}", "fair", "satisfactory|average", "{good}|{very_good}", "{excellent}"]),
    Ladder(["{very_poor}|{poor}", "{below_par}", _FAIR, "{good}|{very_good}", "{excellent}"]),
    Ladder(["{very_poor}", "{poor}", _FAIR, "{good}", "{very_good}", "{excellent}"]),
    *map(Ladder, _opposed("{satisfied}", _DISSATISFIED)),
    Ladder(_degrees("(?!)"), high_is_good=False),
    Ladder(_degrees(_GOOD)),
    *map(Ladder, _opposed(_GOOD, _BAD)),
    Ladder([*_degrees(_GOOD)[:2], f"{_degrees(_GOOD)[2]}|{{middle}}", _GOOD,
            _with("{strongly}", _GOOD)]),
    Ladder(_degrees(_BAD)[::-1]),
    *(Ladder(rungs, high_is_good=False) for rungs in _opposed("true", "false")),
    Ladder(["{never}", "{rarely}", "{sometimes}", "{often}", "{always}"], high_is_good=False),
    Ladder(["never", "sometimes", "about half the time", "most of the time", "always"],
           high_is_good=False),
    Ladder(["definitely (not|no)", "probably (not|no)", "might or might not|maybe|{middle}",
            "probably( yes)?", "definitely( yes)?"], high_is_good=False),
    Ladder(["very low", "low", "medium|moderate|average", "high", "very high"], high_is_good=False),
    *(
        Ladder(rungs, has_mean=False, high_is_good=False)
        for rungs in (
            [f"{_FAR} {_LESS}", _LESS, f"{_A_BIT} {_LESS}", _RIGHT,
             f"{_A_BIT} {_MORE}", _MORE, f"{_FAR} {_MORE}"],
            *_opposed("easy", _HARD),
            *_opposed("fast", "slow"),
            _degrees(_HARD),
        )
    ),
]  # fmt: skip


def rank(labels: Collection[str]) -> Ranked | None:
    """Where these labels stand, if one ladder has a rung for each and no two share one."""
    plain = {label: unaccented(words(_LETTERED.sub("", label))) for label in labels}
    if not plain or not all(0 < len(text) < _LONGEST_OPTION for text in plain.values()):
        return None
    for ladder in _LADDERS:
        rungs = {}
        for label, text in plain.items():
            if not (rung := _rung(text, ladder)):
                break
            rungs[label] = rung
        else:
            if len(set(rungs.values())) == len(set(plain.values())):
                return Ranked(ladder, rungs)
    return None


def leaning(label: str) -> int:
    """1 for a favourable label, -1 for an unfavourable one, and 0 for any other."""
    ranked = rank([label])
    if ranked is None or not ranked.ladder.high_is_good:
        return 0
    above_middle = 2 * ranked.rungs[label] - len(ranked.ladder.rungs) - 1
    return (above_middle > 0) - (above_middle < 0)


def is_opt_out(label: str) -> bool:
    """Whether it declines to answer, as "Not applicable" and "No opinion" do."""
    return _is(label, "{opt_out}")


def is_yes_or_no(label: str) -> bool:
    """Whether it is a bare yes, no or maybe."""
    return _is(label, "{yes}|{no}|maybe|not sure")


def is_remark(text: str) -> bool:
    """Whether it has a word of judgement, degree or wish, such as "good", "too" or "please"."""
    return bool(_compiled(_REMARK).search(unaccented(words(text[:_LONGEST_OPTION]))))


def _is(label: str, pattern: str) -> bool:
    short = len(label) < _LONGEST_OPTION
    return short and bool(_compiled(pattern).fullmatch(unaccented(words(label))))


def _rung(text: str, ladder: Ladder) -> int:
    fits = (n for n, rung in enumerate(ladder.rungs, 1) if _compiled(rung).fullmatch(text))
    return next(fits, 0)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.format_map(_lists()))


@cache
def _lists() -> dict[str, str]:
    lists = tomllib.loads((FOLDER / "scales.toml").read_text("utf-8"))
    for name, pattern in in_every_language("scales").items():
        lists.setdefault(name, []).append(pattern)
    return {name: unaccented(f"(?:{'|'.join(lines)})") for name, lines in lists.items()}
