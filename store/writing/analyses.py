"""The work queue, which is whatever the current model has not analysed, and its results."""

import json
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.analysis import Analysis, Opinion, Passage, Sentence
from store.database import Store
from store.writing.runs import WORDLESS


@dataclass(frozen=True)
class Job:
    comment_id: int
    digest: bytes
    passage: Passage


def pending(store: Store, version: str, characters: int, taken: Collection[int] = ()) -> list[Job]:
    """Returns about this much text to analyse: new posts first, and another model's work last."""
    jobs: list[Job] = []
    # Three ranges of the index, since `model != :version` would scan it whole.
    conditions = (
        "model = '' AND :version != ''",
        "model > '' AND model < :version",
        "model > :version",
    )
    for condition in conditions:
        rows = store.execute(
            f"""SELECT comments.id, digest, comments.text, source, questions.text
            FROM comments LEFT JOIN questions ON questions.id = question_id
            WHERE {condition} AND NOT {WORDLESS}
            ORDER BY model DESC, live DESC, comments.id DESC""",
            {"version": version},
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
    """Counts the comments that this version of the model has not analysed."""
    count = "SELECT count(*) FROM comments WHERE model < :version OR model > :version"
    return int(store.execute(count, {"version": version}).fetchone()[0])


def save_analyses(
    store: Store, version: str, jobs: Sequence[Job], analyses: Sequence[Analysis | None]
) -> None:
    """Stores each job's analysis. One that failed is set aside until there is another model."""
    with store.transaction():
        for job, analysis in zip(jobs, analyses, strict=True):
            found = analysis or Analysis("")
            saved = store.execute(
                """UPDATE comments SET model = :model, language = :language, sentiment = :sentiment,
                    score = :score, attention = :attention, emotions = :emotions, flags = :flags,
                    alarms = :alarms
                WHERE id = :comment AND digest = :digest RETURNING course_id""",
                {
                    "model": version,
                    "language": found.language or None,
                    "sentiment": found.sentiment,
                    "score": found.score,
                    "attention": found.attention,
                    "emotions": " ".join(found.emotions),
                    "flags": " ".join(
                        [*found.flags, "unscreened"] if found.unscreened else found.flags
                    ),
                    "alarms": json.dumps(found.alarms),
                    "comment": job.comment_id,
                    "digest": job.digest,
                },
            ).fetchone()
            if saved:  # unless it was edited or deleted meanwhile
                _save_parts(store, saved[0], job, found)


def add_point(
    store: Store, comment_id: int, course_id: int, sentence_id: int | None, kind: str, at: Opinion
) -> None:
    """Stores a point and its vector. It has no cause until it is grouped."""
    point_id = store.execute(
        """INSERT INTO points
            (comment_id, course_id, sentence_id, kind, start, end, topic, target, confidence)
        VALUES (:comment, :course, :sentence, :kind, :start, :end, :topic, :target, :confidence)""",
        {
            "comment": comment_id,
            "course": course_id,
            "sentence": sentence_id,
            "kind": kind,
            "start": at.start,
            "end": at.end,
            "topic": at.topic,
            "target": at.target,
            "confidence": at.confidence,
        },
    ).lastrowid
    store.execute(
        "INSERT INTO vectors (point_id, vector) VALUES (:point, :vector)",
        {"point": point_id, "vector": at.vector},
    )


def _save_parts(store: Store, course_id: int, job: Job, analysis: Analysis) -> None:
    for table in ("points", "sentences"):
        store.execute(f"DELETE FROM {table} WHERE comment_id = :id", {"id": job.comment_id})
    if "wellbeing" in analysis.flags or not analysis.sentences:
        return
    sentence_ids = []
    for sentence in analysis.sentences:
        sentence_id = _add_sentence(store, job.comment_id, course_id, sentence)
        sentence_ids.append(sentence_id)
        if sentence.asks:
            whole = Opinion(sentence.text, sentence.start, sentence.end, vector=sentence.vector)
            add_point(store, job.comment_id, course_id, sentence_id, sentence.asks, whole)
    starts = [sentence.start for sentence in analysis.sentences]
    for opinion in _corrected(store, job, analysis.opinions):
        if opinion.polarity:
            sentence_id = sentence_ids[max(0, bisect_right(starts, opinion.start) - 1)]
            add_point(store, job.comment_id, course_id, sentence_id, opinion.polarity, opinion)


def _add_sentence(store: Store, comment_id: int, course_id: int, sentence: Sentence) -> int | None:
    return store.execute(
        """INSERT INTO sentences (comment_id, course_id, start, sentiment, act, text)
        VALUES (:comment, :course, :start, :sentiment, :act, :text)""",
        {
            "comment": comment_id,
            "course": course_id,
            "start": sentence.start,
            "sentiment": sentence.sentiment,
            "act": sentence.act,
            "text": sentence.text,
        },
    ).lastrowid


def _corrected(store: Store, job: Job, opinions: list[Opinion]) -> list[Opinion]:
    """Puts a teacher's word on a span in place of whatever a model finds there."""
    rows = store.execute(
        """SELECT start, end, polarity, topic, target, vector FROM corrections
        WHERE comment_id = :comment""",
        {"comment": job.comment_id},
    )
    for start, end, polarity, topic, target, vector in rows:
        phrase = job.passage.text[start:end]
        opinions = [other for other in opinions if other.end <= start or other.start >= end]
        opinions.append(Opinion(phrase, start, end, polarity, topic, target, vector=vector))
    return opinions
