"""Ends a course's run and starts the next. An earlier run loses its words and keeps its figures."""

from collections.abc import Iterable
from datetime import date

from domain.batch import Batch, NewRun
from domain.course import FEWEST_FOR_A_RUN
from store.courses import free_name
from store.database import Store
from store.writing.listings import unlisted_posts

# A condition on `comments`, true of those whose words are gone.
WORDLESS = "digest = x''"


def begin_run(store: Store, course_id: int, run: NewRun, today: date) -> None:
    """Gives a course's name and cursors to a new run, unless too little came before it."""
    began = min(run.starts or today, today)
    values: dict[str, object] = {"old": course_id, "began": began.isoformat()}
    (written,) = store.execute(
        """SELECT (SELECT count(*) FROM comments
            WHERE course_id = :old AND source != 'survey' AND day <= :began)
        + (SELECT count(DISTINCT r.key) FROM responses r JOIN surveys s ON s.id = survey_id
            WHERE course_id = :old AND coalesce(day <= :began, TRUE))""",
        values,
    ).fetchone()
    if written < FEWEST_FOR_A_RUN:
        return
    (name,) = store.execute("SELECT name FROM courses WHERE id = :old", values).fetchone()
    values |= {"name": name, "old_name": free_name(store, f"{name} (to {began})")}
    (values["new"],) = store.execute(
        """INSERT INTO courses (name, starts, follows, origin, began)
        SELECT :old_name || :old, :began, :old_name, origin, :began FROM courses WHERE id = :old
        RETURNING id""",
        values,
    ).fetchone()
    for statement in (
        """UPDATE courses SET name = :old_name, ends = min(coalesce(ends, :began), :began),
            starts = iif(starts < :began, starts, NULL) WHERE id = :old""",
        "UPDATE courses SET name = :name WHERE id = :new",
        "UPDATE courses SET latest_run = :new WHERE :old IN (id, latest_run)",
        "UPDATE surveys SET closed = TRUE WHERE course_id = :old",
        "UPDATE cursors SET course_id = :new WHERE course_id = :old",
        "UPDATE health SET course_id = :new WHERE course_id = :old",
        # What was erased stays out of the new run, and so does what the old one read.
        """INSERT OR IGNORE INTO tombstones (course_id, key, importable)
        SELECT :new, key, importable FROM tombstones WHERE course_id = :old
        UNION ALL SELECT :new, key, FALSE FROM comments WHERE course_id = :old AND path IS NOT NULL
        UNION ALL SELECT :new, r.key, FALSE FROM responses r JOIN surveys s ON s.id = survey_id
            WHERE course_id = :old AND NOT imported""",
    ):
        store.execute(statement, values)


def earlier_runs(store: Store, course_id: int) -> list[int]:
    """Lists the runs that were read from the same source before this one."""
    query = "SELECT id FROM courses WHERE latest_run = :course"
    return [run_id for (run_id,) in store.execute(query, {"course": course_id})]


def follow_deletions(store: Store, run_id: int, batch: Batch) -> None:
    """Takes from a run that is over the words that a batch shows to be deleted or changed."""
    run, gone = {"run": run_id}, []
    at_path = "SELECT id, digest FROM comments WHERE course_id = :run AND path = :path"
    now_reads = {post.key: store.hash(post.text) for post in batch.posts}
    unlisted = [
        path
        for listing in batch.listings
        for _, path in unlisted_posts(store, "comments", run_id, listing)
    ]
    for path in (*now_reads, *batch.deleted, *unlisted):
        stored = store.execute(at_path, run | {"path": path})
        gone += [comment_id for comment_id, digest in stored if digest != now_reads.get(path)]
    for survey in batch.surveys:
        if survey.complete:
            kept = {store.hash(survey.key, response.key) for response in survey.responses}
            stored = store.execute(
                f"""SELECT c.id, r.key FROM surveys s JOIN responses r ON survey_id = s.id
                JOIN comments c ON response_id = r.id
                WHERE s.course_id = :run AND s.key = :key AND NOT c.{WORDLESS}""",
                run | {"key": store.hash(survey.key)},
            )
            gone += [comment_id for comment_id, key in stored if key not in kept]
    _drop_words(store, gone)


def keep_figures(store: Store, version: str) -> None:
    """Takes the comments that have lost their words out of a new model's queue."""
    store.execute(
        f"""UPDATE comments INDEXED BY comments_by_model SET model = :version
        WHERE (model < :version OR model > :version) AND {WORDLESS}""",
        {"version": version},
    )


def _drop_words(store: Store, comment_ids: Iterable[int]) -> None:
    rows = [{"id": comment_id} for comment_id in comment_ids]
    for statement in (
        # These are in no figure.
        "DELETE FROM comments WHERE id = :id AND (language IS NULL OR instr(flags, 'wellbeing'))",
        "DELETE FROM sentences WHERE comment_id = :id",
        "DELETE FROM corrections WHERE comment_id = :id",
        "UPDATE points SET target = NULL WHERE comment_id = :id",
        """UPDATE comments SET text = '', digest = x'', hidden = TRUE, path = NULL, url = NULL
        WHERE id = :id""",
    ):
        store.executemany(statement, rows)
