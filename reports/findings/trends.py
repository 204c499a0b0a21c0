"""Claims about change. Each compares like with like, and must be hard to explain by chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from domain.period import Period
from reports.findings.records import Change, Trend
from reports.findings.selection import Selection
from reports.findings.survey_runs import undivided
from store.reading.records import Comment, Point

LOOKBACK_DAYS = 84
# How many weeks count as recent, and each test's part of the false claims allowed.
RECENT_WEEKS = {2: 0.85, 1: 0.15}
LEAST_RISE = 2
FEWEST_TO_COMPARE = 10
FEWEST_STUDENTS_IN_A_TREND = 4
# Shared among the causes tested. Set so that under 5% of a steady course's digests make a claim.
FALSE_CLAIMS = 0.05
SPIKE_CHANCE = 1e-4
FEWEST_STUDENTS_IN_A_SPIKE = 5
# Chance alone goes further about one time in twenty.
STANDARD_ERRORS = 2


def change(history: Selection, period: Period, earlier: Period) -> Change | None:
    last = earlier.until.toordinal()
    if all(comment.day > last for comment in history.comments.values()):
        return None
    if (compared := like_for_like(undivided(history), period, earlier)) is None:
        return None
    now, before = compared
    return Change(now.tally, before.tally, earlier, now.sources())


def like_for_like(
    history: Selection, period: Period, earlier: Period
) -> tuple[Selection, Selection] | None:
    """Each period's comments from the streams that both have, if there are enough."""
    now, before = history.during(period), history.during(earlier)
    in_now, in_before = (set(map(history.stream, s.comments.values())) for s in (now, before))
    shared = (in_now & in_before) - {None}
    if in_now != shared or in_before != shared:
        now, before = (s.where(lambda c: history.stream(c) in shared) for s in (now, before))
    return (
        (now, before) if min(len(now.comments), len(before.comments)) >= FEWEST_TO_COMPARE else None
    )


def differs(now: int, of_now: int, before: int, of_before: int) -> bool:
    """Whether two shares are further apart than chance explains."""
    if not (of_now and of_before):
        return False
    both = (now + before) / (of_now + of_before)
    error = math.sqrt(both * (1 - both) * (1 / of_now + 1 / of_before))
    return abs(now / of_now - before / of_before) > STANDARD_ERRORS * error


def trends(everything: Selection, points: Iterable[Point], until: date) -> dict[int, Trend]:
    """The causes that more students raise in the last week or two than their past accounts for."""
    last, everything = until.toordinal(), undivided(everything)
    volume: dict[str, Counter[int]] = defaultdict(Counter)
    for comment in everything.comments.values():
        if 0 <= last - comment.day < LOOKBACK_DAYS and (stream := everything.stream(comment)):
            volume[stream][(last - comment.day) // 7] += 1

    # A student counts once a week, however often they post.
    voices: dict[int, dict[tuple[int, int], str | None]] = defaultdict(dict)
    for point in points:
        comment = everything.comments[point.comment_id]
        if point.cause_id and 0 <= last - comment.day < LOOKBACK_DAYS:
            week = (last - comment.day) // 7
            voices[point.cause_id][comment.person, week] = everything.stream(comment)
    tested = {id: said for id, said in voices.items() if len(said) >= FEWEST_STUDENTS_IN_A_TREND}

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
    """Of so many of a cause's voices falling in the recent weeks, if nothing had changed."""
    recent, observed, count, expected = set(), 0, 0, 0.0
    for stream in filter(None, volume.keys() & said.values()):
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
        observed, count, expected = (
            observed + len(now),
            count + len(own),
            expected + share * len(own),
        )
    has_doubled = observed * (count - expected) >= LEAST_RISE * (count - observed) * expected
    if len(recent) < FEWEST_STUDENTS_IN_A_TREND or not has_doubled:
        return 1.0
    return binomial_tail(observed, count, expected / count)


def spikes(history: Selection, today: date) -> list[int]:
    """Negative causes that many students raised today or yesterday, in posts read as they came."""
    first = today.toordinal() - 1
    posts = [c for c in history.comments.values() if c.dated and c.source != "survey"]
    opened: dict[str, int] = {}
    for post in posts:
        opened[post.source] = min(post.day, opened.get(post.source, post.day))
    # A source that has just been added has no past to compare with.
    compared = {post.id: post for post in posts if opened[post.source] <= first - 7}
    voices: dict[int, list[Comment]] = defaultdict(list)
    for point in history.of_kind("negative"):
        if point.cause_id and point.comment_id in compared:
            voices[point.cause_id].append(compared[point.comment_id])

    def is_spike(said: list[Comment]) -> bool:
        now = len({post.person for post in said if post.day >= first and post.live})
        before = len({(post.person, post.day) for post in said if post.day < first})
        share = 2 / (first + 2 - max(opened[post.source] for post in said))
        return (
            now >= FEWEST_STUDENTS_IN_A_SPIKE
            and binomial_tail(now, now + before, share) < SPIKE_CHANCE
        )

    return [cause_id for cause_id, said in voices.items() if is_spike(said)]


def binomial_tail(successes: int, trials: int, chance: float) -> float:
    """Of more successes than these, plus half that of exactly these."""
    if not 0 < chance < 1 or successes <= trials * chance:
        return 1.0

    def exactly(k: int) -> float:
        ways = math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1)
        return math.exp(ways + k * math.log(chance) + (trials - k) * math.log1p(-chance))

    return sum(map(exactly, range(successes, trials + 1))) - exactly(successes) / 2
