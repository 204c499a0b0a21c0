"""Finds the sentences that name a subject, in whatever language."""

import json
from collections.abc import Iterable, Sequence

from domain.period import Period
from lexicons.catalogue import catalogue
from lexicons.languages.search_terms import search_terms
from lexicons.stems import has_any, stems
from store.reading.scope import COUNTED, QUOTABLE, CourseScope


def mentions(scope: CourseScope, terms: Sequence[str], period: Period) -> dict[int, int]:
    """Finds the quotable sentences that have one of these terms, each with its comment's id."""
    found = _matching(scope, f"text: ({_any_phrase(terms)})", period)
    query = "SELECT DISTINCT stemmed_as FROM sentences WHERE course_id = :course AND stems NOTNULL"
    languages = [language for (language,) in scope.select(query)]
    for language in languages:
        wordings = [wording for term in terms for wording in search_terms(term, language)]
        stemmed = [stems(wording, language) for wording in wordings]
        # A stemmer is thrown by missing accents, which the index of the text ignores.
        either = f"text: ({_any_phrase(wordings)}) OR stems: ({_any_phrase(stemmed)})"
        found |= _matching(scope, f'stemmed_as: "{language}" AND ({either})', period)
    return found | _by_cause(scope, terms, period) if languages else found


def _matching(scope: CourseScope, match: str, period: Period) -> dict[int, int]:
    rows = scope.select(
        f"""SELECT s.id, c.id FROM sentences_fts(:match) f
        CROSS JOIN sentences s ON s.id = f.rowid CROSS JOIN comments c ON c.id = comment_id
        WHERE {COUNTED} AND {QUOTABLE}""",
        period,
        match=f"course_id: {scope.course_id} AND {match}",
    )
    return dict(rows)


def _by_cause(scope: CourseScope, terms: Sequence[str], period: Period) -> dict[int, int]:
    """In English, a sentence of another language says what the name of its cause does."""
    naming = [id for id, statement in catalogue().items() if has_any(statement.name, terms)]
    rows = scope.select(
        f"""SELECT sentence_id, c.id FROM causes CROSS JOIN points p ON cause_id = causes.id
        CROSS JOIN comments c ON c.id = p.comment_id
        WHERE causes.course_id = :course AND statement IN (SELECT value FROM json_each(:naming))
            AND c.language != 'en' AND {COUNTED} AND {QUOTABLE}""",
        period,
        naming=json.dumps(naming),
    )
    return dict(rows)


def _any_phrase(terms: Iterable[str]) -> str:
    cleaned = (term.replace('"', " ").replace("\0", " ") for term in terms)
    return " OR ".join(f'"{term}"' for term in cleaned) or '""'
