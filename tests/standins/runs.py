"""Invented runs and surveys, for comparing."""

from dataclasses import replace
from datetime import timedelta

from domain.course import Course
from domain.survey import Option, Question, Response, Survey
from store.writing.corrections import add_note
from store.writing.courses import save_courses
from tests.standins.course import NOW, StoredCourse

FAST, SOUND = "The lectures are too fast.", "The recording cuts out."
COLD, CLEAR, NOTHING = "The zebra room is too cold.", "The slides are very clear.", "I came."
SCORES = tuple(Option(str(score), score) for score in range(1, 6))
QUESTIONS = [Question("Any comments?"), Question("Rate the labs", (1, 5), "scale", SCORES)]


def answered(said, respondents=60, title="Final survey", rating=3):
    """A closed survey in which so many say each thing, and the rest say nothing of note."""
    texts = [text for text, number in said.items() for _ in range(number)]
    texts += [NOTHING] * (respondents - len(texts))
    responses = [
        Response(f"{title}/{at}", {0: text}, choices={1: (str(rating + at % 2),)})
        for at, text in enumerate(texts)
    ]
    return Survey(title, title, QUESTIONS, responses, closed=True)


def only_rated(survey, number):
    """Adds respondents who wrote nothing."""
    silent = [Response(f"silent/{at}", choices={1: ("3",)}) for at in range(number)]
    return replace(survey, responses=[*survey.responses, *silent])


def earlier_run(course, *items, name=None):
    earlier = StoredCourse(course.store, name or f"{course.name}-2025")
    earlier.now = NOW - timedelta(365)
    earlier.add(*items)
    save_courses(course.store, [Course(course.name, follows=earlier.name)])
    return earlier


def cause_id(course, words):
    causes = course.ask("why negative, all time?", in_full=True).sections[0].causes
    return next(cause.id for cause in causes if words in cause.label)


def act(course, words, text):
    add_note(course.store, course.name, cause_id(course, words), text, course.now.date())
