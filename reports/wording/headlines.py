"""The first lines of an answer or a digest."""

from datetime import date

from domain.period import Period
from domain.query import Query
from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from lexicons.locales.names import called
from reports.findings.change.chance import Share, differs
from reports.findings.parts import Tally, Verdict
from reports.findings.quotes import shorten
from reports.findings.records import BaseFinding, OnComments
from reports.wording import counted, phrases
from reports.wording.document import Line, labelled, with_facts
from reports.wording.phrases import FEWEST_FOR_A_PERCENTAGE

# Translators: {claim} is a clause, such as "31 of 74 comments raise a problem". {earlier} is "the
# week before", or "in" and a period.
OF_ALL = {
    "same": N_("{claim}, about the same as {earlier}."),
    "up": N_("{claim}, up from {before} {earlier}."),
    "down": N_("{claim}, down from {before} {earlier}."),
}
LIKE_FOR_LIKE = {
    "same": N_("{claim}. Like for like, that is about the same as {earlier}."),
    "up": N_("{claim}. Like for like, that is up to {now} from {before} {earlier}."),
    "down": N_("{claim}. Like for like, that is down to {now} from {before} {earlier}."),
}
OF_SOME_SOURCES = {
    "same": N_("{claim}. In {sources} alone, it is about the same as {earlier}."),
    "up": N_("{claim}. In {sources} alone, it is up to {now} from {before} {earlier}."),
    "down": N_("{claim}. In {sources} alone, it is down to {now} from {before} {earlier}."),
}
VERDICTS = {
    "gone": N_("Gone quiet"),
    "worse": N_("Worse"),
    "better": N_("Better"),
    "steady": N_("No clear change"),
}


def title(heading: str, finding: BaseFinding, today: date) -> Line:
    """Words the first line: a heading, the course, the period and the sources."""
    query, facts = finding.query, [finding.course]
    if query.since and query.until and query.since > date.min:
        facts.append(phrases.period(Period(query.since, query.until), today))
    if isinstance(finding, OnComments) and finding.overview.sources:
        facts.append(", ".join(shorten(source, 40) for source in finding.overview.sources))
    elif query.source:
        facts.append(called(query.source))
    return with_facts(heading, *facts)


def verdict(found: Verdict | None, query: Query, today: date) -> list[Line]:
    """Says whether complaints have gone, grown or eased, if that is known."""
    if found is None:
        return []
    subject = called(query.subject.name) if query.subject else None
    words = _gone_quiet if found.claim == "gone" else _then_and_now
    return [labelled(_(VERDICTS[found.claim]), words(found, subject, today))]


def _gone_quiet(found: Verdict, subject: str | None, today: date) -> str:
    last = found.period_before.until
    message = N_("no complaint since {day}, in {comments} from the same sources.")
    if subject:
        message = N_(
            "no complaint about {subject} since {day}, in {comments} from the same sources."
        )
    day = phrases.period(Period(last, last), today)
    return _(message, subject=subject, day=day, comments=phrases.among_comments(found.among))


def _then_and_now(found: Verdict, subject: str | None, today: date) -> str:
    complaints = ngettext("{n} complaint", "{n} complaints", found.complaints)
    if subject:
        complaints = ngettext(
            "{n} complaint about {subject}",
            "{n} complaints about {subject}",
            found.complaints,
            subject=subject,
        )
    message = N_("{complaints} among {comments}, against {before} among {among} in {period}.")
    if found.sources:
        message = N_(
            "{complaints} among {comments} in {sources}, "
            "against {before} among {among} in {period}."
        )
    return _(
        message,
        complaints=complaints,
        comments=phrases.among_comments(found.among),
        sources=formats.all_of([shorten(source, 40) for source in found.sources]),
        before=found.complaints_before,
        among=found.among_before,
        period=phrases.period(found.period_before, today),
    )


def share(finding: OnComments, polarity: str, earlier: str | None) -> str:
    """Says how many comments raise a problem, or praise, and the change since `earlier`."""
    tally, change = finding.tally, finding.overview.change
    claim = counted.how_many(finding, polarity)
    if tally.of(polarity) and tally.total >= FEWEST_FOR_A_PERCENTAGE:
        claim = _("{claim}: {percentage}", claim=claim, percentage=phrases.percent(tally, polarity))
    if change is None or earlier is None:
        return f"{claim}."
    now = Share(change.now.of(polarity), change.now.total)
    before = Share(change.before.of(polarity), change.before.total)

    def worded(share: Share) -> str:
        if min(now.whole, before.whole) < FEWEST_FOR_A_PERCENTAGE:
            return phrases.part_of(str(share.part), str(share.whole))
        return formats.percentage(share.fraction)

    is_like_for_like = change.sources == finding.overview.sources
    ways = OF_ALL if change.now == tally else LIKE_FOR_LIKE if is_like_for_like else OF_SOME_SOURCES
    way = "same" if not differs(now, before) else "up" if now.fraction > before.fraction else "down"
    sources = formats.all_of(change.sources)
    return _(
        ways[way],
        claim=claim,
        now=worded(now),
        before=worded(before),
        earlier=earlier,
        sources=sources,
    )


def mood(finding: OnComments, earlier: str | None) -> str:
    """Says how the comments lean, how many raise a problem, and the score."""
    parts = [balance(finding.tally), share(finding, "negative", earlier), score(finding)]
    return " ".join(part for part in parts if part)


def balance(tally: Tally) -> str:
    """Says how many comments are positive on balance, and how many negative."""
    if not (tally.positive or tally.negative):
        return ""
    return ngettext(
        "On balance, {n} comment is positive and {negative} negative.",
        "On balance, {n} comments are positive and {negative} negative.",
        tally.positive,
        negative=tally.negative,
    )


def score(finding: OnComments) -> str:
    """Gives the score, if there are enough opinions for one."""
    tally, change = finding.tally, finding.overview.change
    if tally.score is None:
        return ""
    # A score for some of the sources would be a second score.
    before = change.before.score if change and change.now == tally else None
    if change is None or before is None:
        message = N_("Score {score} of 5 (0 is all complaints, 5 all praise).")
    elif not differs(_praise(tally), _praise(change.before)) or abs(tally.score - before) < 0.1:
        message = N_("Score {score} of 5, about the same (0 is all complaints, 5 all praise).")
    elif tally.score > before:
        message = N_("Score {score} of 5, up from {before} (0 is all complaints, 5 all praise).")
    else:
        message = N_("Score {score} of 5, down from {before} (0 is all complaints, 5 all praise).")
    return _(message, score=formats.tenths(tally.score), before=formats.tenths(before or 0))


def _praise(tally: Tally) -> Share:
    return Share(tally.positive, tally.positive + tally.negative)
