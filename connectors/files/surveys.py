"""A survey table with a row for each person, and a column or several for each question."""

import re

from connectors.files.account import Account
from connectors.files.cells import digest, essence, plain, printable, without_controls
from connectors.files.columns.decision import Decision
from connectors.files.keys import row_keys, survey_key
from connectors.files.people import Rows
from connectors.questions.answers import is_missing, words
from domain.survey import Question, Response, Survey, is_follow_up
from lexicons.locales.messages import N_

_FEEDBACK_HEADINGS = ("response number", "user full name")
_QUALTRICS_ID = re.compile(r"R_\w{10,}")
_TRIALS = ("Survey Preview", "Survey Test", "Spam")
_SHORTEST_LASTING_ID = 6


def read_survey(rows: Rows, title: str, account: Account) -> Survey:
    """The survey, with a response for each row that is a student's."""
    fields = rows.table.fields
    answered = [d.field for d in rows.decisions if d.kind in ("text", "rating")]
    # Keys rest on the headings alone, so that no flag and no later answer changes them.
    keyed = sorted([f for f in fields if f.keyed] or answered, key=lambda f: essence(f.heading))
    name = rows.options.survey
    key = survey_key(name or "", [field.heading for field in keyed])
    ids = _lasting_ids(rows)
    if all(ids) and all(map(_QUALTRICS_ID.fullmatch, rows.table.cells("response"))):
        keys = list(map(str, ids))
    else:
        keys = row_keys(rows, [field.cells for field in keyed])
    responses = [
        Response(
            f"{key}/{keys[row]}",
            author=rows.authors[row],
            submitted=rows.dates[row],
            identifiers=rows.identifiers[row],
            id=ids[row],
        )
        for row in range(len(keys))
    ]
    questions = _add_answers(rows, responses)
    statuses = next((f.cells for f in fields if f.heading == "Response Type"), rows.table.cells())
    kept = []
    for row, response in enumerate(responses):
        if rows.by_staff[row]:
            account.leave_out(rows.table.row_numbers[row], N_("written by staff"))
        elif statuses[row] in _TRIALS:
            account.leave_out(rows.table.row_numbers[row], N_("a preview, a test or spam"))
        else:
            kept.append(response)
    unjoined = any(d.kind == "question" for d in rows.decisions) and not all(rows.authors)
    return Survey(
        key, name or title, questions, kept, closed=True, unjoined=unjoined, named=bool(name)
    )


def _add_answers(rows: Rows, responses: list[Response]) -> list[Question]:
    """Fills in the responses, and returns the questions."""
    questions: list[Question] = []
    seen = set()
    last_is_kept = False
    for decision in rows.decisions:
        if decision.kind == "text":
            _add_texts(rows, decision, questions, responses, last_is_kept)
        elif (closed := decision.closed) and id(closed) not in seen:
            seen.add(id(closed))
            for response, picks in zip(responses, closed.picks, strict=True):
                if picks:
                    response.choices[len(questions)] = picks
            questions.append(closed.question)
        if decision.field.keyed or decision.kind == "text":
            last_is_kept = decision.kind in ("text", "rating", "choice", "other")
    return questions


def _add_texts(
    rows: Rows,
    decision: Decision,
    questions: list[Question],
    responses: list[Response],
    may_follow: bool,
) -> None:
    """Adds a column of comments as one question, or as one for each value of a question column."""
    moodle = any(words(field.heading) in _FEEDBACK_HEADINGS for field in rows.table.fields)
    asked = next((d.field.cells for d in rows.decisions if d.kind == "question"), None)
    heading = decision.field.heading
    wordings = {cell: printable(plain(cell)) or heading for cell in asked or [""]}
    positions = {}
    for wording in dict.fromkeys(wordings.values()):
        follows = may_follow and questions and _follows(wording, questions[-1], rows)
        positions[wording] = len(questions)
        questions.append(Question(wording, follows=len(questions) - 1 if follows else None))
    for row, cell in enumerate(decision.field.cells):
        # Moodle's Feedback writes a line break as three or six spaces.
        text = without_controls(plain(re.sub(r" {3,}", "\n", cell) if moodle else cell).strip())
        if not is_missing(text):
            responses[row].texts[positions[wordings[asked[row] if asked else ""]]] = text


def _follows(wording: str, before: Question, rows: Rows) -> bool:
    """Whether it asks more about the question before it, as one that several columns share must."""
    if is_follow_up(wording) or wording.rpartition(" - ")[0] == before.text:
        return True
    return before.kind != "text" and sum(f.heading == wording for f in rows.table.fields) > 1


def _lasting_ids(rows: Rows) -> list[str | None]:
    """Digests of the tool's ids, unless those only count rows or a spreadsheet rounded them."""
    ids = rows.table.cells("response")
    if len(set(ids)) == len(ids) and min(map(len, ids)) >= _SHORTEST_LASTING_ID:
        return [None if "E+" in id.upper() else digest(id.encode()) for id in ids]
    return [None] * len(ids)
