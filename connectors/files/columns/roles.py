"""Corrects what a heading says of its column, where the cells say otherwise."""

import re
from collections import Counter

from connectors.files.cells import EMAIL
from connectors.files.columns.headings import ASKS_WHO, Role
from connectors.files.columns.prose import is_sentence, is_varied, sample, share
from connectors.files.dates import looks_like_date
from connectors.files.table import Field, Table
from connectors.questions.answers import words
from connectors.questions.ladders import is_yes_or_no
from connectors.questions.scales import closed_question
from connectors.questions.stated import RATED

_OFTEN_RATED = ("course", "instructor", "teacher", "tutor", "lecturer", "content", "feedback")
_ALSO_ASKED_ABOUT = ("group", "label", "staff", "place", "thread", "question")
_RATED_IN_NUMBERS = ("staff", "location", "forum", "discussion", "campus", "department")
_GIVEN_BY_OTHERS = ("sentiment", "label", "category", "grade")


def settle_roles(table: Table) -> None:
    """Sets each field's role, and whether it is part of the keys."""
    for field in table.fields:
        counts = sample(field.cells)
        field.role = _role(field, counts)
        field.keyed = field.role in (None, "text", "rating") and bool(field.heading)
        if field.role in _ALSO_ASKED_ABOUT and _holds_answers(field, counts):
            field.role = None


def _role(field: Field, counts: Counter[str]) -> Role | None:
    role = field.role
    short = Counter({cell[:300]: n for cell, n in counts.items()})
    if role in (None, "name", "user") and share(short, EMAIL.fullmatch) > 0.6:
        return "email"
    if role is None:
        if share(short, looks_like_date) > 0.6:
            return "date"
        who = ASKS_WHO.search(words(field.heading))
        # Unlike the answers to "Did the tutor know your name?".
        if who and share(counts, lambda cell: is_sentence(cell) or is_yes_or_no(cell)) < 0.3:
            return "name" if who["name"] else "identifier"
        return "id" if _is_row_number(field) else None
    if role == "date" and share(short, lambda cell: not re.search(r"\d", cell)) > 0.6:
        return "system"
    # "Course", "Instructor" and "Response" may also head comments.
    if role in ("group", "label", "response") and _is_prose(counts):
        return "text" if role == "response" else None
    rated = words(field.heading) in _OFTEN_RATED and closed_question("", counts).kind == "scale"
    return None if rated else role


def _holds_answers(field: Field, counts: Counter[str]) -> bool:
    """Whether a heading such as "Staff" names the thing that is rated or commented on."""
    if field.role == "staff" and _is_prose(counts):
        return True
    question = closed_question("", counts)
    in_numbers = words(field.heading) in _RATED_IN_NUMBERS
    is_coded = words(field.heading) in _GIVEN_BY_OTHERS
    return question.kind == "scale" and not is_coded and (in_numbers or bool(question.good_end))


def _is_prose(counts: Counter[str]) -> bool:
    return share(counts, is_sentence) > 0.4 and is_varied(counts)


def _is_row_number(field: Field) -> bool:
    """A first column that numbers the rows, under any heading in any language."""
    if field.position or "?" in field.heading or RATED.search(words(field.heading)):
        return False
    size = len(field.cells)
    return set(field.cells) in ({str(n + start) for n in range(size)} for start in (0, 1))
