"""A question or an order in a course's language is understood as it would be in English."""

from datetime import date
from pathlib import Path

import pytest

from bot.conversation import distress, inviting, opting_out, stopping, subjects
from bot.questions.parser import asks_for_more, parse
from bot.questions.words import in_english
from lexicons.locales.messages import _
from lexicons.locales.speaking import speaking, translated_languages
from lexicons.subjects import subjects_by_name
from reports.wording.answers.set_replies import EXAMPLES

TODAY, STARTS = date(2026, 11, 29), date(2026, 9, 7)
COLUMNS = ("en", "es", "pt", "fr", "de")
LINES = Path(__file__).with_name("in_other_languages.txt").read_text("utf-8").splitlines()
ROWS = [dict(zip(COLUMNS, line.split(" | "), strict=True)) for line in LINES if line[0] != "#"]


def understood(text, language="en"):
    with speaking(language):
        query = parse(text, TODAY, starts=STARTS)
    named = [
        subjects_by_name().get(subject.name.lower(), subject).name.lower()
        for subject in (query.subject, query.excluded)
        if subject
    ]
    kind = query.intent, query.polarity, query.unanswered, query.notice, bool(query.point)
    numbers = query.question_number, query.cause_number
    return kind, named, query.since, query.until, query.source, numbers


@pytest.mark.parametrize("language", COLUMNS[1:])
def test_a_question_is_understood_as_its_english_is(language):
    asked = [(row[language], row["en"]) for row in ROWS]
    assert [own for own, en in asked if understood(own, language) != understood(en)] == []


@pytest.mark.parametrize("language", translated_languages())
def test_the_examples_of_the_help_work_translated_and_in_english(language):
    with speaking(language):
        asked = [(text, english) for english in EXAMPLES for text in (_(english), english)]
    assert [own for own, en in asked if understood(own, language) != understood(en)] == []


@pytest.mark.parametrize(
    ("language", "stop", "start", "more", "open_", "follow", "wish"),
    [
        ("es", "parar", "reanudar", "más", "abrir", "seguir", "borra mis mensajes"),
        ("pt", "parar", "retomar", "mais", "abrir", "seguir", "apague minhas mensagens"),
        ("fr", "stop", "reprendre", "plus", "ouvrir", "suivre", "efface mes messages"),
        ("de", "stopp", "fortsetzen", "mehr", "Öffnen", "verfolge", "lösche meine Nachrichten"),
    ],
)
def test_the_orders_that_replies_name_work(language, stop, start, more, open_, follow, wish):
    with speaking(language):
        assert (stopping.wish_in(stop), stopping.wish_in(start)) == ("stop", "start")
        assert asks_for_more(more)
        assert inviting.REQUEST.fullmatch(in_english(open_))
        assert subjects.order_in(f"{follow} l'examen, parte 2").name == "l'examen, parte 2"
        assert opting_out.reply_to_student(wish) == _(opting_out.OFFER)


def test_a_subject_and_a_point_keep_the_teachers_words():
    with speaking("es"):
        own = parse("¿qué dicen sobre los ejercicios de regresión?", TODAY).subject
        known = parse("quejas sobre las transparencias", TODAY).subject
        point = parse("¿Voy demasiado rápido?", TODAY)
    assert own.name == "ejercicios de regresión" and own.name in own.terms
    assert known.name == "slides" and "transparencias" in known.terms
    assert (point.point, point.point_as_said) == ("am i going too fast", "Voy demasiado rápido")


def test_a_survey_is_named_by_its_own_title():
    titles = ["Encuesta de mitad de curso", "Encuesta final 2026"]
    with speaking("es"):
        assert (
            parse("resumen de la encuesta final", TODAY, surveys=titles).survey == "encuestafinal"
        )
        middle = parse("quejas en la encuesta de mitad de curso", TODAY, surveys=titles)
    assert [middle.covers_survey(title) for title in titles] == [True, False]


def test_a_teachers_own_trouble_needs_no_pronoun():
    with speaking("es"):
        assert distress.is_about_oneself("no puedo más, quiero desaparecer")
        assert not distress.is_about_oneself("¿hay estudiantes en riesgo?")
