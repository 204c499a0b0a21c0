"""Feedback activities, as surveys."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import unescape

from connectors.html import html_to_text
from connectors.moodle.client import Client, Dated, Record
from connectors.moodle.errors import (
    ACCOUNT_BLOCKED,
    GONE,
    HIDDEN,
    NO_COURSE_ACCESS,
    MoodleError,
    Refusal,
)
from connectors.moodle.people import Participants, person_of
from domain.batch import Batch
from domain.survey import Question, Response, Survey

PREFIX = "moodle/feedback/"
NOT_QUESTIONS = ("label", "pagebreak", "info", "captcha")
# A site-level feedback that is mapped to other courses, or that Backrow was not let into.
NOT_FOR_THIS_COURSE = ("cannotaccess", "nopermissions")
NO_OPINION = re.compile(r"n/?a|not applicable|(i )?(do not|don['’]t) know|no opinion", re.I)
# "4", "(4) Good" and "4 - Good", but not "4 hours", "4-6" or "4. Thursday".
NUMBERED = re.compile(r"(\d+)(?:\s*[-–:=(]\s*[^\d\s].*)?|\((\d+)\).*|\D+\((\d+)\)")
NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Item:
    """A question. `scores` is by an option's position from 1, which is what Moodle stores."""

    type: str
    question: Question
    scores: dict[str, float] = field(default_factory=dict)

    def rating(self, value: str) -> float | None:
        """Gives the score that a stored answer stands for, if any."""
        if self.type == "numeric" and self.question.scale and NUMBER.fullmatch(value):
            return float(value)
        return self.scores.get(value)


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


async def read_feedback(people: Participants, feedback: Record) -> AsyncIterator[Batch]:
    """Yields one Feedback activity as a survey, with its students' responses."""
    site_level = feedback["course"] != people.course_id
    which = {"feedbackid": feedback["id"]} | ({"courseid": people.course_id} if site_level else {})
    try:
        # Unpaged: pages can repeat for ever, and anonymous rows are reshuffled between them.
        async with people.client.bulk:
            answer = await people.client.call("mod_feedback_get_responses_analysis", **which)
    except Refusal as refusal:
        if site_level and refusal.code in NOT_FOR_THIS_COURSE:
            return
        raise
    form = await people.client.call("mod_feedback_get_items", **which)
    if form["warnings"] and not form["items"]:
        raise Refusal("mod_feedback_get_items", "nopermissions")
    items = {item["id"]: _item(item) for item in form["items"] if item["typ"] not in NOT_QUESTIONS}

    key, title = f"{PREFIX}{feedback['id']}", html_to_text(feedback["name"])
    # Both lists, since anonymity can be switched midway.
    attempts = {row["id"]: row for row in answer["attempts"] + answer["anonattempts"]}
    # Without access to all groups Moodle gives one group's responses, and counts only those.
    complete = len(attempts) == answer["totalattempts"] + answer["totalanonattempts"] and (
        site_level or await people.sees_all_groups()
    )
    questions = [item.question for item in items.values()]
    if not attempts:
        yield Batch(
            surveys=[Survey(key, title, questions, [], complete=complete)], cursor={key: title}
        )
        return
    roster = await people.roster()
    students = [row for row in attempts.values() if row.get("userid") not in roster.staff]
    responses = [_response(key, row, items) for row in students]
    yield Batch(
        surveys=[Survey(key, title, questions, responses, complete=complete)],
        cursor={key: title},
        student_names=roster.student_names | {r["fullname"] for r in students if "fullname" in r},
        staff_names=roster.staff_names,
    )


async def read_unlisted_feedback(client: Client, key: str, title: str) -> AsyncIterator[Batch]:
    """Deletes the responses of a feedback that is gone, and keeps those of one that is hidden."""
    try:
        await client.call("mod_feedback_get_items", feedbackid=key.removeprefix(PREFIX))
    except Refusal as refusal:
        if refusal.code in GONE:
            yield Batch(surveys=[Survey(key, title, [], [], complete=True)], cursor={key: ""})
        elif refusal.code not in HIDDEN:
            raise


def _response(survey_key: str, attempt: Record, items: dict[int, Item]) -> Response:
    values = {answer["id"]: answer["rawval"] for answer in attempt["responses"]}
    texts, ratings = {}, {}
    for position, (id, item) in enumerate(items.items()):
        value = "" if values.get(id) is None else str(values[id]).strip()
        if item.type in ("textarea", "textfield") and value:
            texts[position] = unescape(value).replace("\r\n", "\n")
        elif (rating := item.rating(value)) is not None:
            ratings[position] = rating
    key = f"{survey_key}/{attempt['id']}"
    if "userid" not in attempt:
        return Response(key, texts, ratings)
    submitted = datetime.fromtimestamp(attempt["timemodified"], UTC)
    return Response(key, texts, ratings, person_of(attempt["userid"]), submitted)


def _item(item: Record) -> Item:
    kind, presentation, text = item["typ"], item["presentation"], html_to_text(item["name"])
    if kind == "numeric":
        # A range such as 1 to 10 is a rating; 0 to 60 counts hours.
        scale = re.fullmatch(r"([01])\|([3-9]|10)", presentation)
        return Item(kind, Question(text, (float(scale[1]), float(scale[2])) if scale else None))
    layout, _, choices = presentation.partition("<<<<<")[0].partition(">>>>>")
    scores = {}
    if kind == "multichoicerated":
        scores = _rated_scores(choices.split("|"))
    elif kind == "multichoice" and layout != "c":
        scores = _numbered_scores(choices.split("|"))
    if len(set(scores.values())) < 2:
        return Item(kind, Question(text))
    return Item(kind, Question(text, (min(scores.values()), max(scores.values()))), scores)


def _rated_scores(choices: list[str]) -> dict[str, float]:
    scores = {}
    for position, choice in enumerate(choices, 1):
        score, _, label = choice.strip().partition("####")
        if NUMBER.fullmatch(score) and not NO_OPINION.fullmatch(html_to_text(label)):
            scores[str(position)] = float(score)
    return scores


def _numbered_scores(choices: list[str]) -> dict[str, float]:
    """Plain choices are a scale when they are three or more consecutive numbers from 0 or 1."""
    scores = {}
    for position, html in enumerate(choices, 1):
        choice = html_to_text(html)
        if match := NUMBERED.fullmatch(choice):
            scores[str(position)] = float(match[1] or match[2] or match[3])
        elif not NO_OPINION.fullmatch(choice):
            return {}
    found = sorted(scores.values())
    is_scale = any(found == list(range(low, low + len(found))) for low in (0, 1))
    return scores if is_scale and len(found) >= 3 else {}
