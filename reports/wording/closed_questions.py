"""Words how a class answered a closed question, in the options' own words."""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from reports.findings.quotes import shorten
from reports.findings.surveys.pairs import Pair, pairs
from reports.findings.surveys.short_questions import short_question
from reports.wording.document import Line, led_by, note, quoted
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE, count
from store.reading.records import Rating

MOST_OPTIONS, LONGEST_LABEL = 12, 100
PLAIN_LABEL = re.compile(r".{0,29}[^\W\d]")
LEADS = {"multiple": "Ticked: ", "ranking": "Ranked first: "}


def rating_lines(
    ratings: Sequence[Rating],
    longest: int,
    earlier: Callable[[Rating], Rating | None] = lambda rating: None,
) -> Iterator[Line]:
    """Words each question with its answers below it, and a before-and-after pair as one."""
    paired = {rating.question.id: pair for pair in pairs(ratings) for rating in pair}
    wordings = [rating.question.text for rating in ratings]
    for rating in ratings:
        asked = short_question(rating.question.text, longest, wordings)
        if (pair := paired.get(rating.question.id)) is None:
            facts = [summary(rating, earlier(rating)), count(rating.count, "answer")]
            yield led_by(asked, " · ".join(["", *filter(None, facts)]))
            if counts := option_counts(rating):
                yield quoted(counts)
        elif rating is pair.after:
            yield led_by(as_pair(asked), " · ".join(["", *filter(None, [change(pair)])]))
            for when, half in zip(("Before", "After"), pair, strict=True):
                counts = option_counts(half) or summary(half)
                yield quoted(f"{when} ({count(half.count, 'answer')}) · {counts}")


def as_pair(asked: str) -> str:
    """Words a pair's later question so that it stands for both."""
    return re.sub(r"\bafter\b", "before and after", asked, count=1)


def summary(rating: Rating, earlier: Rating | None = None) -> str:
    """Gives how many agree, an earned mean or an amount's median. A choice has only its counts."""
    if rating.kind == "number" and (scores := rating.scores):
        text = f"median {median(scores):g}, from {min(scores):g} to {max(scores):g}"
        if earlier and earlier.scores:
            text += f", against {median(earlier.scores):g} before"
        return text
    if rating.mean is None:
        return ""
    text = f"mean {rating.mean:.1f}{scale(rating)}"
    if earlier and earlier.mean is not None:
        text += f", against {earlier.mean:.1f} before"
    return text if rating.agreeing is None else f"{_agree(rating)} · {text}"


def change(pair: Pair) -> str:
    """Sets a pair's two shares, means or medians side by side."""
    before, after = pair
    if before.agreeing is not None and after.agreeing is not None:
        return f"{_agree(before)} before, {_agree(after)} after"
    if before.mean is not None and after.mean is not None:
        ends = scale(after if after.high is not None else before)
        return f"mean {before.mean:.1f} before, {after.mean:.1f} after{ends and ','}{ends}"
    if before.scores and after.scores:
        return f"median {median(before.scores):g} before, {median(after.scores):g} after"
    return ""


def scale(rating: Rating) -> str:
    """Words a mean's scale and its good end, or else what the survey calls the top."""
    if rating.low is None or rating.high is None:
        return f" ({rating.good_end}er is better)" if rating.good_end else ""
    ends = f" on a scale of {rating.low:g} to {rating.high:g}"
    is_low = rating.good_end == "low" or not (rating.good_end or rating.end_labels[1])
    end, label = (
        (rating.low, rating.end_labels[0]) if is_low else (rating.high, rating.end_labels[1])
    )
    label = shorten(label, 30)
    if rating.agreeing is not None:
        # To agree that "the workload is too high" is not the better answer.
        return f"{ends} ({end:g} = {label or 'most agreement'})"
    if rating.good_end:
        return f"{ends} ({end:g} is best{label and ': '}{label})"
    return f"{ends} ({end:g} = {label})" if label else ends


def unstated_ends(ratings: Sequence[Rating]) -> list[Line]:
    """Warns of the means whose survey has bare numbers, and so shows no good end."""
    halves = {pair.before.question.id for pair in pairs(ratings)}
    if any(
        rating.mean is not None and not (rating.good_end or any(rating.end_labels))
        for rating in ratings
        if rating.question.id not in halves
    ):
        return [note("Where a mean names no end, the survey does not say which end is good.")]
    return []


def option_counts(rating: Rating) -> str:
    """Lists each option with its count. Of very many, it keeps those most picked."""
    options = list(rating.options)
    if len(options) > MOST_OPTIONS and rating.scores:
        return ""
    kept = sorted(options, key=lambda option: -option.count)[:MOST_OPTIONS]
    # "4 157" would read as one number, and a count would be lost at the end of a sentence.
    gap = " " if all(PLAIN_LABEL.fullmatch(option.label) for option in options) else ": "
    listed = [
        f"{shorten(option.label, LONGEST_LABEL).rstrip('.')}{gap}{option.count:,}"
        for option in options
        if option in kept
    ]
    if rest := len(options) - len(kept):
        listed.append(f"and {count(rest, 'rarer option')}")
    return LEADS.get(rating.kind, "") + " · ".join(listed)


def _agree(rating: Rating) -> str:
    agreeing = rating.agreeing or 0
    if rating.count < FEWEST_FOR_A_PERCENTAGE:
        return f"{agreeing} of {rating.count} agree"
    return f"{round(100 * agreeing / rating.count)}% agree"
