"""The work queue, which is whatever the current model has not analysed, and its results."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.analysis import Analysis, Opinion, Passage
from store.database import Store


@dataclass(frozen=True)
class Job:
    comment_id: int
    digest: bytes
    passage: Passage


def pending(store: Store, version: str, characters: int, taken: Collection[int] = ()) -> list[Job]:
    """About this much text: what was just written first, and what another model has read last."""
    jobs: list[Job] = []
    conditions = "model = '' AND ?1 != ''", "model > '' AND model < ?1", "model > ?1"
    for condition in conditions:
        rows = store.execute(
            f"""SELECT comments.id, digest, comments.text, source, questions.text
            FROM comments LEFT JOIN questions ON questions.id = question_id
            WHERE {condition} ORDER BY model DESC, live DESC, comments.id DESC""",
            [version],
        )
        for comment_id, digest, text, source, question in rows:
            if comment_id not in taken:
                jobs.append(Job(comment_id, digest, Passage(text, source, question)))
                characters -= len(text) + 50
            if characters <= 0:
                rows.close()
                return jobs
    return jobs


def count_pending(store: Store, version: str) -> int:
    count = "SELECT count(*) FROM comments WHERE model < ?1 OR model > ?1"
    return int(store.execute(count, [version]).fetchone()[0])


def save_analyses(
    store: Store, version: str, jobs: Sequence[Job], analyses: Sequence[Analysis | None]
) -> None:
    """A comment whose analysis failed is set aside, until there is another model."""
    with store.transaction():
        for job, analysis in zip(jobs, analyses, strict=True):
            found = analysis or Analysis("")
            saved = store.execute(
                """UPDATE comments SET model = ?, language = nullif(?, ''), sentiment = ?,
                score = ?, attention = ?, emotions = ?, flags = ? WHERE id = ? AND digest = ?
                RETURNING course_id""",
                (
                    *(version, found.language, found.sentiment, found.score, found.attention),
                    *(" ".join(found.emotions), " ".join(found.flags), job.comment_id, job.digest),
                ),
            ).fetchone()
            if saved:  # unless it was edited or deleted meanwhile
                _save_parts(store, saved[0], job, found)


def _save_parts(store: Store, course_id: int, job: Job, analysis: Analysis) -> None:
    for table in ("points", "sentences"):
        store.execute(f"DELETE FROM {table} WHERE comment_id = ?", [job.comment_id])
    if "wellbeing" in analysis.flags or not analysis.sentences:
        return
    sentence_ids = []
    for sentence in analysis.sentences:
        sentence_id = store.execute(
            "INSERT INTO sentences VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (
                *(job.comment_id, course_id, sentence.start),
                *(sentence.sentiment, sentence.act, sentence.text),
            ),
        ).lastrowid
        sentence_ids.append(sentence_id)
        if sentence.asks:
            whole = Opinion(sentence.text, sentence.start, sentence.end, vector=sentence.vector)
            add_point(store, job.comment_id, course_id, sentence_id, sentence.asks, whole)
    starts = [sentence.start for sentence in analysis.sentences]
    for opinion in _corrected(store, job, analysis.opinions):
        if opinion.polarity:
            sentence_id = sentence_ids[max(0, bisect_right(starts, opinion.start) - 1)]
            add_point(store, job.comment_id, course_id, sentence_id, opinion.polarity, opinion)


def add_point(
    store: Store, comment_id: int, course_id: int, sentence_id: int | None, kind: str, at: Opinion
) -> None:
    point_id = store.execute(
        "INSERT INTO points VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        (
            *(comment_id, course_id, sentence_id, kind),
            *(at.start, at.end, at.topic, at.target, at.confidence),
        ),
    ).lastrowid
    store.execute("INSERT INTO vectors VALUES (?, ?)", [point_id, at.vector])


def _corrected(store: Store, job: Job, opinions: list[Opinion]) -> list[Opinion]:
    """A teacher's word on a span stands in place of whatever a model finds there."""
    rows = store.execute(
        "SELECT start, end, polarity, topic, target, vector FROM corrections WHERE comment_id = ?",
        [job.comment_id],
    )
    for start, end, polarity, topic, target, vector in rows:
        phrase = job.passage.text[start:end]
        opinions = [other for other in opinions if other.end <= start or other.start >= end]
        opinions.append(Opinion(phrase, start, end, polarity, topic, target, vector=vector))
    return opinions
