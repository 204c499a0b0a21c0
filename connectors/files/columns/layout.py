"""Tells a table with a row for each comment from one with a row for each person."""

import re
from dataclasses import replace

from connectors.files.columns.decision import Decision
from connectors.files.columns.flags import as_rating
from connectors.files.columns.headings import OPEN
from connectors.files.columns.prose import is_varied, sample
from connectors.files.reading import FileOptions
from connectors.files.table import Field, Table
from connectors.questions.answers import words
from connectors.questions.ladders import rank
from domain.labels import SOURCES

_NAMES_THE_QUESTION = re.compile(r"(\w+ )?(type|kind|category|prompt|item|question)( \w+)?")


def has_a_row_a_comment(table: Table) -> bool:
    """Whether it has a column of text, and one that names each row's source or question."""
    text, question = table.first("text"), table.first("question")
    if text and not set(SOURCES).isdisjoint(map(str.lower, table.cells("source"))):
        return True
    return text is not None and question is not None and _holds_the_surveys(question, text, table)


def free_question_columns(table: Table) -> None:
    """In a table with a row for each person, "Question" heads the students' own questions."""
    for field in table.fields:
        if field.role == "question" and is_varied(sample(field.cells)):
            field.role = "text"


def record_decisions(
    table: Table, decisions: list[Decision], options: FileOptions
) -> list[Decision]:
    """One column is the text and one the rating. Any other field is not a question."""
    texts = [d.field for d in decisions if d.kind == "text" or d.field.role == "text"]
    text = None if options.text_columns else max(texts, key=_likeliest_text, default=None)
    rating = None if options.rating_columns else table.first("rating")

    def decided(decision: Decision) -> Decision:
        if decision.field is text:
            return Decision(text, "text")
        if decision.field is rating:
            return replace(as_rating(rating), kind="rating")
        is_kept = decision.kind in ("identifier", "date", "question")
        return decision if is_kept else Decision(decision.field, "other")

    return list(map(decided, decisions))


def with_question_column(decisions: list[Decision]) -> list[Decision]:
    """Finds a column such as "Type" that says which question the only comment on a row answers."""
    texts = [d.field for d in decisions if d.kind == "text"]
    if len(texts) != 1 or texts[0].role != "text":
        return [Decision(d.field, "other") if d.kind == "question" else d for d in decisions]
    found = next((d for d in decisions if _names_questions(d)), None)
    return [Decision(d.field, "question") if d is found else d for d in decisions]


def _names_questions(decision: Decision) -> bool:
    counts = sample(decision.field.cells)
    could_name = decision.kind in ("choice", "other") or decision.field.role == "group"
    if not could_name or len(counts) < 2 or is_varied(counts):
        return False
    is_named = _NAMES_THE_QUESTION.fullmatch(words(decision.field.heading))
    is_worded = all(re.search(r"[^\W\d]{3}", cell) for cell in counts) and not rank(counts)
    prompts = sum(cell.endswith("?") or bool(OPEN.search(words(cell))) for cell in counts)
    return is_worded and (bool(is_named) or prompts >= max(2, len(counts) - 1))


def _holds_the_surveys(question: Field, text: Field, table: Table) -> bool:
    """Whether a column holds the survey's questions. Students' own neither repeat nor lead."""
    counts = sample(question.cells)
    if not is_varied(counts) or table.first("survey"):
        return True
    asks_all = all(
        asked or not said for asked, said in zip(question.cells, text.cells, strict=True)
    )
    answers = re.search(r"text|answer|response", text.heading.lower())
    return asks_all and (bool(answers) or len(counts) < counts.total())


def _likeliest_text(field: Field) -> tuple[bool, bool, int]:
    return field.heading.lower() == "text", field.role == "text", sum(map(len, field.cells))
