"""A survey table with a row for each person and a column for each question."""

import re

from connectors.files.cells import digest, essence, plain, words
from connectors.files.kinds import Decision
from connectors.files.rows import Rows
from connectors.files.scales import known_ends
from domain.survey import Question, Response, Survey

_QUESTION_ROLES = (None, "text", "rating")
_FEEDBACK_HEADINGS = ("response number", "user full name")
_QUALTRICS_ID = re.compile(r"R_\w{10,}")


def read_survey(rows: Rows, decisions: list[Decision], title: str) -> Survey:
    # Keys rest on the columns that are questions by their headings, so no flag or later answer
    # changes them. Any other column that a flag brings in goes last.
    asked = [d for d in decisions if d.field.role in _QUESTION_ROLES and d.field.heading]
    known = {d.field.position for d in asked}
    added = [d for d in decisions if d.kind in ("text", "rating") and d.field.position not in known]
    columns = asked + added
    keyed = sorted((d.field for d in asked or added), key=lambda field: essence(field.heading))
    name = rows.options.survey
    key = survey_key(name or "", [field.heading for field in keyed])

    moodle = any(words(d.field.heading) in _FEEDBACK_HEADINGS for d in decisions)
    texts = [(n, d.field.cells) for n, d in enumerate(columns) if d.kind == "text"]
    ratings = [(n, d.field.cells, d.scale.scores) for n, d in enumerate(columns) if d.scale]
    keys = _qualtrics_keys(rows) or rows.keys([field.cells for field in keyed])
    responses = [
        Response(
            f"{key}/{row_key}",
            {n: text for n, cells in texts if (text := _answer(cells[row], moodle))},
            {n: scores[cells[row]] for n, cells, scores in ratings if cells[row] in scores},
            rows.authors[row],
            rows.dates[row],
        )
        for row, row_key in enumerate(keys)
        if not rows.by_staff[row]
    ]
    scales = [d.scale for d in columns]
    questions = [Question(d.field.heading, known_ends(d.scale, scales)) for d in columns]
    return Survey(key, name or title, questions, responses, closed=True)


def survey_key(name: str, questions: list[str]) -> str:
    return f"file/survey/{digest(*map(essence, [name, *questions]))}"


def _qualtrics_keys(rows: Rows) -> list[str]:
    """The one kind of id that is never reused or renumbered, and that no spreadsheet rounds."""
    ids = rows.table.cells("response")
    usable = all(map(_QUALTRICS_ID.fullmatch, ids)) and len(set(ids)) == len(ids)
    return [digest(cell.encode()) for cell in ids] if usable else []


def _answer(cell: str, moodle: bool) -> str:
    """Moodle's Feedback writes a line break as three or six spaces."""
    return plain(re.sub(r" {3,}", "\n", cell) if moodle else cell).strip()
