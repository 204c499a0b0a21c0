"""The one way in: a batch is masked, hashed, checked against erasures and stored, or not at all."""

from collections.abc import Callable
from datetime import datetime, timedelta

from domain.batch import Batch, Listing, Post
from store.courses import find_course_id
from store.database import Store
from store.writing.intake import Intake
from store.writing.surveys import add_survey

POST_TABLES = ("comments", "staff_posts")


def ingest(
    store: Store,
    course: str,
    batch: Batch,
    mask: Callable[[str], str],
    now: datetime,
    *,
    imported: bool = False,
    oldest: datetime | None = None,
) -> int:
    """Returns how many comments are new or changed. `now` is in the institution's zone."""
    with store.transaction():
        store.execute("INSERT OR IGNORE INTO courses (name) VALUES (?)", [course])
        intake = Intake(store, find_course_id(store, course), mask, now, imported, oldest)
        for post in batch.posts:
            _add_post(intake, post)
        for survey in batch.surveys:
            add_survey(intake, survey)
        for path in batch.deleted:
            _remove(intake, path)
            store.execute(
                "INSERT OR REPLACE INTO tombstones VALUES (?, ?, 0)",
                [intake.course_id, _key(store, path)],
            )
        for listing in batch.listings:
            _remove_unlisted(intake, listing)
        store.executemany(
            "INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)",
            [(intake.course_id, name, value) for name, value in batch.cursor.items()],
        )
    return intake.added


def _add_post(intake: Intake, post: Post) -> None:
    store, course_id = intake.store, intake.course_id
    key, person = _key(store, post.key), store.person(post.author)
    created = intake.local(post.created) if post.created else None
    moment = created.timestamp() if created else None
    thread = store.number("thread", post.thread or post.key)
    # Kept for listings to find. A plain file's keys may be made of its cells, authors and all.
    path = post.key if post.key.startswith(("moodle/", "slack/")) else None
    if post.by_staff or not post.text.strip():
        _remove(intake, post.key)
    if post.by_staff:
        row = course_id, key, path, thread, moment
        store.execute("INSERT INTO staff_posts VALUES (?, ?, ?, ?, ?)", row)
    elif post.text.strip() and intake.admits(key, person, created):
        digest = store.hash(post.text)
        find = "SELECT id, digest FROM comments WHERE course_id = ? AND key = ?"
        comment_id, known = store.execute(find, [course_id, key]).fetchone() or (None, None)
        if comment_id:
            if path and not intake.imported:
                move = "UPDATE comments SET path = ?1, thread = ?2, url = ?3 WHERE id = ?4"
                store.execute(f"{move} AND path IS NOT ?1", [path, thread, post.url, comment_id])
            if known != digest:
                _replace_text(store, comment_id, intake.clean(post.text), digest)
                intake.added += 1
            return
        intake.added += 1
        live = not intake.imported and bool(created and intake.now - created < timedelta(days=1))
        store.execute(
            """INSERT INTO comments (course_id, key, digest, source, person, day, path, created,
            thread, place, url, live, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                *(course_id, key, digest, post.source, person),
                (created or intake.now).date().isoformat(),
                *(path, moment, thread, post.place, post.url, live, intake.clean(post.text)),
            ),
        )


def _key(store: Store, path: str) -> bytes:
    """A Moodle post is the same post in a forum's export, and when moved to another forum."""
    is_moodle_post = path.startswith(("moodle/forum/", "file/moodle/"))
    return (
        store.hash("moodle post", path.rpartition("/")[2]) if is_moodle_post else store.hash(path)
    )


def _replace_text(store: Store, comment_id: int, text: str, digest: bytes) -> None:
    for table in ("points", "sentences", "corrections"):
        store.execute(f"DELETE FROM {table} WHERE comment_id = ?", [comment_id])
    store.execute(
        "UPDATE comments SET text = ?, digest = ?, model = '', language = NULL WHERE id = ?",
        [text, digest, comment_id],
    )


def _remove(intake: Intake, path: str) -> None:
    for table in POST_TABLES:
        delete = f"DELETE FROM {table} WHERE course_id = ? AND key = ?"
        intake.store.execute(delete, [intake.course_id, _key(intake.store, path)])


def _remove_unlisted(intake: Intake, listing: Listing) -> None:
    since = listing.since.timestamp() if listing.since else float("-inf")
    until = listing.until.timestamp() if listing.until else float("inf")
    for table in POST_TABLES:
        stored = intake.store.execute(
            f"""SELECT path FROM {table} WHERE course_id = ? AND path BETWEEN ? AND ?
            AND created >= ? AND created < ?""",
            [intake.course_id, listing.prefix, listing.prefix + "\U0010ffff", since, until],
        )
        for path in {path for (path,) in stored} - listing.keys:
            _remove(intake, path)
