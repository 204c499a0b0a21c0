"""The first lines of an answer or a digest."""

from datetime import date

from domain.period import Period
from reports.findings.quotes import shorten
from reports.findings.records import Change, Finding, Tally
from reports.findings.trends import differs
from reports.wording import phrases
from reports.wording.document import Line, led_by
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE, count


def title(heading: str, finding: Finding, today: date) -> Line:
    query, facts = finding.query, [finding.course]
    if query.since and query.until and query.since > date.min:
        facts.append(phrases.period(Period(query.since, query.until), today))
    if sources := finding.sources or ([query.source] if query.source else []):
        facts.append(", ".join(shorten(source, 40) for source in sources))
    return led_by(heading, " · ".join(["", *facts]))


def of_all(finding: Finding) -> str:
    subject = finding.query.subject
    return count(finding.tally.total) + (f" on {subject.name}" if subject else "")


def share(finding: Finding, polarity: str, earlier: str) -> str:
    tally, change = finding.tally, finding.change
    number, text = getattr(tally, polarity), _how_many(finding, polarity)
    if number and tally.total >= FEWEST_FOR_A_PERCENTAGE:
        text += f": {phrases.percent(tally, polarity)}%"
    if change is None:
        return f"{text}."
    is_whole = change.now == tally
    moved = _movement(change, polarity, is_whole=is_whole)
    if is_whole:
        return f"{text}, {moved} {earlier}."
    if change.sources == finding.sources:
        return f"{text}. Like for like, that is {moved} {earlier}."
    return f"{text}. In {' and '.join(change.sources)} alone, it is {moved} {earlier}."


def _how_many(finding: Finding, polarity: str) -> str:
    number, among = getattr(finding.tally, polarity), of_all(finding)
    if finding.tally.total == 1:
        return f"The only {among.removeprefix('1 ')} is {'' if number else 'not '}{polarity}"
    if not number:
        return f"None of the {among} is {polarity}"
    return f"{number:,} of {among} {phrases.are(number)} {polarity}"


def _movement(change: Change, polarity: str, *, is_whole: bool) -> str:
    now, before = ((getattr(t, polarity), t.total) for t in (change.now, change.before))
    if not differs(*now, *before):
        return "about the same as"
    is_small = min(now[1], before[1]) < FEWEST_FOR_A_PERCENTAGE
    to, start = (f"{n} of {of}" if is_small else f"{n / of:.0%}" for n, of in (now, before))
    way = "up" if now[0] / now[1] > before[0] / before[1] else "down"
    return f"{way} from {start}" if is_whole else f"{way} to {to} from {start}"


def mood(finding: Finding, earlier: str) -> str:
    return f"{share(finding, 'negative', earlier)} {score(finding)}".rstrip()


def score(finding: Finding) -> str:
    """With too few opinions for one, how many comments are positive."""
    tally, change = finding.tally, finding.change
    if tally.score is None:
        return f"{tally.positive:,} {phrases.are(tally.positive)} positive." * bool(tally.positive)
    text = f"Score {tally.score:.1f} of 5"
    # A score for some of the sources would be a second score.
    if change and change.now == tally and (before := change.before.score) is not None:
        if differs(*_praise(tally), *_praise(change.before)) and abs(tally.score - before) >= 0.1:
            text += f", {'up' if tally.score > before else 'down'} from {before:.1f}"
        else:
            text += ", about the same"
    return f"{text} (0 is all complaints, 5 all praise)."


def _praise(tally: Tally) -> tuple[int, int]:
    return tally.positive, tally.positive + tally.negative
