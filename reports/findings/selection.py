"""The comments and points that a question is about."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property

from domain.course import course_score
from domain.period import Period
from domain.query import Subject
from lexicons.stems import has_any
from reports.findings.records import Tally
from store.reading.course import CourseReader
from store.reading.records import Comment, Point, SurveyQuestion

# "Any other feedback?" is no question about feedback.
INVITATION = re.compile(r"(?i)\b(any|other|additional|further|general|your|or|and) feedback\b")


@dataclass
class Selection:
    comments: dict[int, Comment]
    points: list[Point]
    questions: dict[int, SurveyQuestion]
    # Sentences that name the subject, each with its comment.
    mentions: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, reader: CourseReader, period: Period) -> "Selection":
        comments = {comment.id: comment for comment in reader.comments(period)}
        return cls(comments, reader.points(period), reader.questions())

    def where(self, keep: Callable[[Comment], bool]) -> "Selection":
        return self._only({id: comment for id, comment in self.comments.items() if keep(comment)})

    def during(self, period: Period) -> "Selection":
        first, last = period.since.toordinal(), period.until.toordinal()
        return self._only({id: c for id, c in self.comments.items() if first <= c.day <= last})

    def _only(self, comments: dict[int, Comment]) -> "Selection":
        if len(comments) == len(self.comments):
            return self
        points = [point for point in self.points if point.comment_id in comments]
        mentions = {at: id for at, id in self.mentions.items() if id in comments}
        return Selection(comments, points, self.questions, mentions)

    def of_kind(self, kind: str) -> list[Point]:
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self) -> dict[str, list[Point]]:
        by_kind = defaultdict(list)
        for point in self.points:
            by_kind[point.kind].append(point)
        return by_kind

    @cached_property
    def tally(self) -> Tally:
        blame, praise = self.of_kind("negative"), self.of_kind("positive")
        negative, positive = ({point.comment_id for point in points} for points in (blame, praise))
        total = len(self.comments)
        neutral = total - len(negative | positive)
        score = course_score(len(praise), len(blame))
        return Tally(total, len(negative), neutral, len(positive), score)

    def stream(self, comment: Comment) -> str | None:
        """Only comments of one stream are compared over time: one source, or one question."""
        if comment.question_id:
            return f"survey {self.questions[comment.question_id].text}"
        return comment.source if comment.dated else None

    def sources(self) -> list[str]:
        """By the names that teachers know them by."""
        places = {(comment.source, comment.question_id) for comment in self.comments.values()}
        surveys = sorted({self.questions[asked].survey for _, asked in places if asked})
        posts = [
            name for at, name in (("forum", "forums"), ("chat", "chat")) if (at, None) in places
        ]
        return posts + (surveys if len(surveys) <= 2 else [f"{len(surveys)} surveys"])

    def weeks(self, period: Period) -> list[tuple[date, Tally]]:
        """Seven days at a time, back from the period's end, oldest first."""
        last = period.until.toordinal()
        weeks: dict[int, Selection] = defaultdict(lambda: Selection({}, [], self.questions))
        for comment in self.comments.values():
            if comment.dated:
                weeks[(last - comment.day) // 7].comments[comment.id] = comment
        for point in self.points:
            if (comment := self.comments[point.comment_id]).dated:
                weeks[(last - comment.day) // 7].points.append(point)
        oldest = min(max(weeks, default=-1), (period.days - 1) // 7)
        return [(date.fromordinal(last - 7 * n - 6), weeks[n].tally) for n in range(oldest, -1, -1)]


def about(
    subject: Subject, everything: Selection, reader: CourseReader, period: Period
) -> Selection:
    """A point's target says most about its subject, then its sentence, its question, its topic."""
    naming = reader.mentions(subject.terms, period) if subject.terms else {}
    rival = reader.mentions(subject.rivals, period) if subject.rivals else {}

    @cache
    def names(text: str | None) -> int:
        """1 for the subject, -1 for a rival."""
        return (has_any(text, subject.terms) or -has_any(text, subject.rivals)) if text else 0

    asks = {
        id: names(INVITATION.sub("", question.text))
        for id, question in everything.questions.items()
    }
    asked = {
        id: asks.get(comment.question_id or 0, 0) for id, comment in everything.comments.items()
    }
    # In "great lectures, brutal exam" the sentence's mention belongs to the first opinion alone.
    claimed = {point.sentence_id for point in everything.points if names(point.target) > 0}

    def matches(point: Point) -> bool:
        if named := names(point.target):
            return named > 0
        if point.sentence_id in naming:
            return not (point.target and point.sentence_id in claimed)
        if point.sentence_id in rival:
            return False
        question = asked[point.comment_id]
        return question > 0 or (question == 0 and point.topic in subject.topics)

    points = list(filter(matches, everything.points))
    wanted = {point.comment_id for point in points}.union(naming.values())
    comments = {id: c for id, c in everything.comments.items() if id in wanted or asked[id] > 0}
    mentions = {at: id for at, id in naming.items() if id in comments}
    return Selection(comments, points, everything.questions, mentions)
