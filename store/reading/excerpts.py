"""The words of points and sentences, for those comments that may be quoted."""

import json
from collections.abc import Iterable

from store.courses import day
from store.reading.proposals import proposed_name
from store.reading.records import CauseWordings, Excerpt, Wording
from store.reading.scope import COUNTED, QUOTABLE, CourseScope

WORDINGS_IN_A_NAME = 60


def point_excerpts(scope: CourseScope, ids: Iterable[int], *, whole: bool) -> dict[int, Excerpt]:
    """Returns each point within its sentence, or with `whole` within its comment."""
    text = "0, c.text" if whole else "s.start, s.text"
    return _excerpts(
        scope,
        columns=f"p.id, p.start, p.end, target, confidence, coalesce(fit, 0), {text}",
        tables="points p CROSS JOIN sentences s ON s.id = sentence_id",
        id_column="p.id",
        ids=ids,
    )


def sentence_excerpts(scope: CourseScope, ids: Iterable[int]) -> dict[int, Excerpt]:
    """Returns each sentence with an empty phrase at its start."""
    return _excerpts(
        scope,
        columns="s.id, s.start, s.start, NULL, 1.0, 0.0, s.start, s.text",
        tables="sentences s",
        id_column="s.id",
        ids=ids,
    )


def cause_wordings(scope: CourseScope, cause_id: int) -> CauseWordings:
    """Returns a cause's statement, and a sample of its quotable sentences from the whole course."""
    rows = scope.select(
        f"""SELECT s.text, target, max(coalesce(fit, 0)), title, language FROM (
            SELECT c.id, key, language
            FROM (SELECT DISTINCT comment_id FROM points WHERE cause_id = :cause)
            CROSS JOIN comments c ON c.id = comment_id
            WHERE {COUNTED} AND {QUOTABLE} ORDER BY key LIMIT :most) c
        CROSS JOIN points p ON p.comment_id = c.id AND +cause_id = :cause
        CROSS JOIN sentences s ON s.id = sentence_id GROUP BY key ORDER BY key""",
        cause=cause_id,
        most=WORDINGS_IN_A_NAME,
    )
    wordings = [Wording(*row) for row in rows]
    query = "SELECT statement, name, claims IS NOT NULL FROM causes WHERE id = :cause"
    statement, name, is_arranged = scope.select(query, cause=cause_id).fetchone() or (None, None, 0)
    return CauseWordings(
        statement, wordings, name, bool(is_arranged), proposed_name(scope, cause_id)
    )


def _excerpts(
    scope: CourseScope, *, columns: str, tables: str, id_column: str, ids: Iterable[int]
) -> dict[int, Excerpt]:
    """Reads excerpts by id. `columns` are the first eight that are unpacked below."""
    rows = scope.select(
        f"""SELECT {columns}, c.key, source, coalesce(v.title, place), q.text,
            iif(created IS NULL, NULL, day), url, s.sentiment
        FROM {tables} CROSS JOIN comments c ON c.id = s.comment_id
        {scope.question_join}
        WHERE {id_column} IN (SELECT value FROM json_each(:ids)) AND {COUNTED} AND {QUOTABLE}""",
        ids=json.dumps(list(ids)),
    )
    found = {}
    for row in rows:
        row_id, start, end, target, confidence, fit, opens, text = row[:8]
        key, source, place, question, on, url, tone = row[8:]
        found[row_id] = Excerpt(
            ref=f"{key.hex()}:{start}:{end}",
            sentence=text,
            start=start - opens,
            end=min(end - opens, len(text)),
            target=target,
            confidence=confidence,
            fit=fit,
            source=source,
            place=place,
            question=question,
            day=day(on),
            url=url,
            tone=tone,
        )
    return found
