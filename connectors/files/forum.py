"""Moodle's forum export, whose column names are the same in every language."""

import re

from connectors.files.cells import words
from connectors.files.headings import Role
from connectors.files.kinds import Decision
from connectors.files.reading import Kind
from connectors.files.rows import Rows
from connectors.files.table import Table
from connectors.html import html_to_text
from connectors.moodle.forums import adds_something, post_identity
from connectors.moodle.people import person_of
from domain.batch import Batch, Post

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


def read_forum(rows: Rows) -> Batch:
    """Keys end as the live connector's do, but cannot start so: the file names no forum."""
    headings = [words(field.heading) for field in rows.table.fields]
    posts = {}
    for row, cells in enumerate(zip(*(field.cells for field in rows.table.fields), strict=True)):
        post = dict(zip(headings, cells, strict=True))
        hidden = (post["privatereplyto"], post.get("deleted", ""))
        if all(flag.lower() in _UNSET for flag in hidden) and (text := _text(post)):
            thread = f"file/moodle/{post['discussion']}"
            key = f"{thread}/{post['id']}"
            author = person_of(post["userid"]) if rows.authors[row] else None
            posts[key] = Post(
                key,
                "forum",
                text,
                author,
                rows.dates[row],
                thread,
                rows.by_staff[row],
                "forum",
                identity=post_identity(post["id"]),
            )
    return Batch(posts=list(posts.values()))


def _text(post: dict[str, str]) -> str:
    if post["messageformat"] == _HTML:
        text = html_to_text(post["message"])
    else:
        # With "Remove HTML", a quotation's lines start with ">".
        text = re.sub(r"(?m)^>.*\n?", "", post["message"]).strip()
    subject = post.get("subject", "")
    if post["parent"] == "0" and adds_something(subject, text):
        return f"{subject}\n\n{text}".strip()
    return text
