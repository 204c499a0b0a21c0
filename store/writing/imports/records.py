"""The list of a course's imports, and undoing one."""

from datetime import date
from typing import NamedTuple

from domain.errors import BackrowError
from lexicons.locales.messages import _
from store.courses import day, find_course_id
from store.database import Store
from store.writing.intake import Import, Intake
from store.writing.releases import CLOSED_PART, FEWEST_STUDENTS
from store.writing.surveys.leftovers import UNANSWERED, forget_unused_aliases, remove_leftovers

# Each table of what an import brings, with the key of the response or post that a row belongs to.
_OF_RESPONSE = "(SELECT key FROM responses WHERE id = response_id)"
BROUGHT = {
    "comments": f"coalesce({_OF_RESPONSE}, comments.key)",
    "picks": _OF_RESPONSE,
    "staff_posts": "staff_posts.key",
}


class ImportRecord(NamedTuple):
    """An import that changed a course. Its counts are of what its file had, and of nothing else."""

    id: int
    course: str
    file: str
    day: date | None
    responses: int
    posts: int
    changed: int


def begin(intake: Intake, imported: Import) -> None:
    """Gives an import its record, unless an earlier batch has."""
    if imported.id is None:
        (imported.id,) = intake.store.execute(
            """INSERT INTO imports (course_id, file, day) VALUES (:course, :file, :day)
            RETURNING id""",
            {"course": intake.course_id, "file": imported.file, "day": str(intake.now.date())},
        ).fetchone()


def keep_account(store: Store, imported: Import) -> None:
    """Saves what an import has done so far. One that has changed nothing has no record."""
    responses, posts = imported.responses, imported.posts
    row = {
        "id": imported.id,
        "responses": responses.new,
        "posts": posts.new,
        "changed": responses.edited + responses.extended + posts.edited,
    }
    store.execute(
        """UPDATE imports SET responses = :responses, posts = :posts, changed = :changed
        WHERE id = :id""",
        row,
    )


def finish(store: Store, imported: Import) -> None:
    """Drops the record of an import that has changed nothing, and so has nothing to undo."""
    query = "DELETE FROM imports WHERE id = :id AND responses + posts + changed = 0"
    if store.execute(query, {"id": imported.id}).rowcount:
        imported.id = None


def imports(store: Store, course: str | None = None) -> list[ImportRecord]:
    """Lists the imports of one course, or of all, the latest first."""
    rows = store.execute(
        """SELECT i.id, name, file, day, responses, posts, changed
        FROM imports i JOIN courses c ON c.id = course_id
        WHERE :course IS NULL OR course_id = :course ORDER BY i.id DESC""",
        {"course": course and find_course_id(store, course)},
    )
    return [ImportRecord(id, name, file, day(on), *counts) for id, name, file, on, *counts in rows]


def find_import(store: Store, number: int, course: str | None = None) -> ImportRecord:
    """Returns the import of this number, which must be the course's if one is named."""
    for record in imports(store, course):
        if record.id == number:
            return record
    raise BackrowError(
        _("There is no import {number}. It may have been undone already.", number=str(number))
    )


def undo(store: Store, number: int, course: str | None = None) -> list[ImportRecord]:
    """Removes what an import added, and returns the later imports that keep some of it."""
    with store.transaction():
        record, row = find_import(store, number, course), {"import": number}
        surveys = store.execute(
            """SELECT DISTINCT survey_id FROM responses WHERE id IN (
                SELECT response_id FROM comments WHERE import_id = :import
                UNION SELECT response_id FROM picks WHERE import_id = :import)""",
            row,
        ).fetchall()
        heirs = set()
        for table, key in BROUGHT.items():
            later = f"FROM repeats WHERE repeats.key = {key} AND repeats.import_id > :import"
            heirs |= {
                heir
                for (heir,) in store.execute(
                    f"""UPDATE {table} SET import_id = (SELECT min(repeats.import_id) {later})
                    WHERE import_id = :import AND EXISTS (SELECT 1 {later}) RETURNING import_id""",
                    row,
                )
            }
            store.execute(f"DELETE FROM {table} WHERE import_id = :import", row)
        store.execute("DELETE FROM imports WHERE id = :import", row)
        for (survey_id,) in surveys:
            _tidy(store, survey_id)
        forget_unused_aliases(store)
        return [record for record in imports(store, record.course) if record.id in heirs]


def _tidy(store: Store, survey_id: int) -> None:
    """Removes what a survey has lost all answers to, and holds back what is now too few."""
    remove_leftovers(store, survey_id)
    survey = {"survey": survey_id, "closed_part": CLOSED_PART, "fewest": FEWEST_STUDENTS}
    store.execute(f"DELETE FROM questions WHERE survey_id = :survey AND {UNANSWERED}", survey)
    shown = "survey_id = :survey AND part != :closed_part AND day IS NOT NULL"
    store.execute(
        f"""UPDATE responses SET week = date(day, '-6 days', 'weekday 1'), day = NULL WHERE {shown}
        AND (SELECT count(DISTINCT person) FROM responses WHERE {shown}) < :fewest""",
        survey,
    )
    store.execute(
        """UPDATE comments SET day = NULL WHERE response_id IN (
            SELECT id FROM responses WHERE survey_id = :survey AND day IS NULL)""",
        survey,
    )
    store.execute(
        """DELETE FROM surveys WHERE id = :survey
        AND NOT EXISTS (SELECT 1 FROM responses WHERE survey_id = :survey)""",
        survey,
    )
