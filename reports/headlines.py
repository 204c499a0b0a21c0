"""The first lines of an answer or a digest."""

from datetime import date

from reports import phrases
from reports.document import Line, led_by
from reports.findings import Finding
from reports.phrases import count
from reports.quotes import shorten
from store.reading import Period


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
    number = getattr(finding.tally, polarity)
    compared = phrases.compared_share(finding, polarity, earlier)
    return f"{number:,} of {of_all(finding)} {phrases.are(number)} {polarity}{compared}"


def mood(finding: Finding, earlier: str) -> str:
    tally, change = finding.tally, finding.change
    text = share(finding, "negative", earlier)
    text += f" {tally.positive:,} {phrases.are(tally.positive)} positive."
    if tally.score is not None:
        text += f" Score {tally.score:.1f} of 5"
        if change and change.now.score and change.before.score:
            now, before = round(change.now.score, 1), round(change.before.score, 1)
            like = "," if change.now.total == tally.total else f"; like for like {now},"
            text += f"{like} {phrases.versus(now, before).replace(' as', '')}"
        text += "."
    return text
