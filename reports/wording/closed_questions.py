"""Words how a class answered a closed question, in the options' own words."""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.quotes import shorten
from reports.findings.surveys.pairs import Pair, pairs
from reports.findings.surveys.short_questions import short_question
from reports.wording import phrases
from reports.wording.document import Line, note, quoted, with_facts
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE
from store.reading.records import Rating

MOST_OPTIONS, LONGEST_LABEL = 12, 100
PLAIN_LABEL = re.compile(r".{0,29}[^\W\d]")
LEADS = {"multiple": N_("Ticked"), "ranking": N_("Ranked first")}


def rating_lines(
    ratings: Sequence[Rating],
    longest: int,
    earlier: Callable[[Rating], Rating | None] = lambda rating: None,
) -> Iterator[Line]:
    """Words each question with its answers below it, and a before-and-after pair as one."""
    for asked, rating, pair in worded(ratings, longest):
        if pair is None:
            facts = [summary(rating, earlier(rating)), phrases.answers(rating.count)]
            yield with_facts(asked, *facts)
            if counts := option_counts(rating):
                yield quoted(counts)
        else:
            yield with_facts(asked, change(pair))
            for when, half in zip((_("Before"), _("After")), pair, strict=True):
                counts = option_counts(half) or summary(half)
                yield quoted(f"{when} ({phrases.answers(half.count)}) · {counts}")


def worded(ratings: Sequence[Rating], longest: int) -> Iterator[tuple[str, Rating, Pair | None]]:
    """Gives each question in short, with its rating. A pair comes once, at its later half."""
    paired = {rating.question.id: pair for pair in pairs(ratings) for rating in pair}
    wordings = [rating.question.text for rating in ratings]
    for rating in ratings:
        asked = short_question(rating.question.text, longest, wordings)
        if (pair := paired.get(rating.question.id)) is None:
            yield asked, rating, None
        elif rating is pair.after:
            yield as_pair(asked), rating, pair


def as_pair(asked: str) -> str:
    """Words a pair's later question so that it stands for both."""
    return re.sub(r"\bafter\b", "before and after", asked, count=1)


def summary(rating: Rating, earlier: Rating | None = None) -> str:
    """Gives how many agree, an earned mean or an amount's median. A choice has only its counts."""
    if rating.kind == "number" and (scores := rating.scores):
        middle, low, high = map(formats.amount, (median(scores), min(scores), max(scores)))
        text = _("median {median}, from {low} to {high}", median=middle, low=low, high=high)
        before = formats.amount(median(earlier.scores)) if earlier and earlier.scores else None
        return _against(text, before)
    if rating.mean is None:
        return ""
    text = _("mean {mean}", mean=formats.tenths(rating.mean)) + scale(rating)
    before = formats.tenths(earlier.mean) if earlier and earlier.mean is not None else None
    text = _against(text, before)
    return text if rating.agreeing is None else f"{_agree(rating)} · {text}"


def change(pair: Pair) -> str:
    """Sets a pair's two shares, means or medians side by side."""
    before, after = pair
    if before.agreeing is not None and after.agreeing is not None:
        return _("{before} before, {after} after", before=_agree(before), after=_agree(after))
    if before.mean is not None and after.mean is not None:
        ends = scale(after if after.high is not None else before)
        first, second = formats.tenths(before.mean), formats.tenths(after.mean)
        means = _("mean {before} before, {after} after", before=first, after=second)
        return f"{means},{ends}" if ends else means
    if before.scores and after.scores:
        first, second = (formats.amount(median(half.scores)) for half in pair)
        return _("median {before} before, {after} after", before=first, after=second)
    return ""


def scale(rating: Rating) -> str:
    """Words, after a space, a mean's scale and its good end, or what the survey calls the top."""
    if rating.low is None or rating.high is None:
        better = {"high": _("higher is better"), "low": _("lower is better")}
        return f" ({better[rating.good_end]})" if rating.good_end else ""
    low, high = formats.amount(rating.low), formats.amount(rating.high)
    ends = " " + _("on a scale of {low} to {high}", low=low, high=high)
    is_low = rating.good_end == "low" or not (rating.good_end or rating.end_labels[1])
    end, label = (low, rating.end_labels[0]) if is_low else (high, rating.end_labels[1])
    label = shorten(label, 30)
    if rating.agreeing is not None:
        # To agree that "the workload is too high" is not the better answer.
        label = label or _("most agreement")
    elif rating.good_end:
        best = N_("{end} is best: {label}") if label else N_("{end} is best")
        return f"{ends} ({_(best, end=end, label=label)})"
    return f"{ends} ({end} = {label})" if label else ends


def lead(rating: Rating) -> str:
    """Says what the options' counts are of, where a student could pick several."""
    return _("{label}: ", label=_(LEADS[rating.kind])) if rating.kind in LEADS else ""


def unstated_ends(ratings: Sequence[Rating]) -> list[Line]:
    """Warns of the means whose survey has bare numbers, and so shows no good end."""
    halves = {pair.before.question.id for pair in pairs(ratings)}
    if any(
        rating.mean is not None and not (rating.good_end or any(rating.end_labels))
        for rating in ratings
        if rating.question.id not in halves
    ):
        return [note(_("Where a mean names no end, the survey does not say which end is good."))]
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
        f"{shorten(option.label, LONGEST_LABEL).rstrip('.')}{gap}{formats.number(option.count)}"
        for option in options
        if option in kept
    ]
    if rest := len(options) - len(kept):
        listed.append(ngettext("and {n} rarer option", "and {n} rarer options", rest))
    return lead(rating) + " · ".join(listed)


def _agree(rating: Rating) -> str:
    agreeing = rating.agreeing or 0
    if rating.count < FEWEST_FOR_A_PERCENTAGE:
        return ngettext(
            "{n} of {total} agree", "{n} of {total} agree", agreeing, total=rating.count
        )
    return _("{percentage} agree", percentage=formats.percentage(agreeing, rating.count))


def _against(figure: str, before: str | None) -> str:
    return (
        _("{figure}, against {before} before", figure=figure, before=before) if before else figure
    )
