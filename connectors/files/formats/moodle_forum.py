"""Moodle's forum export, whose column names are the same in every language."""

import re

from connectors.files.account import Account
from connectors.files.columns.decision import Decision
from connectors.files.columns.headings import Role
from connectors.files.people import Rows
from connectors.files.reading import Kind
from connectors.files.table import Table
from connectors.html import html_to_text
from connectors.moodle.forums import post_identity
from connectors.moodle.people import person_of
from connectors.questions.answers import words
from connectors.subject_lines import with_subject
from domain.batch import Batch, Post
from lexicons.locales.messages import N_

_COLUMNS: dict[str, tuple[Role, Kind]] = {
    "id": ("id", "identifier"),
    "discussion": ("thread", "other"),
    "userid": ("user", "identifier"),
    "userfullname": ("name", "identifier"),
    "created": ("date", "date"),
    "message": ("text", "text"),
}
_REQUIRED = {"id", "discussion", "parent", "userid", "message", "messageformat", "privatereplyto"}
_HTML = "1"
_UNSET = ("", "0", "no", "false")


def is_moodle_forum(table: Table) -> bool:
    return _REQUIRED.issubset(words(field.heading) for field in table.fields)


def forum_decisions(table: Table) -> list[Decision]:
    decisions = []
    for field in table.fields:
        field.role, kind = _COLUMNS.get(words(field.heading), ("system", "other"))
        decisions.append(Decision(field, kind))
    return decisions


def read_forum(rows: Rows, account: Account) -> Batch:
    """Keys end as the live connector's do, but cannot start so: the file names no forum."""
    headings = [words(field.heading) for field in rows.table.fields]
    posts = {}
    for row, cells in enumerate(zip(*(field.cells for field in rows.table.fields), strict=True)):
        post = dict(zip(headings, cells, strict=True))
        hidden = (post["privatereplyto"], post.get("deleted", ""))
        thread = f"file/moodle/{post['discussion']}"
        key, number = f"{thread}/{post['id']}", rows.table.row_numbers[row]
        if not all(flag.lower() in _UNSET for flag in hidden):
            account.leave_out(number, N_("private or deleted"))
        elif not (text := _text(post)):
            account.leave_out(number, N_("empty"))
        elif key in posts:
            account.leave_out(number, N_("the same post again"))
        else:
            author = person_of(post["userid"]) if rows.authors[row] else None
            posts[key] = Post(
                key=key,
                source="forum",
                text=text,
                author=author,
                created=rows.dates[row],
                thread=thread,
                by_staff=rows.by_staff[row],
                place="forum",
                identity=post_identity(post["id"]),
                identifiers=(author, *rows.identifiers[row]) if author else (),
            )
    return Batch(posts=list(posts.values()))


def _text(post: dict[str, str]) -> str:
    if post["messageformat"] == _HTML:
        text = html_to_text(post["message"])
    else:
        # With "Remove HTML", a quotation's lines start with ">".
        text = re.sub(r"(?m)^>.*\n?", "", post["message"]).strip()
    return with_subject(post.get("subject", ""), text) if post["parent"] == "0" else text
