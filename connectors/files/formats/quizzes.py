"""Blackboard's and Brightspace's results, which hold their questions in cells, as plain tables."""

import re
from dataclasses import replace

from connectors.files.account import Account
from connectors.files.cells import plain
from connectors.files.table import Field, Table
from connectors.questions.answers import words
from domain.errors import BackrowError
from lexicons.locales.messages import N_

_BLACKBOARD = re.compile(r"(question id|question|answer|possible points|(auto|manual) score) (\d+)")
_TICKS = {"checked": True, "unchecked": False}


def straightened(table: Table, account: Account) -> Table:
    """The table with its questions where they are looked for. Other tools' tables are unchanged."""
    fields = {words(field.heading): field for field in table.fields}
    if {"question id 1", "question 1", "answer 1"} <= fields.keys():
        return _blackboard(table, fields)
    if {"q type", "q text", "answer"} <= fields.keys():
        return _brightspace(table, fields, account)
    return table


def _blackboard(table: Table, fields: dict[str, Field]) -> Table:
    """Each "Answer N" takes its heading from the "Question N" beside it."""
    for heading, field in fields.items():
        if match := _BLACKBOARD.fullmatch(heading):
            field.role = "system"
            if match[1] == "answer":
                beside = fields.get(f"question {match[3]}")
                asked = {plain(cell) for cell in beside.cells if cell} if beside else set()
                if len(asked) != 1:
                    raise BackrowError(
                        "This Blackboard download has different questions in one column. "
                        'Download the results "By Question and User" instead.'
                    )
                field.heading, field.role = " ".join(asked.pop().split()), None
    return table


def _brightspace(table: Table, fields: dict[str, Field], account: Account) -> Table:
    """A row for each answer given, in place of a row for each option offered."""
    who = fields.get("username") or fields.get("org defined id")
    match = fields.get("answer match")
    if who is None or match is None or not all(who.cells):
        raise BackrowError(
            "This Brightspace report does not say on each row whose answer it is. Export the "
            "attempts with usernames, or paste the written answers into a text file, one a line."
        )
    answer, question = fields["answer"], fields["q text"]
    ticks = [_TICKS.get(cell.casefold()) for cell in match.cells]
    for row, tick in enumerate(ticks):
        if tick is False:
            account.leave_out(table.row_numbers[row], N_("an option that was not ticked"))
        elif tick is None and match.cells[row]:
            # A short answer is in "Answer Match".
            answer.cells[row] = match.cells[row]
    for field in table.fields:
        field.role = field.role if field.role in ("user", "first", "last") else "system"
    who.role, answer.role, question.role = "user", "text", "question"
    attempts = fields["attempt"].cells if "attempt" in fields else [""] * len(ticks)
    joins = [f"{user} {attempt}" for user, attempt in zip(who.cells, attempts, strict=True)]
    joined = replace(table, fields=[*table.fields, replace(who, cells=joins, role="response")])
    return joined.only([row for row, tick in enumerate(ticks) if tick is not False])
