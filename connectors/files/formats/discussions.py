"""Ed Discussion's and Piazza's nested threads, as a record for each public post."""

import re
from collections.abc import Iterator
from itertools import count

from connectors.files.account import Account
from connectors.files.formats.json_records import Record
from connectors.html import html_to_text
from connectors.subject_lines import with_subject
from domain.errors import BackrowError
from lexicons.locales.messages import N_

_STAFF_TAGS = ("instructor-note", "instructor-question")


def discussion_posts(
    records: list[tuple[int, Record]], account: Account
) -> list[tuple[int, Record]] | None:
    """The posts, numbered through the file, or None if these records are from neither tool."""
    threads = [r["result"] if isinstance(r.get("result"), dict) else r for _, r in records]
    if len(threads) == 1 and isinstance(threads[0].get("threads"), list):
        threads = threads[0]["threads"]
    first = threads[0] if threads and isinstance(threads[0], dict) else {}
    if {"document", "type"} <= first.keys():
        tool, posts_of = "Ed Discussion", _ed_posts
    elif {"history", "children"} <= first.keys():
        tool, posts_of = "Piazza", _piazza_posts
    elif {"thread_id", "subject", "content", "tag_good_arr"} <= first.keys():
        raise BackrowError(
            "This is Piazza's flat export, which does not say which posts are private. "
            "Import class_content.json, or paste the public posts into a text file, one a line."
        )
    else:
        return None
    posts, numbers = [], count(1)
    try:
        for number, thread in enumerate(threads, 1):
            for post in posts_of(thread, False):
                if post is None:
                    account.leave_out(next(numbers), N_("private or deleted"))
                else:
                    shared = {"thread": thread.get("id", number), "source": "forum"}
                    posts.append((next(numbers), post | shared))
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise BackrowError(
            f"This {tool} export has a layout that Backrow does not know. "
            "Paste the public posts into a text file, one a line, and import that."
        ) from None
    return posts


def _ed_posts(post: Record, hidden: bool) -> Iterator[Record | None]:
    """The post and its replies. Fields keep their places, so that columns count as in the file."""
    hidden = hidden or any(post.get(flag) for flag in ("is_private", "private", "deleted_at"))
    user = post.get("user") or {}
    text = post.get("text") or post["document"]
    if text.startswith("<document"):
        text = html_to_text(re.sub(r"<(/?)(paragraph|list-item|heading)\b", r"<\1p", text))
    role = user.get("course_role") or user.get("role") or "student"
    known = {
        "document": with_subject(post.get("title") or "", text),
        "user": user.get("name"),
        "email": user.get("email"),
        "staff": role != "student",
    }
    kept = ("id", "user_id", "created_at")
    yield None if hidden else {k: v if k in kept else None for k, v in post.items()} | known
    for reply in [*(post.get("answers") or []), *(post.get("comments") or [])]:
        yield from _ed_posts(reply, hidden)


def _piazza_posts(post: Record, hidden: bool) -> Iterator[Record | None]:
    """The post and its replies. A follow-up has its text in "subject", and no history."""
    private = post.get("status") in ("private", "deleted")
    hidden = hidden or private or bool((post.get("config") or {}).get("feed_groups"))
    if versions := post.get("history"):
        latest, first = versions[0], versions[-1]
        subject = html_to_text(latest.get("subject") or "")
        text = with_subject(subject, html_to_text(latest["content"]))
    else:
        first, text = post, html_to_text(post["subject"])
    by_staff = post["type"] == "i_answer" or any(t in _STAFF_TAGS for t in post.get("tags") or [])
    known = {"user_id": first.get("uid"), "created": first.get("created"), "staff": by_staff}
    yield None if hidden else {"document": text} | known
    for reply in post.get("children") or []:
        yield from _piazza_posts(reply, hidden)
