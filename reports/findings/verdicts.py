"""Says whether complaints have gone, grown or eased, where like can be compared with like."""

from datetime import date

from domain.period import Period
from reports.findings import trends
from reports.findings.inquiry import Inquiry
from reports.findings.records import Verdict
from reports.findings.selection import Selection
from reports.findings.survey_runs import undivided
from store.reading.records import Comment

QUIET_DAYS = 14
# At the earlier rate so many would have come since, and none comes one time in twenty.
FEWEST_MISSED = 3
FEWEST_STUDENTS = 3


def verdict(inquiry: Inquiry) -> Verdict | None:
    """Among the comments on every subject, so that a busy month is not a worse one."""
    scope, on_subject, period = inquiry.scope, inquiry.history, inquiry.period
    # Only its comments are counted, and sorting its points by day would take longer than the rest.
    scope = undivided(Selection(scope.comments, [], scope.questions))
    blamed = {point.comment_id for point in on_subject.of_kind("negative")}
    complaints = [on_subject.comments[id] for id in blamed]
    if not complaints:
        return None
    return _gone(scope, complaints, period) or _moved(scope, blamed, period, inquiry.earlier)


def _gone(scope: Selection, complaints: list[Comment], period: Period) -> Verdict | None:
    """Silence counts only where the complaints were made: a closed survey says nothing more."""
    first, last = min(c.day for c in complaints), max(c.day for c in complaints)
    if period.until.toordinal() - last < QUIET_DAYS:
        return None
    streams = set(map(scope.stream, complaints)) - {None}
    days = [c.day for c in scope.comments.values() if scope.stream(c) in streams]
    since = sum(day > last for day in days)
    before = len(days) - since
    heard = [c for c in complaints if scope.stream(c) in streams]
    if len({c.person for c in heard}) < FEWEST_STUDENTS or max(days) - last < QUIET_DAYS:
        return None
    if since * len(heard) < FEWEST_MISSED * before:
        return None
    raised = Period(date.fromordinal(first), date.fromordinal(last))
    return Verdict("gone", 0, since, len(heard), before, raised, [])


def _moved(scope: Selection, blamed: set[int], period: Period, earlier: Period) -> Verdict | None:
    if (compared := trends.like_for_like(scope, period, earlier)) is None:
        return None
    now, before = compared
    among, among_before = len(now.comments), len(before.comments)
    said, said_before = (
        [s.comments[id] for id in blamed & s.comments.keys()] for s in (now, before)
    )
    if not (said or said_before):
        return None
    counts = len(said), among, len(said_before), among_before
    is_worse = len(said) * among_before > len(said_before) * among
    # One student who posts ten times is no change.
    students = len({c.person for c in (said if is_worse else said_before)})
    sources = now.sources() if among < len(scope.during(period).comments) else []
    if not trends.differs(*counts) or students < FEWEST_STUDENTS:
        return Verdict("steady", *counts, earlier, sources)
    return Verdict("worse" if is_worse else "better", *counts, earlier, sources)
