"""One course, read once for all that a page shows of it."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from domain.labels import LISTED_AS
from domain.period import ALL_TIME, Period
from lexicons.locales.messages import _
from reports.findings.answer import latest_inquiry
from reports.findings.causes.actions import with_actions
from reports.findings.causes.names import name as cause_name
from reports.findings.causes.ranking import section
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Overview
from reports.findings.reviews.cohorts import surveys_of
from reports.findings.reviews.comparison import comparisons
from reports.findings.reviews.records import Comparison
from reports.findings.selection import Selection
from reports.render.html.views.vocabulary import Vocabulary, vocabulary_of
from store.reading.course import CourseReader

FEWEST_DAYS_CHARTED = 8
CAUSES_OFFERED = 80


@dataclass
class ShownCourse:
    """Each part is read when a view first needs it. Use it inside one snapshot."""

    reader: CourseReader
    today: date

    @property
    def name(self) -> str:
        return self.reader.course.name

    @cached_property
    def span(self) -> Period:
        """The days from the first comment to the latest."""
        reader = self.reader
        latest = reader.latest_day() or self.today
        return Period(reader.first_day() or latest, latest)

    @cached_property
    def latest(self) -> Inquiry:
        """The weeks that `ask` answers from when no period is named."""
        return latest_inquiry(self.reader, self.today)

    @cached_property
    def whole(self) -> Inquiry:
        return replace(self.latest, period=self.span)

    @property
    def everything(self) -> Selection:
        return self.latest.everything

    @property
    def has_earlier_weeks(self) -> bool:
        return self.span.since < self.latest.period.since

    @cached_property
    def has_one_survey(self) -> bool:
        return len({question.survey for question in self.reader.questions().values()}) == 1

    def inquiry(self, *, whole: bool) -> Inquiry:
        """Gives the whole course, or its latest weeks."""
        return self.whole if whole else self.latest

    def cause(self, cause_id: int) -> Cause:
        """Gives a cause over the whole course. Raises `KeyError` if none of it may be shown."""
        everything = self.everything
        points = [point for point in everything.points if point.cause_id == cause_id]
        found = section("any", points, everything, self.reader, limit=None, quotes=1).causes
        if not found:
            raise KeyError(cause_id)
        return with_actions(found, self.reader.notes(), everything, self.span.until)[0]

    def kind_of(self, cause_id: int) -> str:
        """Gives the kind of section that lists a cause."""
        point = next(point for point in self.everything.points if point.cause_id == cause_id)
        return LISTED_AS[point.side or point.kind]

    def top_causes(self, among: Selection, kind: str, most: int) -> list[Cause]:
        """Lists the largest causes of one kind that several of some comments raise."""
        found = section(kind, among.explaining(kind), among, self.reader, limit=most, quotes=1)
        return [cause for cause in found.causes if cause.count > 1][:most]

    def cause_names(self, kind: str, also: int | None = None) -> dict[int, str]:
        """Names the course's largest causes of one kind, and one more, in alphabetical order."""
        sizes = Counter(point.cause_id for point in self.everything.explaining(kind))
        largest = [id for id, _ in sizes.most_common(CAUSES_OFFERED)]
        wordings = {id: self.reader.wordings(id) for id in {*largest, also} if id}
        names = {
            id: named
            for id, worded in wordings.items()
            if worded.wordings and (named := cause_name(worded, is_question=kind == "question"))
        }
        return dict(sorted(names.items(), key=lambda entry: entry[1].lower()))

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return comparisons(self.reader)

    def largest_quotable(self, cause_ids: list[int]) -> int | None:
        """Picks the one of some causes that a link opens, if any of them can be opened."""
        sizes = self._quotable_sizes
        return max(sizes.keys() & cause_ids, key=lambda id: (sizes[id], id), default=None)

    @cached_property
    def _quotable_sizes(self) -> Counter[int]:
        comments, points = self.everything.comments, self.everything.points
        return Counter(p.cause_id for p in points if p.cause_id and comments[p.comment_id].quotable)

    @cached_property
    def unread(self) -> Overview:
        """Counts the comments of the whole course that are set aside for their language."""
        return Overview(other_languages=self.reader.in_other_languages(ALL_TIME))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(tuple(self.reader.sentences(ALL_TIME)))

    @cached_property
    def views(self) -> dict[str, str]:
        """The title of each view that has something to show."""
        has_comments = self.reader.first_day() is not None
        has_a_past = self.span.days > FEWEST_DAYS_CHARTED
        has_a_rival = self.reader.earlier_run() or len(surveys_of(self.reader)) > 1
        views = {
            "overview": (_("Overview"), True),
            "causes": (_("Causes"), has_comments),
            "topics": (_("Topics"), has_comments),
            "surveys": (_("Surveys"), bool(self.reader.questions())),
            "weeks": (_("Over time"), has_comments and has_a_past),
            "changes": (_("Changes"), bool(has_a_rival)),
            "words": (_("Words"), has_comments),
            "comments": (_("Comments"), has_comments),
        }
        return {view: title for view, (title, is_shown) in views.items() if is_shown}
