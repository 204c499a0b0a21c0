"""Tallies by topic, by area and by week."""

from collections import Counter, defaultdict
from collections.abc import Callable

from domain.labels import AREA_OF_TOPIC, POLARITIES
from domain.period import Period
from reports.findings.parts import Tally, Week
from reports.findings.selection import Selection
from reports.findings.surveys.runs import undivided
from store.reading.records import Point

SERIES_SHOWN = 4
WEEKS_SHOWN = 20
STREAM_NAMES = {"forum": "Forums", "chat": "Chat"}


def by_topic(everything: Selection) -> dict[str, Tally]:
    """Tallies the comments with an opinion on each topic."""
    return _tallies(everything, lambda topic: topic)


def by_area(everything: Selection) -> dict[str, Tally]:
    """Tallies the comments with an opinion in each area."""
    return _tallies(everything, lambda topic: AREA_OF_TOPIC[topic])


def _tallies(everything: Selection, group_of: Callable[[str], str]) -> dict[str, Tally]:
    """Tallies the comments with an opinion in each group, the largest group first."""
    groups: dict[str, list[Point]] = defaultdict(list)
    for point in everything.points:
        if point.topic and point.kind in POLARITIES:
            groups[group_of(point.topic)].append(point)
    tallies = {}
    for name, points in groups.items():
        comments = {point.comment_id: everything.comments[point.comment_id] for point in points}
        tallies[name] = Selection(comments, points, everything.questions).tally
    return dict(sorted(tallies.items(), key=lambda entry: (-entry[1].total, entry[0])))


def weekly(everything: Selection, period: Period) -> dict[str, list[Week]]:
    """Tallies the busiest lasting streams by week. Each stands alone, so a survey is no spike."""
    everything = undivided(everything)
    sizes: Counter[str] = Counter()
    weeks_held = defaultdict(set)
    for comment in everything.comments.values():
        if stream := everything.stream(comment):
            sizes[stream] += 1
            weeks_held[stream].add((period.until.toordinal() - comment.day) // 7)
    lasting = [stream for stream, held in weeks_held.items() if max(held) - min(held) > 1]
    lasting.sort(key=lambda stream: (-sizes[stream], stream))

    def latest_weeks(stream: str) -> list[Week]:
        weeks = everything.where(lambda comment: everything.stream(comment) == stream).weeks(period)
        return weeks[: len(weeks) - min(weeks_held[stream])][-WEEKS_SHOWN:]

    return {
        STREAM_NAMES.get(stream, stream.replace(" ", ": ", 1)): latest_weeks(stream)
        for stream in lasting[:SERIES_SHOWN]
    }
