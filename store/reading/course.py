"""The one read path. Whatever a teacher sees comes through here, under the privacy rules."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import groupby, repeat
from typing import Any, TypeVar

from pydantic_core import from_json

from domain.period import ALL_TIME, Period
from store.courses import day, find_course, find_course_id
from store.database import Store
from store.reading.records import Comment, Excerpt, Note, Point, Rating, SurveyQuestion
from store.writing.releases import FEWEST_STUDENTS, Rated, by_fives

# Released and analysed, and no sign of risk: such a comment may be counted.
RELEASED = """c.course_id = :course AND c.day BETWEEN :since AND :until
    AND c.language IS NOT NULL AND NOT instr(c.flags, 'wellbeing')"""
COUNTED = f"{RELEASED} AND c.sentiment IS NOT NULL"
QUOTABLE = "(c.flags = '' AND NOT c.hidden)"
AMONG = "IN (SELECT value FROM json_each(:ids))"
NEEDS_AN_ANSWER = 0.45


Record = TypeVar("Record", Comment, Point)


class CourseReader:
    def __init__(self, store: Store, course: str) -> None:
        self._store = store
        self._id = find_course_id(store, course)
        self.course = find_course(store, course)

    def earlier_run(self) -> "CourseReader | None":
        exists = "SELECT 1 FROM courses WHERE name = ?"
        if self.course.follows and self._store.execute(exists, [self.course.follows]).fetchone():
            return CourseReader(self._store, self.course.follows)
        return None

    def latest_day(self, until: date = date.max) -> date | None:
        return self._edge(Period(until=until), "DESC")

    def first_day(self) -> date | None:
        return self._edge(ALL_TIME, "ASC")

    def comments(self, period: Period) -> list[Comment]:
        columns = f"""id, CAST(julianday(day) - 1721424.5 AS INTEGER), person, source, question_id,
            created IS NOT NULL OR source = 'survey', live, {QUOTABLE}"""
        return self._in_bulk(Comment, columns, "comments c", period)

    def points(self, period: Period) -> list[Point]:
        columns = f"""p.id, comment_id, sentence_id, kind, topic, iif({QUOTABLE}, target, NULL),
            cause_id"""
        tables = "comments c CROSS JOIN points p ON comment_id = c.id"
        return self._in_bulk(Point, columns, tables, period)

    def mentions(self, terms: Iterable[str], period: Period) -> dict[int, int]:
        """The sentences that have one of these terms, each with its comment.

        A search for the words that give a writer away would show what that writer thinks.
        """
        phrases = " OR ".join(
            '"' + term.replace('"', " ").replace("\0", " ") + '"' for term in terms
        )
        rows = self._select(
            f"""SELECT s.id, c.id FROM sentences_fts(:match) f
            CROSS JOIN sentences s ON s.id = f.rowid CROSS JOIN comments c ON c.id = comment_id
            WHERE {COUNTED} AND NOT instr(c.flags, 'identifying')""",
            period,
            match=f"course_id: {self._id} AND text: ({phrases or chr(34) * 2})",
        )
        return dict(rows)

    def excerpts(self, point_ids: Iterable[int], *, whole: bool = False) -> dict[int, Excerpt]:
        """Only of those points that may be quoted. `whole` gives the comment for the sentence."""
        return self._excerpts(
            "p.id, p.start, p.end, target, confidence, vector",
            """points p CROSS JOIN vectors ON point_id = p.id
            CROSS JOIN sentences s ON s.id = sentence_id""",
            f"p.id {AMONG}",
            point_ids,
            whole,
        )

    def sentence_excerpts(self, sentence_ids: Iterable[int]) -> dict[int, Excerpt]:
        columns = "s.id, s.start, s.start, NULL, 1.0, x''"
        return self._excerpts(columns, "sentences s", f"s.id {AMONG}", sentence_ids)

    def sentences(self, period: Period) -> list[tuple[int, int, str, str, str]]:
        """Each quotable sentence's id, comment, text, sentiment and act, in alphabetical order."""
        return self._select(
            f"""SELECT s.id, c.id, s.text, s.sentiment, s.act FROM comments c
            CROSS JOIN sentences s ON comment_id = c.id WHERE {COUNTED} AND {QUOTABLE}
            ORDER BY s.text, c.key""",
            period,
        ).fetchall()

    def questions(self) -> dict[int, SurveyQuestion]:
        """Those of surveys that have had a release."""
        return self._questions

    def ratings(self, period: Period) -> list[Rating]:
        since, until, found = period.since.isoformat(), period.until.isoformat(), []
        for question, low, high, batches in self._rated:
            if within := [batch for batch in batches if since <= batch.day <= until]:
                count = sum(batch.answers for batch in within)
                mean = sum(batch.total for batch in within) / count
                found.append(Rating(question, count, mean, low, high))
        return found

    def emotions(self, period: Period) -> Counter[str]:
        """How many comments show each. Nothing where so few wrote that it could be one student."""
        rows = self._select(f"SELECT person, emotions FROM comments c WHERE {COUNTED}", period)
        felt = [(person, emotion) for person, emotions in rows for emotion in emotions.split()]
        students = Counter(emotion for _, emotion in set(felt))
        return Counter(emotion for _, emotion in felt if students[emotion] >= FEWEST_STUDENTS)

    def unanswered(self, period: Period) -> list[int]:
        """Posts that need an answer and have no later staff post in their thread, urgent first."""
        rows = self._select(
            f"""SELECT id FROM comments c WHERE {COUNTED} AND source != 'survey'
            AND attention >= {NEEDS_AN_ANSWER} AND NOT EXISTS (
                SELECT 1 FROM staff_posts s WHERE s.course_id = :course AND s.thread = c.thread
                AND coalesce(s.created >= c.created, TRUE))
            ORDER BY attention DESC, key""",
            period,
        )
        return [comment_id for (comment_id,) in rows]

    def in_other_languages(self, period: Period) -> int:
        query = f"SELECT count(*) FROM comments c WHERE {RELEASED} AND sentiment IS NULL"
        return int(self._select(query, period).fetchone()[0])

    def notes(self) -> dict[int, Note]:
        """The latest note on each cause: the one that most of the note's spans now belong to."""
        rows = self._select(
            """SELECT n.id, cause_id, n.day, n.text FROM notes n
            CROSS JOIN note_spans s ON note_id = n.id CROSS JOIN points p
                ON p.comment_id = s.comment_id AND p.start < s.end AND p.end > s.start
            WHERE n.course_id = :course AND cause_id IS NOT NULL
            GROUP BY n.id, cause_id ORDER BY n.id, count(*), kind = 'negative'"""
        )
        by_note = {id: (cause, Note(date.fromisoformat(on), text)) for id, cause, on, text in rows}
        return dict(by_note.values())

    def export(self, *, for_training: bool = False) -> Iterator[dict[str, Any]]:
        """Sorted by text, so that neither order nor nearness links two answers."""
        corrected = (
            f"AND source != 'chat' AND {QUOTABLE} AND c.id IN (SELECT comment_id FROM corrections)"
        )
        rows = self._select(
            f"""SELECT iif({QUOTABLE}, c.text, NULL) AS shown, source, day, s.title, q.text, url,
                language, sentiment, score,
                (SELECT json_group_array(json_array(start, end, target, kind, topic)) FROM points
                WHERE comment_id = c.id AND kind IN ('negative', 'neutral', 'positive'))
            FROM comments c LEFT JOIN questions q ON q.id = question_id
            LEFT JOIN surveys s ON s.id = survey_id
            WHERE {RELEASED} {corrected if for_training else ""}
            ORDER BY source, day, s.title, number, shown, c.key"""
        )
        for text, source, on, survey, question, url, language, sentiment, score, points in rows:
            yield {
                "text": text,
                "source": source,
                "date": on,
                "survey": survey,
                "question": question,
                "url": text and url,
                "language": language,
                "sentiment": sentiment,
                "score": score,
                "opinions": [
                    {
                        "phrase": text and text[start:end],
                        "target": text and target,
                        "polarity": polarity,
                        "topic": topic,
                    }
                    for start, end, target, polarity, topic in json.loads(points)
                ],
            }

    @cached_property
    def _questions(self) -> dict[int, SurveyQuestion]:
        rows = self._select(
            """SELECT q.id, title, number, q.text, latest FROM questions q JOIN (
                SELECT s.id, title, max(day) AS latest FROM surveys s
                JOIN responses ON survey_id = s.id WHERE course_id = :course GROUP BY s.id
            ) s ON s.id = survey_id WHERE latest IS NOT NULL ORDER BY latest, title, number"""
        )
        return {row[0]: SurveyQuestion._make(row) for row in rows}

    @cached_property
    def _rated(self) -> list[tuple[SurveyQuestion, float | None, float | None, list[Rated]]]:
        """Each rated question with its scale, and its answers in batches that may be told apart."""
        rows = self._select(
            """SELECT q.id, low, high, closed, day, count(*), total(value),
                json_group_array(DISTINCT person) FROM surveys s
            JOIN responses r ON r.survey_id = s.id JOIN ratings ON response_id = r.id
            JOIN questions q ON q.id = question_id
            WHERE course_id = :course AND day IS NOT NULL GROUP BY q.id, day ORDER BY q.id, day"""
        )
        found = {}
        for (id, low, high, closed), days in groupby(rows, lambda row: row[:4]):
            released = [
                Rated(on, count, total, frozenset(json.loads(people)))
                for *_, on, count, total, people in days
            ]
            found[id] = low, high, by_fives(released, is_closed=closed)
        return [(question, *found[id]) for id, question in self.questions().items() if id in found]

    def _edge(self, period: Period, order: str) -> date | None:
        query = f"SELECT day FROM comments c WHERE {COUNTED} ORDER BY day {order} LIMIT 1"
        return day(next(self._select(query, period), [None])[0])

    def _excerpts(
        self, columns: str, tables: str, condition: str, ids: Iterable[int], whole: bool = False
    ) -> dict[int, Excerpt]:
        text = "0, c.text" if whole else "s.start, s.text"
        rows = self._select(
            f"""SELECT {columns}, c.key, {text}, source, coalesce(v.title, place), q.text,
            iif(created IS NULL, NULL, day), url, s.sentiment
            FROM {tables} CROSS JOIN comments c ON c.id = s.comment_id
            LEFT JOIN questions q ON q.id = question_id LEFT JOIN surveys v ON v.id = survey_id
            WHERE {condition} AND {COUNTED} AND {QUOTABLE}""",
            ids=json.dumps(list(ids)),
        )
        return {row[0]: _excerpt(row[1:]) for row in rows}

    def _in_bulk(
        self, record: type[Record], columns: str, tables: str, period: Period
    ) -> list[Record]:
        """As one value: row by row, a thread would queue for the interpreter at each."""
        query = f"SELECT json_group_array(json_array({columns})) FROM {tables} WHERE {COUNTED}"
        rows = from_json(self._select(query, period).fetchone()[0])
        return list(map(tuple.__new__, repeat(record), rows))  # twice as fast as `_make`

    def _select(self, query: str, period: Period = ALL_TIME, **values: object) -> Any:
        days = {"since": period.since.isoformat(), "until": period.until.isoformat()}
        return self._store.execute(query, {"course": self._id, **days, **values})


def _excerpt(row: Sequence[Any]) -> Excerpt:
    start, end, target, confidence, vector, key, opens, sentence, *where, on, url, tone = row
    span = start - opens, min(end - opens, len(sentence))
    ref = f"{key.hex()}:{start}:{end}"
    return Excerpt._make(
        (ref, sentence, *span, target, confidence, vector, *where, day(on), url, tone)
    )
