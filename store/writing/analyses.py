"""The work queue, which is whatever the current model has not analysed, and its results."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial

from domain.analysis import Analysis, Passage, Sentence
from lexicons.languages.words import UNSPACED
from lexicons.stems import stems
from store.database import Store
from store.writing.neighbours import Setting, texts_of
from store.writing.points import save_points
from store.writing.runs import WORDLESS


@dataclass(frozen=True)
class Job:
    comment_id: int
    digest: bytes
    passage: Passage


def pending(store: Store, version: str, characters: int, taken: Collection[int] = ()) -> list[Job]:
    """Returns about this much text to analyse: new posts first, and another model's work last."""
    jobs: list[Job] = []
    neighbours = cache(partial(texts_of, store))
    # Three ranges of the index, since `model != :version` would scan it whole.
    conditions = (
        "model = '' AND :version != ''",
        "model > '' AND model < :version",
        "model > :version",
    )
    for condition in conditions:
        rows = store.execute(
            f"""SELECT comments.id, digest, comments.text, source, questions.text,
                course_id, survey_id, place
            FROM comments LEFT JOIN questions ON questions.id = question_id
            WHERE {condition} AND NOT {WORDLESS}
            ORDER BY model DESC, live DESC, comments.id DESC""",
            {"version": version},
        )
        for comment_id, digest, text, source, question, *setting in rows:
            if comment_id not in taken:
                passage = Passage(text, source, question, neighbours(Setting(*setting)))
                jobs.append(Job(comment_id, digest, passage))
                characters -= len(text) + 50
            if characters <= 0:
                rows.close()
                return jobs
    return jobs


def has_new_posts(store: Store) -> bool:
    """Tells whether any post that was read within a day of being written is yet to be analysed."""
    query = f"SELECT 1 FROM comments WHERE model = '' AND live = 1 AND NOT {WORDLESS} LIMIT 1"
    return store.execute(query).fetchone() is not None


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
                _save_parts(store, saved[0], job.comment_id, found)


def _save_parts(store: Store, course_id: int, comment_id: int, analysis: Analysis) -> None:
    store.execute("DELETE FROM sentences WHERE comment_id = :id", {"id": comment_id})
    sentences = [] if "wellbeing" in analysis.flags else analysis.sentences
    sentence_at = {
        s.start: _add_sentence(store, comment_id, course_id, s, analysis.language)
        for s in sentences
    }
    save_points(store, comment_id, analysis.points, sentence_at)


def _add_sentence(
    store: Store, comment_id: int, course_id: int, sentence: Sentence, language: str
) -> int:
    # The index finds the stems of English by itself.
    is_english = language == "en" and not UNSPACED.search(sentence.text)
    added = store.execute(
        """INSERT INTO sentences
            (comment_id, course_id, start, sentiment, act, title, text, stems, stemmed_as)
        VALUES (:comment, :course, :start, :sentiment, :act, :title, :text, :stems, :language)""",
        {
            "comment": comment_id,
            "course": course_id,
            "start": sentence.start,
            "sentiment": sentence.sentiment,
            "act": sentence.act,
            "title": sentence.title,
            "text": sentence.text,
            "stems": None if is_english else stems(sentence.text, language),
            "language": None if is_english else language,
        },
    )
    if sentence.blend:
        store.execute(
            "INSERT INTO sentence_vectors (sentence_id, vector) VALUES (:sentence, :vector)",
            {"sentence": added.lastrowid, "vector": sentence.blend},
        )
    return added.lastrowid or 0
