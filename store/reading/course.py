"""The one read path. Whatever a teacher sees comes through here, under the privacy rules."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import Any

from domain.period import ALL_TIME, Period
from domain.query import Subject
from store.courses import day, find_course, find_course_id
from store.database import Store
from store.reading.excerpts import cause_wordings, point_excerpts, sentence_excerpts
from store.reading.export import export_rows
from store.reading.figures import Figures
from store.reading.mentions import mentions
from store.reading.ratings import ClosedQuestion, closed_questions
from store.reading.records import (
    CauseWordings,
    Comment,
    Excerpt,
    Note,
    Point,
    QuotableSentence,
    Rating,
    SurveyQuestion,
    WholeComment,
)
from store.reading.scope import COUNTED, FOR_VIEWER, QUOTABLE, RELEASED, CourseScope
from store.reading.source_health import failures
from store.reading.vectors import Vectors, point_vectors, sentence_vectors
from store.reading.whole_comments import comment_id, comment_texts, whole_comments
from store.subjects import own_subjects
from store.writing.releases import FEWEST_STUDENTS

NEEDS_AN_ANSWER = 0.45
WITHOUT_REPLY = """source != 'survey' AND NOT EXISTS (
    SELECT 1 FROM staff_posts s WHERE s.course_id = :course AND s.thread = c.thread
    AND coalesce(s.created >= c.created, TRUE))"""


class CourseReader:
    """Gives out what may be shown of one course."""

    def __init__(self, store: Store, course: str) -> None:
        self._store = store
        self._scope = CourseScope(store, find_course_id(store, course))
        self.course = find_course(store, course)
        self.figures = Figures(self._scope)

    def earlier_run(self) -> "CourseReader | None":
        """Returns a reader of the run that this one follows, if that is stored."""
        follows, exists = self.course.follows, "SELECT 1 FROM courses WHERE name = :name"
        if follows and self._store.execute(exists, {"name": follows}).fetchone():
            return CourseReader(self._store, follows)
        return None

    def latest_day(self, until: date = date.max) -> date | None:
        """Returns the day of the latest comment, even if that is set aside for its language."""
        return self._edge(RELEASED, Period(until=until), "DESC")

    def first_day(self) -> date | None:
        return self._edge(COUNTED, ALL_TIME, "ASC")

    def comments(self, period: Period) -> list[Comment]:
        """Lists the comments that may be counted."""
        columns = (
            "id",
            "CAST(julianday(day) - 1721424.5 AS INTEGER)",
            "person",
            "source",
            self._scope.shown_question,
            "created IS NOT NULL OR source = 'survey'",
            "live",
            QUOTABLE,
        )
        return self._scope.in_bulk(Comment, columns, f"comments c WHERE {COUNTED}", period)

    def points(self, period: Period) -> list[Point]:
        """Lists those comments' points. One that may not be quoted has no target."""
        target = f"iif({QUOTABLE}, target, NULL)"
        columns = ("p.id", "comment_id", "sentence_id", "kind", "topic", target, "side", "cause_id")
        rows = f"comments c CROSS JOIN points p ON comment_id = c.id WHERE {COUNTED}"
        return self._scope.in_bulk(Point, columns, rows, period)

    def mentions(self, terms: Iterable[str], period: Period) -> dict[int, int]:
        """Finds the sentences that have one of these terms, each with its comment's id.

        Only what may be quoted is searched, or a count would confirm the words of the rest.
        """
        return mentions(self._scope, list(terms), period)

    def sentence_vectors(self, ids: Iterable[int] | None, period: Period) -> Vectors:
        """Returns the vectors of those of these sentences, or of all, that may be quoted."""
        return sentence_vectors(self._scope, ids, period)

    def point_vectors(self, point_ids: Iterable[int], period: Period) -> Vectors:
        """Returns the vector of each of these points that may be quoted."""
        return point_vectors(self._scope, point_ids, period)

    def excerpts(self, point_ids: Iterable[int], *, whole: bool = False) -> dict[int, Excerpt]:
        """Returns the sentence of each point that may be quoted, or with `whole` its comment."""
        return point_excerpts(self._scope, point_ids, whole=whole)

    def sentence_excerpts(self, sentence_ids: Iterable[int]) -> dict[int, Excerpt]:
        """Returns each of these sentences that may be quoted, with no phrase marked."""
        return sentence_excerpts(self._scope, sentence_ids)

    def wordings(self, cause_id: int) -> CauseWordings:
        """Returns what a cause's name is made from. It is the same for any period or subject."""
        return cause_wordings(self._scope, cause_id)

    def statements(self) -> dict[int, str]:
        """Returns the id of the catalogue's statement that each cause makes, if it makes one."""
        query = "SELECT id, statement FROM causes WHERE course_id = :course AND statement NOTNULL"
        return dict(self._scope.select(query))

    def sentences(self, period: Period) -> list[QuotableSentence]:
        """Lists the sentences that may be quoted, in alphabetical order."""
        columns = ("s.id", "c.id", "s.text", "s.sentiment", "act", "language")
        rows = f"""comments c CROSS JOIN sentences s ON comment_id = c.id
            WHERE {COUNTED} AND {QUOTABLE}"""
        found = self._scope.in_bulk(QuotableSentence, columns, rows, period)
        return sorted(found, key=lambda sentence: sentence.text)

    def asking_sentences(self, sentence_ids: Iterable[int]) -> set[int]:
        """Returns those of these sentences that are put as questions."""
        rows = self._scope.select(
            f"""SELECT s.id FROM json_each(:ids) CROSS JOIN sentences s ON s.id = value
            CROSS JOIN comments c ON c.id = comment_id WHERE {COUNTED} AND act = 'question'""",
            ids=json.dumps(list(sentence_ids)),
        )
        return {sentence_id for (sentence_id,) in rows}

    def stale_sources(self) -> dict[str, date]:
        """Returns each source that cannot be read, with the day that it began to fail."""
        failing = failures(self._store)
        return {f.source: f.since.date() for f in failing if f.course == self.course.name}

    def texts(self) -> dict[int, str]:
        """Returns the text of each comment that may be quoted, by its id."""
        return comment_texts(self._scope)

    def whole_comments(self, ids: Iterable[int], most: int | None = None) -> list[WholeComment]:
        """Lists those of these comments that may be quoted, the latest first."""
        return whole_comments(self._scope, ids, most)

    def whole_comment(self, key: str) -> WholeComment | None:
        """Returns the comment that has this key, if it may be quoted."""
        found = comment_id(self._scope, key)
        return self.whole_comments([found])[0] if found else None

    def questions(self) -> dict[int, SurveyQuestion]:
        """Returns the questions of surveys that have had a release, by id."""
        return self._questions

    def ratings(self, period: Period) -> list[Rating]:
        """Returns how each closed question was answered, over its releases in the period."""
        return [rating for question in self._closed if (rating := question.within(period))]

    def emotions(self, period: Period) -> Counter[str]:
        """Counts the comments that show each emotion, if enough students' do to hide any one."""
        rows = self._scope.select(
            f"SELECT person, emotions FROM comments c WHERE emotions != '' AND {COUNTED}", period
        )
        felt = [(person, emotion) for person, emotions in rows for emotion in emotions.split()]
        students = Counter(emotion for _, emotion in set(felt))
        return Counter(emotion for _, emotion in felt if students[emotion] >= FEWEST_STUDENTS)

    def unanswered(self, period: Period) -> list[int]:
        """Lists the posts that need an answer and have no later staff reply, urgent first."""
        rows = self._scope.select(
            f"""SELECT id FROM comments c WHERE {COUNTED} AND {WITHOUT_REPLY}
            AND attention >= {NEEDS_AN_ANSWER} ORDER BY attention DESC, key""",
            period,
        )
        return [comment_id for (comment_id,) in rows]

    def without_reply(self, comment_ids: Iterable[int]) -> set[int]:
        """Returns those of these comments that are posts with no later staff reply."""
        rows = self._scope.select(
            f"""SELECT c.id FROM json_each(:ids) wanted CROSS JOIN comments c ON c.id = wanted.value
            WHERE {COUNTED} AND {WITHOUT_REPLY}""",
            ids=json.dumps(list(comment_ids)),
        )
        return {comment_id for (comment_id,) in rows}

    def own_subjects(self) -> list[Subject]:
        """Lists the subjects that its teachers or the admin have named."""
        return own_subjects(self._store, self.course.name)

    def in_other_languages(
        self, period: Period, source: str | None = None, questions: Collection[int] | None = None
    ) -> int:
        """Counts the comments in a language that no model covers, of any source or question."""
        rows = self._scope.select(
            f"""SELECT {self._scope.shown_question} FROM comments c INDEXED BY comments_set_aside
            WHERE {RELEASED} AND sentiment IS NULL AND source = coalesce(:source, source)""",
            period,
            source=source,
        )
        return sum(questions is None or question in questions for (question,) in rows)

    def withholds_some(self) -> bool:
        """Tells whether the source keeps from this viewer any of what others may be shown."""
        query = f"""SELECT EXISTS (SELECT 1 FROM comments c INDEXED BY comments_for_some
            WHERE course_id = :course AND audience != '[]' AND day IS NOT NULL
            AND NOT instr(flags, 'wellbeing') AND NOT {FOR_VIEWER.format("c")})"""
        return bool(self._scope.select(query).fetchone()[0])

    def notes(self) -> dict[int, Note]:
        """Returns each cause's latest note."""
        return dict(self.actions())

    def actions(self) -> list[tuple[int, Note]]:
        """Lists the notes, oldest first, each after the id of the cause of most of its spans."""
        rows = self._scope.select(
            """SELECT n.id, cause_id, n.day, n.text FROM notes n
            CROSS JOIN note_spans s ON note_id = n.id CROSS JOIN points p
                ON p.comment_id = s.comment_id AND p.start < s.end AND p.end > s.start
            WHERE n.course_id = :course AND cause_id IS NOT NULL
            GROUP BY n.id, cause_id ORDER BY n.id, count(*), side = 'problem'"""
        )
        # A note's lesser causes come first, and are replaced.
        by_note = {
            note_id: (cause_id, Note(date.fromisoformat(on), text))
            for note_id, cause_id, on, text in rows
        }
        return list(by_note.values())

    def export(self, *, for_training: bool = False) -> Iterator[dict[str, Any]]:
        """Yields a row for each comment, or for training only those that teachers corrected."""
        return export_rows(self._scope, for_training=for_training)

    @cached_property
    def _questions(self) -> dict[int, SurveyQuestion]:
        rows = self._scope.select(
            f"""WITH released AS (
                SELECT s.id, title, max(day) AS latest FROM surveys s
                JOIN responses ON survey_id = s.id
                WHERE course_id = :course AND {FOR_VIEWER.format("s")} GROUP BY s.id
                HAVING latest IS NOT NULL)
            SELECT q.id, title, number, text, latest, follows
            FROM questions q JOIN released s ON s.id = survey_id
            UNION ALL SELECT -id, title, 0, '', latest, NULL FROM released
            ORDER BY latest, title, number"""
        )
        questions = [SurveyQuestion(*row) for row in rows]
        return {question.id: question for question in questions}

    @cached_property
    def _closed(self) -> list[ClosedQuestion]:
        return closed_questions(self._scope, self._questions)

    def _edge(self, among: str, period: Period, order: str) -> date | None:
        query = f"SELECT day FROM comments c WHERE {among} ORDER BY day {order} LIMIT 1"
        row = self._scope.select(query, period).fetchone()
        return day(row[0]) if row else None
