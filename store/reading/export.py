"""A course's comments as the rows of `backrow export`."""

import json
from collections.abc import Iterator
from typing import Any

from store.reading.scope import QUOTABLE, RELEASED, CourseScope

FOR_TRAINING = f"source != 'chat' AND {QUOTABLE} AND c.id IN (SELECT comment_id FROM corrections)"


def export_rows(scope: CourseScope, *, for_training: bool) -> Iterator[dict[str, Any]]:
    """Yields a row for each comment, sorted by text so that no order links two answers."""
    rows = scope.select(
        f"""SELECT iif({QUOTABLE}, c.text, NULL) AS shown, source, day, v.title, q.text, url,
            language, sentiment, score,
            (SELECT json_group_array(json_array(start, end, target, kind, topic)) FROM points
            WHERE comment_id = c.id AND kind IN ('negative', 'neutral', 'positive'))
        FROM comments c {scope.question_join}
        WHERE {RELEASED} AND {FOR_TRAINING if for_training else "TRUE"}
        ORDER BY source, day, v.title, number, shown, c.key"""
    )
    for text, source, on, survey, question, url, language, sentiment, score, points in rows:
        yield {
            "text": text,
            "source": source,
            "date": on,
            "survey": survey,
            "question": question,
            "url": text and url,
            "language": language,
            "sentiment": sentiment,
            "score": score,
            "opinions": [
                {
                    "phrase": text and text[start:end],
                    "target": text and target,
                    "polarity": polarity,
                    "topic": topic,
                }
                for start, end, target, polarity, topic in json.loads(points)
            ],
        }
