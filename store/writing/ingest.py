"""The one way in: a batch is masked, hashed, checked against erasures and stored, or not at all."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from domain.batch import Batch, Listing, Post
from domain.survey import Survey
from store.courses import find_course_id
from store.database import Store
from store.writing.audiences import save_audiences
from store.writing.imports.recognition import recognise
from store.writing.imports.records import begin, keep_account
from store.writing.intake import Counts, Import, Intake
from store.writing.listings import unlisted_posts
from store.writing.runs import begin_run, earlier_runs, follow_deletions
from store.writing.surveys.responses import add_survey, as_live

POST_TABLES = ("comments", "staff_posts")

# A post's values, by the names of their columns.
Row = dict[str, Any]


def ingest(
    store: Store,
    course: str,
    batch: Batch,
    mask: Callable[[str], str],
    now: datetime,
    *,
    imported: Import | None = None,
    oldest: datetime | None = None,
) -> int:
    """Stores a batch, and returns how many comments are new or changed.

    `now` is in the institution's zone. A file's batch comes with its import, which gets its counts.
    """
    with store.transaction():
        store.execute("INSERT OR IGNORE INTO courses (name) VALUES (:name)", {"name": course})
        if batch.new_run:
            begin_run(store, find_course_id(store, course), batch.new_run, now.date())
        intake = Intake(store, find_course_id(store, course), mask, now, imported, oldest)
        if imported:
            begin(intake, imported)
        for post in batch.posts:
            _add_post(intake, post)
        for survey in batch.surveys:
            _add_survey(intake, survey)
        for deleted in batch.deleted:
            _remove_for_good(intake, _key_at(intake, deleted))
        for listing in batch.listings:
            _remove_unlisted(intake, listing)
        save_audiences(store, intake.course_id, batch.audiences)
        for run_id in [] if imported else earlier_runs(store, intake.course_id):
            follow_deletions(store, run_id, batch)
            save_audiences(store, run_id, batch.audiences)
        for name, value in batch.cursor.items():
            store.execute(
                """INSERT OR REPLACE INTO cursors (course_id, name, value)
                VALUES (:course_id, :name, :value)""",
                {"course_id": intake.course_id, "name": name, "value": value},
            )
        if imported:
            imported.comments += intake.added
            keep_account(store, imported)
    return intake.added


def _add_survey(intake: Intake, survey: Survey) -> None:
    if intake.imported is None:
        add_survey(intake, as_live(intake, survey))
    elif any(response.texts or response.choices for response in survey.responses):
        keyed, is_known = recognise(intake, survey)
        intake.imported.surveys[keyed.survey.title] = is_known
        add_survey(intake, keyed)


def _add_post(intake: Intake, post: Post) -> None:
    store = intake.store
    key = store.hash(*post.identity) if post.identity else store.hash(post.key)
    created = intake.local(post.created) if post.created else None
    row: Row = {
        "course_id": intake.course_id,
        "key": key,
        "path": post.key if post.listable else None,
        "thread": store.number("thread", post.thread or post.key),
        "created": created.timestamp() if created else None,
        "edited": post.edited.timestamp() if post.edited else 0,
        "person": store.person(post.author),
        "url": post.url,
        "import_id": intake.import_id,
    }
    aliases = intake.aliases(post.author, post.identifiers)
    counts = intake.imported.posts if intake.imported else Counts()
    if post.by_staff:
        _add_staff_post(intake, row, counts)
    elif not post.text.strip():
        _remove(intake, key)
    elif not intake.admits(key, aliases, created):
        counts.barred += 1
    else:
        intake.keep_aliases(row["person"], aliases)
        row["digest"] = store.hash(post.text)
        find = "SELECT id, digest, edited FROM comments WHERE course_id = :course_id AND key = :key"
        if stored := store.execute(find, row).fetchone():
            comment_id, digest, edited = stored
            if row["edited"] < edited:
                counts.known += 1
                return
            _note_read_again(intake, "comments", row)
            _update_comment(intake, post, row | {"id": comment_id}, digest)
            counts.known += digest == row["digest"]
            counts.edited += digest != row["digest"]
        else:
            _insert_comment(intake, post, row, created)
            counts.new += 1


def _add_staff_post(intake: Intake, row: Row, counts: Counts) -> None:
    store, this = intake.store, "course_id = :course_id AND key = :key"
    store.execute(f"DELETE FROM comments WHERE {this}", row)
    if store.execute(
        f"UPDATE staff_posts SET path = :path, thread = :thread, created = :created WHERE {this}",
        row,
    ).rowcount:
        _note_read_again(intake, "staff_posts", row)
        counts.known += 1
    else:
        store.execute(
            """INSERT INTO staff_posts (course_id, key, path, thread, created, import_id)
            VALUES (:course_id, :key, :path, :thread, :created, :import_id)""",
            row,
        )
        counts.new += 1


def _note_read_again(intake: Intake, table: str, row: Row) -> None:
    """Keeps a post that a later file or a sync also has from going with its first import."""
    if intake.imported:
        intake.note_repeat(row["key"])
    else:
        intake.store.execute(
            f"""UPDATE {table} SET import_id = NULL
            WHERE course_id = :course_id AND key = :key AND import_id IS NOT NULL""",
            row,
        )


def _insert_comment(intake: Intake, post: Post, row: Row, created: datetime | None) -> None:
    is_recent = created is not None and intake.now - created < timedelta(days=1)
    intake.store.execute(
        """INSERT INTO comments (course_id, key, digest, source, person, day, path, created,
        edited, thread, place, url, live, import_id, text) VALUES (:course_id, :key, :digest,
        :source, :person, :day, :path, :created, :edited, :thread, :place, :url, :live,
        :import_id, :text)""",
        {
            **row,
            "source": post.source,
            "day": (created or intake.now).date().isoformat(),
            "place": post.place,
            "live": is_recent and not intake.imported,
            "text": intake.clean(post.text),
        },
    )
    intake.added += 1


def _update_comment(intake: Intake, post: Post, row: Row, stored_digest: bytes) -> None:
    """Follows a post that has moved, and has one that was edited analysed again."""
    store = intake.store
    if post.listable and not intake.imported:
        store.execute(
            """UPDATE comments SET path = :path, thread = :thread, url = :url
            WHERE id = :id AND path IS NOT :path""",
            row,
        )
    if post.edited:
        store.execute("UPDATE comments SET edited = :edited WHERE id = :id", row)
    if row["digest"] == stored_digest:
        return
    for table in ("points", "sentences", "corrections", "placements"):
        store.execute(f"DELETE FROM {table} WHERE comment_id = :id", row)
    store.execute(
        """UPDATE comments SET text = :text, digest = :digest, model = '', language = NULL
        WHERE id = :id""",
        row | {"text": intake.clean(post.text)},
    )
    intake.added += 1


def _remove(intake: Intake, key: bytes) -> None:
    for table in POST_TABLES:
        intake.store.execute(
            f"DELETE FROM {table} WHERE course_id = :course_id AND key = :key",
            {"course_id": intake.course_id, "key": key},
        )


def _key_at(intake: Intake, path: str) -> bytes:
    """Finds the stored key of the post at a path, which its identity may have given it."""
    for table in POST_TABLES:
        find = f"SELECT key FROM {table} WHERE course_id = :course_id AND path = :path"
        for (key,) in intake.store.execute(find, {"course_id": intake.course_id, "path": path}):
            return bytes(key)
    return intake.store.hash(path)


def _remove_for_good(intake: Intake, key: bytes) -> None:
    """Leaves a tombstone, so that a late copy of the post does not bring it back."""
    _remove(intake, key)
    intake.store.execute(
        """INSERT OR REPLACE INTO tombstones (course_id, key, importable)
        VALUES (:course_id, :key, FALSE)""",
        {"course_id": intake.course_id, "key": key},
    )


def _remove_unlisted(intake: Intake, listing: Listing) -> None:
    for table in POST_TABLES:
        for key, _ in unlisted_posts(intake.store, table, intake.course_id, listing):
            _remove(intake, key)
