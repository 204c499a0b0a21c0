"""A programme, as its leads may see it: catalogue names, counts and closed questions."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from domain.labels import Side
from domain.period import ALL_TIME
from domain.programme import Programme
from domain.query import Query
from lexicons.catalogue import catalogue
from reports.findings.reviews.cohorts import Sample, surveys_of, two_runs
from reports.findings.reviews.comparison import movements, rank
from reports.findings.reviews.matching import matches
from reports.findings.reviews.rating_changes import rating_changes
from reports.findings.reviews.records import CauseChange, RatingChange
from reports.findings.reviews.regrouping import Points
from store.courses import courses
from store.database import Store
from store.reading.course import CourseReader
from store.reading.records import Rating

# A cause comes up in a course where it is among so many at the top, and has so many students.
TOP_CAUSES, FEWEST_RAISING = 10, 2


@dataclass(frozen=True)
class CourseOutline:
    """One course of a programme. Its causes are catalogue names, each with its students."""

    name: str
    comments: int
    problems: dict[str, int]
    # The earlier run, where the two can be compared, and the changes that are beyond chance.
    compared_with: str | None
    changes: list[CauseChange]
    # These are read only where the course is asked about by itself.
    praise: dict[str, int] = field(default_factory=dict)
    ratings: list[Rating] = field(default_factory=list)
    rating_changes: list[RatingChange] = field(default_factory=list)


@dataclass(frozen=True)
class Recurring:
    """A problem that comes up in several courses, which are in alphabetical order."""

    name: str
    students: int
    courses: list[str]


@dataclass(frozen=True)
class ProgrammeFinding:
    """What recurs across a programme, and its courses in alphabetical order."""

    name: str
    recurring: list[Recurring]
    courses: list[CourseOutline]
    is_one_course: bool = False


def courses_in(store: Store, programme: Programme) -> list[str]:
    """Names a programme's stored courses, without the runs that another of them follows."""
    held = [course for course in courses(store) if programme.holds(course.name)]
    followed = {c.follows.lower() for c in held if c.follows and c.follows != c.name}
    return [course.name for course in held if course.name.lower() not in followed]


def across(store: Store, programme: Programme) -> ProgrammeFinding:
    """Outlines each of a programme's courses, and finds the problems that recur."""
    outlines = [_outline(CourseReader(store, name)) for name in courses_in(store, programme)]
    raised = defaultdict[str, dict[str, int]](dict)
    for outline in outlines:
        for name, number in outline.problems.items():
            raised[name][outline.name] = number
    recurring = [
        Recurring(name, sum(numbers.values()), list(numbers))
        for name, numbers in raised.items()
        if len(numbers) > 1
    ]
    recurring.sort(key=lambda cause: (-len(cause.courses), -cause.students, cause.name))
    return ProgrammeFinding(programme.name, recurring, outlines)


def one_course(store: Store, programme: Programme, course: str) -> ProgrammeFinding:
    """Outlines one of a programme's courses, with its praise and its closed questions."""
    outline = _outline(CourseReader(store, course), in_full=True)
    return ProgrammeFinding(programme.name, [], [outline], is_one_course=True)


def _outline(reader: CourseReader, *, in_full: bool = False) -> CourseOutline:
    samples = [Sample.of(reader, [])]
    if surveys := surveys_of(reader):
        samples.append(Sample.of(reader, surveys))
    runs = two_runs(reader, Query("changes"))
    is_compared = runs and all(sample.has_writing for sample in runs)
    return CourseOutline(
        name=reader.course.name,
        comments=sum(reader.figures.turnout(sample.pool).comments for sample in samples),
        problems=_top(samples, "problem"),
        compared_with=runs[0].reader.course.name if runs and is_compared else None,
        changes=_changes(*runs) if runs and is_compared else [],
        praise=_top(samples, "praise") if in_full else {},
        ratings=reader.ratings(ALL_TIME) if in_full else [],
        rating_changes=rating_changes(*runs) if runs and in_full else [],
    )


def _top(samples: list[Sample], side: Side) -> dict[str, int]:
    """Counts students by statement. Posters and respondents are counted apart, and added."""
    counts: Counter[str] = Counter()
    for sample in samples:
        for match in matches(None, sample, side):
            if match.statement:
                counts[catalogue()[match.statement].title] += match.now.students(sample)
    largest = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))[:TOP_CAUSES]
    return {name: number for name, number in largest if number >= FEWEST_RAISING}


def _changes(before: Sample, now: Sample) -> list[CauseChange]:
    stated = [match for match in matches(before, now, "problem") if match.statement]
    changes = [
        CauseChange(
            catalogue()[str(m.match.statement)].title, "problem", m.before, m.now, m.claim, []
        )
        for m in movements(stated, Points(before, "problem"), Points(now, "problem"), {})
        if m.claim != "same"
    ]
    return sorted(changes, key=rank)
