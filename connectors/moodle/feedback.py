"""Feedback activities, as surveys."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime
from html import unescape

from connectors.html import html_to_text
from connectors.moodle.client import Client, Dated, Record
from connectors.moodle.errors import (
    ACCOUNT_BLOCKED,
    NO_COURSE_ACCESS,
    MoodleError,
    Refusal,
)
from connectors.moodle.feedback_items import Item, read_items
from connectors.moodle.feedback_weeks import earlier_weeks
from connectors.moodle.people import Participants, person_of
from domain.batch import Batch
from domain.survey import Response, Survey

PREFIX = "moodle/feedback/"


async def list_feedbacks(client: Client, course_id: int) -> Dated:
    """Lists a course's Feedback activities, with Moodle's time.

    This is the one listing that tells a closed course from an empty one.
    """
    listing = await client.dated_call(
        "mod_feedback_get_feedbacks_by_courses", courseids=[course_id]
    )
    if not listing.answer["warnings"]:
        return Dated(listing.answer["feedbacks"], listing.time)
    try:
        # The warning is the same when the fault is the account's. This call says so.
        await client.call("core_course_get_updates_since", courseid=course_id, since=listing.time)
    except Refusal as refusal:
        if refusal.code in ACCOUNT_BLOCKED:
            raise
    raise MoodleError(f"Moodle will not open the course. {NO_COURSE_ACCESS}")


async def read_feedback(
    people: Participants, feedback: Record, *, is_first_read: bool
) -> AsyncIterator[Batch]:
    """Yields one Feedback activity as a survey, with its students' responses."""
    site_level = feedback["course"] != people.course_id
    which = {"feedbackid": feedback["id"]} | ({"courseid": people.course_id} if site_level else {})
    # Unpaged: pages can repeat for ever, and anonymous rows are reshuffled between them.
    async with people.client.bulk:
        answer = await people.client.call("mod_feedback_get_responses_analysis", **which)
    dated_form = await people.client.dated_call("mod_feedback_get_items", **which)
    form = dated_form.answer
    if form["warnings"] and not form["items"]:
        raise Refusal("mod_feedback_get_items", "nopermissions")

    key, title = f"{PREFIX}{feedback['id']}", html_to_text(feedback["name"])
    # Both lists, since anonymity can be switched midway.
    attempts = {row["id"]: row for row in answer["attempts"] + answer["anonattempts"]}
    # Without access to all groups Moodle gives one group's responses, and counts only those.
    complete = len(attempts) == answer["totalattempts"] + answer["totalanonattempts"] and (
        site_level or await people.sees_all_groups()
    )
    items = read_items(form["items"], [_values(attempt) for attempt in attempts.values()])
    questions = [item.question for item in items.values()]
    if not attempts:
        yield Batch(
            surveys=[Survey(key, title, questions, [], complete=complete)], cursor={key: title}
        )
        return
    roster = await people.roster()
    students = [row for row in attempts.values() if not await people.is_staff(row.get("userid"))]
    weeks = {}
    if is_first_read and (anonymous := {row["id"] for row in students if "userid" not in row}):
        weeks = await earlier_weeks(people.client, feedback, anonymous, dated_form.time)
    responses = [_response(key, row, items, weeks.get(row["id"])) for row in students]
    yield Batch(
        surveys=[Survey(key, title, questions, responses, complete=complete)],
        cursor={key: title},
        student_names=roster.student_names | {r["fullname"] for r in students if "fullname" in r},
        staff_names=roster.staff_names,
    )


def _values(attempt: Record) -> dict[int, str]:
    """Returns what Moodle stores of each answer, by its item's id."""
    answers = (answer for answer in attempt["responses"] if answer["rawval"] is not None)
    return {answer["id"]: str(answer["rawval"]).strip() for answer in answers}


def _response(
    survey_key: str, attempt: Record, items: dict[int, Item], week: datetime | None
) -> Response:
    values, response = _values(attempt), Response(f"{survey_key}/{attempt['id']}")
    for position, (id, item) in enumerate(items.items()):
        value = values.get(id, "")
        if item.is_written and value:
            response.texts[position] = unescape(value).replace("\r\n", "\n")
        elif picked := item.picked(value):
            response.choices[position] = picked
    if "userid" not in attempt:
        return replace(response, submitted=week)
    submitted = datetime.fromtimestamp(attempt["timemodified"], UTC)
    return replace(response, author=person_of(attempt["userid"]), submitted=submitted)
