"""A survey with a row for each answer, whose questions are named in a column."""

from collections import defaultdict
from dataclasses import replace

from connectors.files.account import Account
from connectors.files.cells import digest, plain, printable
from connectors.files.columns.decision import Decision
from connectors.files.columns.flags import as_rating
from connectors.files.columns.kinds import decide_answers
from connectors.files.columns.matrices import on_shared_scales
from connectors.files.keys import survey_key
from connectors.files.people import Rows
from connectors.files.reading import Column
from connectors.files.table import Field
from connectors.questions.answers import is_missing, words
from domain.survey import Question, Response, Survey, is_follow_up
from lexicons.locales.messages import N_


def read_long_survey(
    rows: Rows, members: list[int], texts: list[str], keys: list[str], name: str, account: Account
) -> tuple[Survey, list[Column]]:
    """The survey that these rows make, and a column for each of its closed questions."""
    table, joins = rows.table, rows.table.cells("response")
    headings = next((d.field.cells for d in rows.decisions if d.kind == "question"), table.cells())
    by_question: defaultdict[str, list[int]] = defaultdict(list)
    for row in members:
        by_question[headings[row]].append(row)
    for answered in by_question.values():
        answered.sort(key=lambda row: keys[row])
    title = " ".join(filter(None, (rows.options.survey, name)))
    # A named survey stays the same one when a later file brings a new question.
    key = survey_key(title, [] if name else sorted(map(words, by_question)))

    decisions = [_decide(rows, h, answered, texts) for h, answered in by_question.items()]
    questions: list[Question] = []
    responses: dict[str, Response] = {}
    for decision, answered in zip(on_shared_scales(decisions), by_question.values(), strict=True):
        if decision.kind == "identifier":
            for row in answered:
                account.leave_out(table.row_numbers[row], N_("an answer about the student"))
            continue
        answering = []
        for row in answered:
            id = digest(joins[row].encode()) if joins[row] else None
            fresh = Response(
                f"{key}/{id or keys[row]}",
                author=rows.authors[row],
                submitted=rows.dates[row],
                identifiers=rows.identifiers[row],
                id=id,
            )
            answering.append(responses.setdefault(fresh.key, fresh))
        questions.append(_add_answers(decision, len(questions), answering))
        # A row may hold a comment beside its rating.
        if decision.closed is None or decision.field.role == "rating":
            _add_texts(len(questions) - 1, answering, [texts[row] for row in answered])
    unjoined = len(questions) > 1 and not all(joins[row] or rows.authors[row] for row in members)
    survey = Survey(
        key,
        title,
        questions,
        list(responses.values()),
        closed=True,
        unjoined=unjoined,
        named=bool(title),
    )
    closed = [Column(d.field.position, d.field.heading, d.kind) for d in decisions if d.closed]
    return survey, closed


def _decide(rows: Rows, heading: str, answered: list[int], texts: list[str]) -> Decision:
    """What one question's answers are. Questions share a column, but each has its own kind."""
    asked = printable(plain(heading))
    if rated := next((d for d in rows.decisions if d.closed), None):
        cells = [rated.field.cells[row] for row in answered]
        if not all(map(is_missing, cells)):
            return as_rating(
                Field(rated.field.position, asked or rated.field.heading, cells, "rating")
            )
    position = next((d.field.position for d in rows.decisions if d.kind == "text"), 0)
    field = Field(position, asked, [texts[row] for row in answered], "text")
    if not asked or rows.options.text_columns:
        return Decision(field, "text")
    decision = decide_answers(field)
    return decision if decision.closed or decision.kind == "identifier" else Decision(field, "text")


def _add_answers(decision: Decision, position: int, answering: list[Response]) -> Question:
    """Records what each response picked, and returns the question."""
    if decision.closed is None:
        follows = position - 1 if position and is_follow_up(decision.field.heading) else None
        return Question(decision.field.heading, follows=follows)
    question = decision.closed.question
    picked: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for response, picks in zip(answering, decision.closed.picks, strict=True):
        picked[response.key] = tuple(dict.fromkeys(picked[response.key] + picks))
    if question.kind != "ranking" and max(map(len, picked.values())) > 1:
        question = replace(question.unscored(), kind="multiple")
    for response in answering:
        if picks := picked[response.key]:
            response.choices[position] = picks
    return question


def _add_texts(position: int, answering: list[Response], texts: list[str]) -> None:
    for response, text in zip(answering, texts, strict=True):
        if not is_missing(text):
            earlier = response.texts.get(position)
            response.texts[position] = f"{earlier}\n\n{text}" if earlier else text
