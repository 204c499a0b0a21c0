"""Lets survey answers out, never fewer than five students' at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from store.database import Store

FEWEST_STUDENTS = 5
QUIET = timedelta(days=7)
# The part of a response that holds its answers to closed questions. Its other parts hold texts.
CLOSED_PART = "ratings"
# For `responses r` of `surveys`: the one question that it answers, where nothing joins a student's.
LONE_QUESTION = """iif(unjoined, coalesce(
    (SELECT min(question_id) FROM comments WHERE response_id = r.id),
    (SELECT min(question_id) FROM picks JOIN options o ON o.id = option_id WHERE response_id = r.id)
), NULL)"""


class Held(NamedTuple):
    """A response, or its answer to one question. `when` is its week or its day, if it has one."""

    id: int
    person: int
    when: str | None
    # Set where responses to different questions may be one student's.
    question: int | None = None


def release_due(store: Store, now: datetime) -> None:
    """Releases what may now be shown of each survey.

    A survey waits until all of it is analysed, or its answers would appear one by one.
    """
    with store.transaction():
        waiting = store.execute(
            """SELECT DISTINCT survey_id, part = :closed_part, closed OR last_response <= :quiet
            FROM responses INDEXED BY responses_held JOIN surveys ON surveys.id = survey_id
            WHERE day IS NULL AND survey_id NOT IN (
                SELECT survey_id FROM questions WHERE id IN (
                    SELECT question_id FROM comments WHERE model = ''))""",
            {"closed_part": CLOSED_PART, "quiet": (now - QUIET).timestamp()},
        )
        for survey_id, of_picks, closed in waiting.fetchall():
            rows = store.execute(
                f"""SELECT r.id, person, week, {LONE_QUESTION}
                FROM responses r JOIN surveys ON surveys.id = survey_id
                WHERE survey_id = :survey AND (part = :closed_part) = :of_picks AND day IS NULL
                ORDER BY week IS NULL, week, r.key""",
                {"survey": survey_id, "closed_part": CLOSED_PART, "of_picks": of_picks},
            )
            held = [Held(*row) for row in rows]
            for release in _in_fives(held if closed else _all_but_five(held)):
                _release(store, release, now.date())
        _release_picks(store)


def fewest_students(responses: Iterable[Held]) -> int:
    """Counts the students who must have given these responses."""
    answered = {(response.question, response.person) for response in responses}
    return max(Counter(question for question, _ in answered).values(), default=0)


def _all_but_five(held: list[Held]) -> list[Held]:
    """Keeps the last five students' back, for the survey's last release."""
    last = list(dict.fromkeys(response.person for response in reversed(held)))[:FEWEST_STUDENTS]
    return [response for response in held if response.person not in last]


def _in_fives(held: list[Held]) -> list[list[Held]]:
    """Splits by time. A thin week or day joins the next, and a thin last one the one before."""
    releases: list[list[Held]] = [[]]
    for _, responses in groupby(held, lambda response: response.when):
        releases[-1] += responses
        if fewest_students(releases[-1]) >= FEWEST_STUDENTS:
            releases.append([])
    *releases, rest = releases
    if releases:
        releases[-1] += rest
    return releases


def _release(store: Store, responses: list[Held], today: date) -> None:
    week = responses[-1].when
    day = min(date.fromisoformat(week) + timedelta(days=6), today) if week else today
    rows = [{"day": day.isoformat(), "response": response.id} for response in responses]
    store.executemany("UPDATE responses SET day = :day, week = NULL WHERE id = :response", rows)
    store.executemany("UPDATE comments SET day = :day WHERE response_id = :response", rows)


def _release_picks(store: Store) -> None:
    """Lets released responses' picks out, question by question.

    Of five responses only one may answer a question, and its counts would then show that answer.
    """
    held = defaultdict(list)
    for question_id, *response in store.execute(
        """SELECT DISTINCT question_id, r.id, person, r.day
        FROM picks p INDEXED BY picks_held CROSS JOIN responses r ON r.id = response_id
        CROSS JOIN options o ON o.id = option_id
        WHERE p.day IS NULL AND r.day IS NOT NULL ORDER BY r.day"""
    ):
        held[question_id].append(Held(*response))
    store.executemany(
        """UPDATE picks SET day = :day WHERE response_id = :response
        AND (SELECT question_id FROM options WHERE id = option_id) = :question""",
        (
            {"day": release[-1].when, "response": response.id, "question": question_id}
            for question_id, responses in held.items()
            for release in _in_fives(responses)
            for response in release
        ),
    )
