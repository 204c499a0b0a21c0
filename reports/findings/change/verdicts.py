"""Says whether complaints have gone, grown or eased, where like can be compared with like."""

from dataclasses import replace
from datetime import date

from domain.period import Period
from reports.findings.change import trends
from reports.findings.change.chance import Share, differs
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Verdict
from reports.findings.selection import Selection
from reports.findings.surveys.runs import undivided
from store.reading.records import Comment

QUIET_DAYS = 14
# At the earlier rate so many would have come since, and none comes one time in twenty.
FEWEST_MISSED = 3
FEWEST_STUDENTS = 3


def verdict(inquiry: Inquiry) -> Verdict | None:
    """Judges a subject's complaints as a share of all comments, so a busy month is no worse."""
    scope, on_subject, period = inquiry.scope, inquiry.history, inquiry.period
    # Only its comments are counted, and sorting its points by day would take longer than the rest.
    scope = undivided(Selection(scope.comments, [], scope.questions))
    blamed = on_subject.comments_making(["negative"])
    complaints = [on_subject.comments[id] for id in blamed]
    if not complaints:
        return None
    return _gone(scope, complaints, period) or _moved(scope, blamed, period, inquiry.earlier)


def _gone(scope: Selection, complaints: list[Comment], period: Period) -> Verdict | None:
    """Silence counts only where the complaints were made: a closed survey says nothing more."""
    first, last = min(c.day for c in complaints), max(c.day for c in complaints)
    if period.until.toordinal() - last < QUIET_DAYS:
        return None
    streams = {scope.stream(complaint) for complaint in complaints} - {None}
    days = [c.day for c in scope.comments.values() if scope.stream(c) in streams]
    since = sum(day > last for day in days)
    before = len(days) - since
    heard = [c for c in complaints if scope.stream(c) in streams]
    if len({c.person for c in heard}) < FEWEST_STUDENTS or max(days) - last < QUIET_DAYS:
        return None
    if since * len(heard) < FEWEST_MISSED * before:
        return None
    raised = Period(date.fromordinal(first), date.fromordinal(last))
    return Verdict(
        "gone",
        complaints=0,
        among=since,
        complaints_before=len(heard),
        among_before=before,
        period_before=raised,
        sources=[],
    )


def _moved(scope: Selection, blamed: set[int], period: Period, earlier: Period) -> Verdict | None:
    if (compared := trends.like_for_like(scope, period, earlier)) is None:
        return None
    said = [c for c in compared.now.comments.values() if c.id in blamed]
    said_before = [c for c in compared.before.comments.values() if c.id in blamed]
    if not (said or said_before):
        return None
    now = Share(len(said), len(compared.now.comments))
    before = Share(len(said_before), len(compared.before.comments))
    is_worse = now.fraction > before.fraction
    # One student who posts ten times is no change.
    students = len({c.person for c in (said if is_worse else said_before)})
    leaves_some_out = now.whole < len(scope.during(period).comments)
    found = Verdict(
        claim="worse" if is_worse else "better",
        complaints=now.part,
        among=now.whole,
        complaints_before=before.part,
        among_before=before.whole,
        period_before=earlier,
        sources=compared.now.sources() if leaves_some_out else [],
    )
    if not differs(now, before) or students < FEWEST_STUDENTS:
        return replace(found, claim="steady")
    return found
