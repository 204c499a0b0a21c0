"""Removes the rows that only served answers which have gone."""

from store.database import Store

# A condition on `questions`.
UNANSWERED = """NOT EXISTS (SELECT 1 FROM comments WHERE question_id = questions.id)
    AND NOT EXISTS (SELECT 1 FROM options o JOIN picks ON option_id = o.id
        WHERE question_id = questions.id)"""


def remove_leftovers(store: Store, survey_id: int) -> None:
    """Removes a survey's empty responses, and the options that it has only from their answers."""
    survey = {"survey": survey_id}
    store.execute(
        """DELETE FROM responses WHERE survey_id = :survey
        AND NOT EXISTS (SELECT 1 FROM comments WHERE response_id = responses.id)
        AND NOT EXISTS (SELECT 1 FROM picks WHERE response_id = responses.id)""",
        survey,
    )
    store.execute(
        """DELETE FROM options
        WHERE question_id IN (SELECT id FROM questions WHERE survey_id = :survey)
        AND NOT offered AND NOT EXISTS (SELECT 1 FROM picks WHERE option_id = options.id)""",
        survey,
    )


def forget_unused_aliases(store: Store) -> None:
    """Removes the aliases of people of whom nothing is stored."""
    store.execute(
        """DELETE FROM aliases
        WHERE person NOT IN (SELECT person FROM comments UNION SELECT person FROM responses)"""
    )
