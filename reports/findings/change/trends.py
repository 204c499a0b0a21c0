"""Claims about change. Each compares like with like, and must be hard to explain by chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from domain.period import Period
from reports.findings.change.chance import binomial_tail
from reports.findings.parts import Change, Trend
from reports.findings.selection import Selection
from reports.findings.surveys.runs import undivided
from store.reading.records import Point

LOOKBACK_DAYS = 84
# How many weeks count as recent, and each test's part of the false claims allowed.
RECENT_WEEKS = {2: 0.85, 1: 0.15}
LEAST_RISE = 2
FEWEST_TO_COMPARE = 10
FEWEST_STUDENTS_IN_A_TREND = 4
# Shared among the causes tested. Set so that under 5% of a steady course's digests make a claim.
FALSE_CLAIMS = 0.05


@dataclass(frozen=True)
class LikeForLike:
    """Two periods' comments, from only the streams that both have."""

    now: Selection
    before: Selection


def change(history: Selection, period: Period, earlier: Period) -> Change | None:
    """Tallies a period beside an earlier one, where they can be compared."""
    last = earlier.until.toordinal()
    if all(occasion.day > last for occasion in history.volumes):
        return None
    if (compared := like_for_like(undivided(history), period, earlier)) is None:
        return None
    return Change(compared.now.tally, compared.before.tally, earlier, compared.now.sources())


def like_for_like(history: Selection, period: Period, earlier: Period) -> LikeForLike | None:
    """Keeps each period's comments from the streams that both have, if there are enough."""
    now, before = history.during(period), history.during(earlier)
    in_now = {history.stream(occasion) for occasion in now.volumes}
    in_before = {history.stream(occasion) for occasion in before.volumes}
    shared = (in_now & in_before) - {None}
    if in_now != shared or in_before != shared:
        now = now.where(lambda comment: history.stream(comment) in shared)
        before = before.where(lambda comment: history.stream(comment) in shared)
    if min(len(now.comments), len(before.comments)) < FEWEST_TO_COMPARE:
        return None
    return LikeForLike(now, before)


def trends(everything: Selection, points: Iterable[Point], until: date) -> dict[int, Trend]:
    """Finds the causes that more students have lately raised than their past accounts for."""
    last, everything = until.toordinal(), undivided(everything)
    volume: dict[str, Counter[int]] = defaultdict(Counter)
    for occasion, number in everything.volumes.items():
        if 0 <= last - occasion.day < LOOKBACK_DAYS and (stream := everything.stream(occasion)):
            volume[stream][(last - occasion.day) // 7] += number

    # A student counts once a week, however often they post.
    raised: dict[int, dict[tuple[int, int], str | None]] = defaultdict(dict)
    for point in points:
        comment = everything.comments[point.comment_id]
        if point.cause_id and 0 <= last - comment.day < LOOKBACK_DAYS:
            week = (last - comment.day) // 7
            raised[point.cause_id][comment.person, week] = everything.stream(comment)
    tested = {id: said for id, said in raised.items() if len(said) >= FEWEST_STUDENTS_IN_A_TREND}

    found = {}
    for cause_id, said in tested.items():
        chance, weeks = min(
            (_chance(said, volume, n) / part, n) for n, part in RECENT_WEEKS.items()
        )
        if chance < FALSE_CLAIMS / max(len(tested), 5):
            is_new = all(week < max(RECENT_WEEKS) for _, week in said)
            since = date.fromordinal(last - 7 * weeks + 1)
            found[cause_id] = Trend("new" if is_new else "rising", since)
    return found


def _chance(
    said: dict[tuple[int, int], str | None], volume: dict[str, Counter[int]], weeks: int
) -> float:
    """Returns the chance that so much of a cause falls in the recent weeks, if nothing changed."""
    recent, observed, count, expected = set(), 0, 0, 0.0
    for stream in volume.keys() & {stream for stream in said.values() if stream}:
        comments = volume[stream]
        own = [(person, w) for (person, w), at in said.items() if at == stream and w in comments]
        now = [person for person, week in own if week < weeks]
        in_recent = sum(comments[week] for week in range(weeks))
        if not 0 < in_recent < comments.total():
            continue
        share = in_recent / comments.total()
        if not stream.startswith("survey"):  # more posts on a cause are not fewer on the rest
            others = (in_recent - len(now)) / max(1, comments.total() - len(own))
            share = max(weeks / (max(comments) + 1), min(share, others))
        recent.update(now)
        observed += len(now)
        count += len(own)
        expected += share * len(own)
    has_doubled = observed * (count - expected) >= LEAST_RISE * (count - observed) * expected
    if len(recent) < FEWEST_STUDENTS_IN_A_TREND or not has_doubled:
        return 1.0
    return binomial_tail(observed, count, expected / count)
