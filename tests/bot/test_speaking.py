"""Each course is spoken of in its language, wherever Backrow speaks."""

import json
from datetime import timedelta
from io import BytesIO

import docx
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.config import Config, load_config
from bot.service.digests import send_digest
from bot.service.sync import sync
from bot.slack.students.pulse import scale
from bot.slack.students.pulse_schedule import run_pulses
from bot.web.door import Visitor
from connectors.questions.scales import closed_question
from domain.errors import BackrowError
from domain.person import Person
from lexicons.locales.speaking import speaking, translated_languages
from tests.standins.course import post
from tests.standins.page import served_site
from tests.standins.slack_bot import BIO_CLASS, CLASS, COURSES, STAFF_ROOM, STUDENTS, TESS
from tests.standins.slack_bot import bot as bot

IN_SPANISH = COURSES.replace("[courses.STAT101]", '[courses.STAT101]\nlanguage = "es"')
TOO_FAST = "The lectures are too fast."


def test_a_course_has_its_own_language_or_the_sites():
    config = Config(language="FR", courses={"A": {"language": "es"}, "B": {}})
    asked = [(), ("a",), ("B",), ("unlisted",), ("A", "B")]
    assert [config.language_of(*names) for names in asked] == ["fr", "es", "fr", "fr", "fr"]


def test_an_unknown_language_is_refused_with_the_known_ones(tmp_path):
    (tmp_path / "config.toml").write_text('language = "klingon"')
    with pytest.raises(BackrowError, match=r'language: choose from "en", "de", "es"'):
        load_config(tmp_path)


async def test_slack_answers_in_the_courses_language_and_quotes_as_written(bot):
    await bot.start(IN_SPANISH)
    await bot.add(*[f"{TOO_FAST} Week {week}." for week in range(3)])
    answer = await bot.ask("¿de qué se quejan en las clases?")
    assert "¿Por qué hay críticas sobre «clases»?" in answer.text
    assert "«The lecture" in answer.text
    assert "¿Qué ha hecho?" in (await bot.press(TESS, answer, "Ya tomé medidas")).text

    await send_digest(bot.app, "STAT101", bot.now.date(), "digest")
    assert bot.slack.sent("message", channel=STAFF_ROOM, text="Resumen semanal")


async def test_each_courses_students_are_told_in_its_language(bot):
    await bot.app.db.write(lambda store: store.execute("DELETE FROM outbox").close())
    await bot.start(IN_SPANISH, announced=())
    await sync(bot.app)
    told = {item.channel: item.text for item in bot.slack.shown}
    assert "Backrow lee este canal" in told[CLASS] and "/backrow opt out" in told[CLASS]
    assert "Backrow reads this channel" in told[BIO_CLASS]


async def test_a_pulse_keeps_its_answers_through_a_change_of_language(bot):
    await bot.ask("pulse")
    invitation = bot.slack.sent("message", channel=CLASS, text="Three questions")[-1]
    for student in STUDENTS[:3]:
        form = await bot.press(student, invitation, "Answer")
        await bot.fill(student, form, {"going": "1 (badly)", "change": TOO_FAST})
    await bot.start(IN_SPANISH)
    for student in STUDENTS[3:6]:
        form = await bot.press(student, invitation, "Answer")
        thanks = await bot.fill(student, form, {"te va": "1 (mal)", "cambiar": TOO_FAST})
    assert "Gracias" in thanks.text
    bot.now += timedelta(6)
    await run_pulses(bot.app)
    assert (await bot.texts()).count(TOO_FAST) == 6
    assert "6 respuestas" in (await bot.ask("valoraciones")).text


@pytest.mark.parametrize("language", translated_languages())
def test_a_pulses_scale_is_read_as_the_english_one_is(language):
    def read():
        question = closed_question("", scale().values())
        return question.kind, question.good_end, [option.score for option in question.options]

    english = read()
    with speaking(language):
        assert read() == english


async def test_every_view_of_the_page_is_in_the_courses_language(course, home, keyword_model):
    course.add(*[post(f"{TOO_FAST} <b>Week {week}</b>.") for week in range(3)])
    (home / "config.toml").write_text('[courses.STAT101]\nlanguage = "de"')
    async with served_site(home) as site:
        site.door.visitors["teacher"] = Visitor(Person("moodle", "3"), ["STAT101"])
        for view in ("overview", "causes", "topics", "words", "comments", "imports"):
            assert "Überblick" in (await site.get(site.at(view))).text("nav")
        answer = await site.get(site.at("ask", q="Warum gibt es Kritik?"))
    assert "3 von 3 Kommentaren nennen ein Problem" in answer.text()


def test_the_commands_for_teachers_are_translated_and_no_others(course, home, tmp_path):
    course.add(post(TOO_FAST), post(f"{TOO_FAST} Really."))
    (home / "config.toml").write_text('language = "fr"')

    def run(*arguments):
        return CliRunner().invoke(main, [*arguments, "--course", "STAT101"]).stdout

    assert "Synthèse de la semaine" in run("digest")
    assert json.loads(run("ask", "de quoi se plaignent-ils ?", "--json"))["intent"] == "why"
    assert "No import is listed." in run("imports")
    assert '<html lang="fr">' in run("report", "-o", "-")
    run("report", "-o", str(review := tmp_path / "review.docx"))
    assert "Bilan du cours" in docx.Document(BytesIO(review.read_bytes())).paragraphs[0].text
