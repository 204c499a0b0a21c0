"""Tallies by topic and by area. Each is the figure that `ask` gives for that name."""

from collections.abc import Iterable

from domain.labels import AREAS, TOPICS
from domain.period import ALL_TIME, Period
from lexicons.subjects import subject
from reports.findings.parts import Tally
from reports.findings.selection import Selection, about
from store.reading.course import CourseReader

# In a question, "facilities" is the area, and the topic of that name is called "campus".
TOPIC_NAMES = tuple("campus" if topic in AREAS else topic for topic in TOPICS)


def by_name(names: Iterable[str], among: Selection, reader: CourseReader) -> dict[str, Tally]:
    """Tallies the comments on each subject that has any, the largest first."""
    tallies = {name: about(subject(name), among, reader, ALL_TIME).tally for name in names}
    ranked = sorted(tallies, key=lambda name: (-tallies[name].total, name))
    return {name: tallies[name] for name in ranked if tallies[name].total}


def longest_bar(tallies: Iterable[Tally]) -> int:
    """Returns the largest count of problems or of praise."""
    return max((max(tally.of("negative"), tally.of("positive")) for tally in tallies), default=0)


def emotions(reader: CourseReader, period: Period) -> list[tuple[str, int]]:
    """Lists the emotions that enough students show, the commonest first."""
    return sorted(reader.emotions(period).items(), key=lambda entry: (-entry[1], entry[0]))
