"""The first lines of an answer or a digest."""

from datetime import date

from domain.period import Period
from domain.query import Query
from reports.findings.change.chance import Share, differs
from reports.findings.parts import Change, Tally, Verdict
from reports.findings.quotes import shorten
from reports.findings.records import Asked, OnComments
from reports.wording import phrases
from reports.wording.document import Line, led_by
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE, count

FEWEST_FOR_AN_ALL_CLEAR = 5
VERDICTS = {"gone": "Gone quiet", "worse": "Worse", "better": "Better", "steady": "No clear change"}
WHAT_THEY_DO = {
    "negative": ("raises a problem", "raise a problem", "names no problem"),
    "neutral": ("is neutral", "are neutral", "is not neutral"),
    "positive": ("has praise", "have praise", "has no praise"),
}


def title(heading: str, finding: Asked, today: date) -> Line:
    """Words the first line: a heading, the course, the period and the sources."""
    query, facts = finding.query, [finding.course]
    if query.since and query.until and query.since > date.min:
        facts.append(phrases.period(Period(query.since, query.until), today))
    if isinstance(finding, OnComments) and finding.overview.sources:
        facts.append(", ".join(shorten(source, 40) for source in finding.overview.sources))
    elif query.source:
        facts.append(query.source)
    return led_by(heading, " · ".join(["", *facts]))


def verdict(found: Verdict | None, query: Query, today: date) -> list[Line]:
    """Says whether complaints have gone, grown or eased, if that is known."""
    if found is None:
        return []
    about = f" about {query.subject.name}" if query.subject else ""
    if found.claim == "gone":
        last = found.period_before.until
        text = (
            f"no complaint{about} since {phrases.period(Period(last, last), today)}, "
            f"in {count(found.among)} from the same sources."
        )
    else:
        sources = " and ".join(shorten(source, 40) for source in found.sources)
        where = f" in {sources}" if found.sources else ""
        earlier = phrases.period(found.period_before, today)
        text = (
            f"{count(found.complaints, 'complaint')}{about} among {count(found.among)}{where}, "
            f"against {found.complaints_before:,} among {found.among_before:,} in {earlier}."
        )
    return [led_by(f"{VERDICTS[found.claim]}: ", text)]


def of_all(finding: OnComments) -> str:
    """Words the comments that are counted: "74 comments on lectures"."""
    query = finding.query
    on = " on this" if query.point else f" on {query.subject.name}" if query.subject else ""
    return count(finding.tally.total) + on + phrases.of_those_read(finding.overview)


def share(finding: OnComments, polarity: str, earlier: str | None) -> str:
    """Says how many comments raise a problem, or praise, and the change since `earlier`."""
    tally, change = finding.tally, finding.overview.change
    text = _how_many(finding, polarity)
    if tally.of(polarity) and tally.total >= FEWEST_FOR_A_PERCENTAGE:
        text += f": {phrases.percent(tally, polarity)}%"
    if change is None or earlier is None:
        return f"{text}."
    is_whole = change.now == tally
    moved = _movement(change, polarity, is_whole=is_whole)
    if is_whole:
        return f"{text}, {moved} {earlier}."
    if change.sources == finding.overview.sources:
        return f"{text}. Like for like, that is {moved} {earlier}."
    return f"{text}. In {' and '.join(change.sources)} alone, it is {moved} {earlier}."


def _how_many(finding: OnComments, polarity: str) -> str:
    number, among = finding.tally.of(polarity), of_all(finding)
    one_does, many_do, one_does_not = WHAT_THEY_DO[polarity]
    is_all_clear = polarity == "negative" and not number and finding.query.is_on_something
    if is_all_clear and finding.tally.total < FEWEST_FOR_AN_ALL_CLEAR:
        return f"Too few to judge: only {among}"
    if is_all_clear and (negative := finding.tally.negative):
        return f"{negative:,} of {among} {phrases.are(negative)} negative"
    if finding.tally.total == 1:
        return f"The only {among.removeprefix('1 ')} {one_does if number else one_does_not}"
    if not number:
        return f"None of the {among} {one_does}"
    return f"{number:,} of {among} {one_does if number == 1 else many_do}"


def _movement(change: Change, polarity: str, *, is_whole: bool) -> str:
    now = Share(change.now.of(polarity), change.now.total)
    before = Share(change.before.of(polarity), change.before.total)
    if not differs(now, before):
        return "about the same as"

    def worded(share: Share) -> str:
        if min(now.whole, before.whole) < FEWEST_FOR_A_PERCENTAGE:
            return f"{share.part} of {share.whole}"
        return f"{share.fraction:.0%}"

    way = "up" if now.fraction > before.fraction else "down"
    if is_whole:
        return f"{way} from {worded(before)}"
    return f"{way} to {worded(now)} from {worded(before)}"


def mood(finding: OnComments, earlier: str | None) -> str:
    """Says how the comments lean, how many raise a problem, and the score."""
    parts = [balance(finding.tally), share(finding, "negative", earlier), score(finding)]
    return " ".join(part for part in parts if part)


def balance(tally: Tally) -> str:
    """Says how many comments are positive on balance, and how many negative."""
    if not (tally.positive or tally.negative):
        return ""
    positive = f"{count(tally.positive)} {phrases.are(tally.positive)} positive"
    return f"On balance, {positive} and {tally.negative:,} negative."


def score(finding: OnComments) -> str:
    """Gives the score, if there are enough opinions for one."""
    tally, change = finding.tally, finding.overview.change
    if tally.score is None:
        return ""
    text = f"Score {tally.score:.1f} of 5"
    # A score for some of the sources would be a second score.
    if change and change.now == tally and (before := change.before.score) is not None:
        if differs(_praise(tally), _praise(change.before)) and abs(tally.score - before) >= 0.1:
            text += f", {'up' if tally.score > before else 'down'} from {before:.1f}"
        else:
            text += ", about the same"
    return f"{text} (0 is all complaints, 5 all praise)."


def _praise(tally: Tally) -> Share:
    return Share(tally.positive, tally.positive + tally.negative)
