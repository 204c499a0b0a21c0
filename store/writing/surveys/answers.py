"""Brings one response's stored answers up to date, leaving those that have not changed alone.

A changed answer from a live source is held back afresh. One from a file takes the old one's place,
since nothing more would come to release it with.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from domain.survey import Question, Response
from store.writing.intake import Intake
from store.writing.releases import CLOSED_PART, QUIET
from store.writing.surveys.questions import StoredQuestion
from store.writing.surveys.stored import Part, StoredResponse


def in_stored_order(question: Question, labels: tuple[str, ...]) -> tuple[str, ...]:
    """Puts the labels that were picked in one order: a ranking's own, or else the alphabet's."""
    return tuple(dict.fromkeys(labels) if question.kind == "ranking" else sorted(set(labels)))


@dataclass
class Answers:
    """One response, beside what is stored of it."""

    intake: Intake
    survey_id: int
    key: bytes
    response: Response
    stored: StoredResponse
    # The ids of the questions that are being read.
    asked: Collection[int]
    # Whether anything was stored or removed, and whether any of that is a student's own doing.
    has_changed: bool = False
    is_news: bool = False

    def save_text(self, position: int, question: StoredQuestion) -> None:
        """Stores what was written for one question, in place of what was stored."""
        intake, store = self.intake, self.intake.store
        text, old = self.response.texts.get(position, ""), self.stored.texts.get(question.id)
        digest = store.hash(text) if text.strip() else None
        if digest == (old.digest if old else None):
            return
        self.has_changed = True
        if old is None and self._move_text(digest, question):
            return
        self.is_news = True
        if old:
            store.execute("DELETE FROM comments WHERE id = :id", {"id": old.id})
        if digest is None:
            return
        part, import_id = None, intake.import_id
        if old and intake.imported:
            part, import_id = Part(old.response_id, old.day), old.import_id
        part = part or self._held_part_for_texts()
        store.execute(
            """INSERT INTO comments (course_id, key, digest, source, person, day, question_id,
                response_id, import_id, text)
            VALUES (:course, :key, :digest, 'survey', :person, :day, :question, :response, :import,
                :text)""",
            {
                "course": intake.course_id,
                "key": store.hash(self.key, question.key, position, digest),
                "digest": digest,
                "person": self.stored.person,
                "day": part.day,
                "question": question.id,
                "response": part.id,
                "import": import_id,
                "text": intake.clean(text),
            },
        )
        intake.added += 1

    def save_picks(self, position: int, question: StoredQuestion, asked: Question) -> None:
        """Stores what was picked in one question, in place of what was stored."""
        intake, store = self.intake, self.intake.store
        labels = in_stored_order(asked, self.response.choices.get(position, ()))
        old = self.stored.picks.get(question.id, [])
        if labels == tuple(pick.label for pick in old):
            return
        is_reread = bool(self.stored.parts) and (bool(intake.imported) or question.has_new_options)
        self.has_changed = True
        self.is_news |= not is_reread
        part = self._part_for_picks(is_reread)
        for pick in old:
            store.execute(
                "DELETE FROM picks WHERE response_id = :response AND option_id = :option",
                {"response": part.id, "option": pick.option_id},
            )
        store.executemany(
            """INSERT INTO picks (response_id, option_id, place, day, import_id)
            VALUES (:response, :option, :place, :day, :import)""",
            [
                {
                    "response": part.id,
                    "option": question.options[label],
                    "place": place if asked.kind == "ranking" else 1,
                    "day": old[0].day if old and is_reread else None,
                    "import": old[0].import_id if old else intake.import_id,
                }
                for place, label in enumerate(labels, 1)
            ],
        )

    def _move_text(self, digest: bytes | None, question: StoredQuestion) -> bool:
        """Puts the same words under this question, if they are stored under one that is gone."""
        for question_id, text in self.stored.texts.items():
            if text.digest == digest and question_id not in self.asked:
                self.intake.store.execute(
                    "UPDATE comments SET question_id = :question, model = '' WHERE id = :id",
                    {"question": question.id, "id": text.id},
                )
                del self.stored.texts[question_id]
                return True
        return False

    def _held_part_for_texts(self) -> Part:
        """Returns a part that is still held back, so that a new text waits for four others."""
        names = (f"texts {number}" if number else "texts" for number in count())
        parts = self.stored.parts
        name = next(name for name in names if name not in parts or parts[name].day is None)
        return parts.get(name) or self._add_part(name, None)

    def _part_for_picks(self, is_reread: bool) -> Part:
        """Returns the one part for picks. A late one for an old response has that one's day."""
        if part := self.stored.parts.get(CLOSED_PART):
            return part
        days = [part.day for part in self.stored.parts.values() if part.day and is_reread]
        return self._add_part(CLOSED_PART, min(days, default=None))

    def _add_part(self, name: str, day: str | None) -> Part:
        (id,) = self.intake.store.execute(
            """INSERT INTO responses
                (survey_id, key, part, person, week, day, row_mark, id_mark, time_mark)
            VALUES (:survey, :key, :part, :person, :week, :day, :row, :id, :time) RETURNING id""",
            {
                "survey": self.survey_id,
                "key": self.key,
                "part": name,
                "person": self.stored.person,
                "week": None if day else self._week(),
                "day": day,
                **self.stored.marks._asdict(),
            },
        ).fetchone()
        self.stored.parts[name] = Part(id, day)
        return self.stored.parts[name]

    def _week(self) -> str | None:
        """Gives the Monday of a response that is no news: one from a file, or first read late."""
        if self.response.submitted is None:
            return None
        submitted = self.intake.local(self.response.submitted)
        if not self.intake.imported and self.intake.now - submitted < QUIET:
            return None
        return (submitted.date() - timedelta(submitted.weekday())).isoformat()
