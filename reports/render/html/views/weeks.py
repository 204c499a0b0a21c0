"""A course over time: week by week, and beside the run before it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from domain.period import ALL_TIME, Period
from lexicons.locales.messages import N_, _
from reports.findings.parts import Tally, Week
from reports.findings.selection import Selection
from reports.findings.surveys.runs import undivided
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.topics import TOPIC_NAMES, by_name
from store.reading.records import Comment

SERIES_SHOWN = 4
WEEKS_SHOWN = 20
SOURCE_NAMES = {"forum": N_("Forums"), "chat": N_("Chat"), "survey": N_("Surveys")}


@dataclass(frozen=True)
class Series:
    """The weeks of one source, or of one repeated question. `stream` is its filter's value."""

    title: str
    stream: str
    weeks: list[Week]

    def most(self, polarity: str) -> int:
        """Returns the highest week's count of problems, or of praise."""
        return max(week.tally.of(polarity) for week in self.weeks)


@dataclass(frozen=True)
class RunFigures:
    """A run's figures alone, since its students' words are for its own staff."""

    course: str
    tally: Tally
    topics: dict[str, Tally]


def weekly(everything: Selection, period: Period) -> list[Series]:
    """Tallies the busiest lasting streams by week. Each stands alone, so a survey is no spike."""
    everything = undivided(everything)
    streams: dict[str | None, list[Comment]] = defaultdict(list)
    for comment in everything.comments.values():
        streams[everything.stream(comment)].append(comment)
    streams.pop(None, None)

    series: list[Series] = []
    for stream, _size in Counter({name: len(held) for name, held in streams.items()}).most_common():
        comments = streams[stream]
        ago = {(period.until.toordinal() - comment.day) // 7 for comment in comments}
        if max(ago) - min(ago) > 1 and len(series) < SERIES_SHOWN:
            weeks = _only(everything, set(comments)).weeks(period)
            value = str(comments[0].question_id or stream)
            shown = weeks[: len(weeks) - min(ago)][-WEEKS_SHOWN:]
            series.append(Series(stream_title(str(stream)), value, shown))
    return series


def _only(everything: Selection, kept: set[Comment]) -> Selection:
    return everything.where(lambda comment: comment in kept)


def stream_title(stream: str) -> str:
    if stream in SOURCE_NAMES:
        return _(SOURCE_NAMES[stream])
    return _("Survey: {question}", question=stream.removeprefix("survey "))


def runs(course: ShownCourse) -> list[RunFigures]:
    """Gives the earlier run's figures and then this one's, or nothing if it follows none."""
    if (earlier := course.reader.earlier_run()) is None:
        return []
    both = ((earlier, Selection.read(earlier, ALL_TIME)), (course.reader, course.everything))
    return [
        RunFigures(reader.course.name, everything.tally, by_name(TOPIC_NAMES, everything, reader))
        for reader, everything in both
    ]
