"""The comments and points that a question is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from domain.course import course_score
from domain.period import Period
from domain.query import Subject
from lexicons.locales.messages import _, ngettext
from lexicons.stems import content_stems, having_any
from reports.findings.meaning.bearing import Bearing, on_subject
from reports.findings.parts import Tally, Week
from store.reading.course import CourseReader
from store.reading.records import Comment, Point, SurveyQuestion

# "Any other feedback?" is no question about feedback.
INVITATION = re.compile(r"(?i)\b(any|other|additional|further|general|your|or|and) feedback\b")


class Occasion(NamedTuple):
    """Where and when a comment was written."""

    source: str
    question_id: int | None
    dated: bool
    day: int


@dataclass
class Selection:
    """Some of a course's comments, by id, with the points that they make."""

    comments: dict[int, Comment]
    points: list[Point]
    questions: dict[int, SurveyQuestion]
    # Sentences that name the subject, each with its comment.
    mentions: dict[int, int] = field(default_factory=dict)
    # Where one point is asked about, how plainly each of `points` makes it.
    margins: dict[int, float] = field(default_factory=dict)
    _by_period: dict[Period, "Selection"] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def read(cls, reader: CourseReader, period: Period) -> "Selection":
        """Reads every comment of a period."""
        comments = {comment.id: comment for comment in reader.comments(period)}
        return cls(comments, reader.points(period), reader.questions())

    def where(self, keep: Callable[[Comment], bool]) -> "Selection":
        """Keeps the comments that pass a test."""
        return self._only({id: comment for id, comment in self.comments.items() if keep(comment)})

    def during(self, period: Period) -> "Selection":
        """Keeps the comments of a period."""
        if period not in self._by_period:
            first, last = period.since.toordinal(), period.until.toordinal()
            kept = {id: c for id, c in self.comments.items() if first <= c.day <= last}
            if len(kept) == len(self.comments):
                return self
            self._by_period[period] = self._only(kept)
        return self._by_period[period]

    def _only(self, comments: dict[int, Comment]) -> "Selection":
        if len(comments) == len(self.comments):
            return self
        points = [point for point in self.points if point.comment_id in comments]
        mentions = {at: id for at, id in self.mentions.items() if id in comments}
        return Selection(comments, points, self.questions, mentions, self.margins)

    def of_kind(self, kind: str) -> list[Point]:
        """Returns the points of one kind: a polarity, `suggestion` or `question`."""
        return self._by_kind[kind]

    def explaining(self, kind: str) -> list[Point]:
        """Returns the points that a section of this kind lists: for `negative`, the problems."""
        return self.problems if kind == "negative" else self.of_kind(kind)

    def comments_making(self, kinds: Iterable[str]) -> set[int]:
        """Returns the ids of the comments that sections of these kinds count."""
        return {point.comment_id for kind in kinds for point in self.explaining(kind)}

    def span(self) -> Period:
        """Returns the period from the first comment to the last. There must be one."""
        days = [occasion.day for occasion in self.volumes]
        return Period(date.fromordinal(min(days)), date.fromordinal(max(days)))

    @cached_property
    def volumes(self) -> dict[Occasion, int]:
        """How many comments each occasion has. There are far fewer of these to go through."""
        counts = Counter(map(attrgetter(*Occasion._fields), self.comments.values()))
        return {Occasion(*fields): count for fields, count in counts.items()}

    @cached_property
    def _by_kind(self) -> dict[str, list[Point]]:
        by_kind = defaultdict(list)
        for point in self.points:
            by_kind[point.kind].append(point)
        return by_kind

    @cached_property
    def targets(self) -> set[str]:
        """What its opinions are about, in the students' words."""
        return {point.target for point in self.points if point.target}

    @cached_property
    def problems(self) -> list[Point]:
        """The complaints that give a reason, and the requests."""
        return [point for point in self.points if point.side == "problem"]

    @cached_property
    def balances(self) -> Counter[int]:
        """Each comment's positive opinions, less its negative ones."""
        balances = Counter(point.comment_id for point in self.of_kind("positive"))
        balances.subtract(Counter(point.comment_id for point in self.of_kind("negative")))
        return balances

    @cached_property
    def unexplained(self) -> set[int]:
        """The ids of the comments that are negative on balance and name no problem."""
        negative = {id for id, balance in self.balances.items() if balance < 0}
        return negative - self.comments_making(["negative"])

    @cached_property
    def tally(self) -> Tally:
        """The comments, counted by what they do and by their balance."""
        negative = sum(balance < 0 for balance in self.balances.values())
        positive = sum(balance > 0 for balance in self.balances.values())
        return Tally(
            total=len(self.comments),
            problems=len(self.comments_making(["negative"])),
            praised=len(self.comments_making(["positive"])),
            negative=negative,
            neutral=len(self.comments) - negative - positive,
            positive=positive,
            score=course_score(len(self.of_kind("positive")), len(self.of_kind("negative"))),
        )

    def stream(self, comment: Comment | Occasion) -> str | None:
        """Names a comment's source or survey question. Time is compared only within one."""
        if comment.question_id:
            return f"survey {self.questions[comment.question_id].text}"
        return comment.source if comment.dated else None

    def sources(self) -> list[str]:
        """Lists where the comments are from, by the names that teachers know."""
        places = {(occasion.source, occasion.question_id) for occasion in self.volumes}
        surveys = sorted({self.questions[asked].survey for _, asked in places if asked})
        posts = [
            name
            for at, name in (("forum", _("forums")), ("chat", _("chat")))
            if (at, None) in places
        ]
        if len(surveys) > 2:
            return [*posts, ngettext("{n} survey", "{n} surveys", len(surveys))]
        return posts + surveys

    def weeks(self, period: Period) -> list[Week]:
        """Tallies seven days at a time, back from the period's end. The oldest comes first."""
        last = period.until.toordinal()
        weeks: dict[int, Selection] = defaultdict(lambda: Selection({}, [], self.questions))
        for comment in self.comments.values():
            if comment.dated:
                weeks[(last - comment.day) // 7].comments[comment.id] = comment
        for point in self.points:
            if (comment := self.comments[point.comment_id]).dated:
                weeks[(last - comment.day) // 7].points.append(point)
        oldest = min(max(weeks, default=-1), (period.days - 1) // 7)
        return [
            Week(date.fromordinal(last - 7 * ago - 6), weeks[ago].tally)
            for ago in range(oldest, -1, -1)
        ]


def about(
    subject: Subject, everything: Selection, reader: CourseReader, period: Period
) -> Selection:
    """Keeps what is on a subject.

    A point's target says most about that, then its sentence, its survey question and its topic.
    """
    naming = reader.mentions(subject.terms, period) if subject.terms else {}
    meant = on_subject(subject.meanings, everything.points, reader, period)
    naming |= meant.sentences
    rival = reader.mentions(subject.rivals, period) if subject.rivals else {}

    named, asked = _signs(everything.targets, subject), _asked(everything, subject)
    topics = set(subject.topics)
    candidates = [
        point
        for point in everything.points
        if point.topic in topics
        or point.target in named
        or point.sentence_id in naming
        or point.comment_id in asked
        or point.id in meant.points
    ]
    # In "great lectures, brutal exam" the sentence's mention belongs to the first opinion alone.
    claimed = {point.sentence_id for point in candidates if named.get(point.target) == 1}

    def matches(point: Point) -> bool:
        if point.id in meant.points:
            return True
        if point.target in named:
            return named[point.target] > 0
        if point.sentence_id in naming:
            return not (point.target and point.sentence_id in claimed)
        return point.sentence_id not in rival and asked.get(point.comment_id) != -1

    points = [point for point in candidates if matches(point)]
    wanted = {point.comment_id for point in points}.union(naming.values())
    wanted.update(id for id, sign in asked.items() if sign > 0)
    comments = {id: comment for id, comment in everything.comments.items() if id in wanted}
    mentions = {at: id for at, id in naming.items() if id in comments}
    return Selection(comments, points, everything.questions, mentions)


def _signs(texts: Collection[str], subject: Subject) -> dict[str | None, int]:
    """Gives 1 to each text that names the subject, and -1 to each that names only a rival."""
    ranked = ((subject.rivals, -1), (subject.terms, 1))
    return {text: sign for terms, sign in ranked for text in having_any(texts, terms)}


def _asked(among: Selection, subject: Subject) -> dict[int, int]:
    """Gives the same to the answers to each such survey question, by their ids."""
    wording = {id: INVITATION.sub("", question.text) for id, question in among.questions.items()}
    signs = _signs(wording.values(), subject)
    if subject.meanings and (words := content_stems(subject.meanings[0])):
        signs |= {text: 1 for text in wording.values() if words <= content_stems(text)}
    asks = {id: signs[text] for id, text in wording.items() if text in signs}
    answers = among.comments.values() if asks else ()
    return {answer.id: asks[answer.question_id] for answer in answers if answer.question_id in asks}


def only(meant: Bearing, among: Selection) -> Selection:
    """Keeps what speaks to one point."""
    points = [point for point in among.points if point.id in meant.points]
    mentions = {at: id for at, id in meant.sentences.items() if id in among.comments}
    wanted = {point.comment_id for point in points}.union(mentions.values())
    comments = {id: comment for id, comment in among.comments.items() if id in wanted}
    return Selection(comments, points, among.questions, mentions, meant.points)
