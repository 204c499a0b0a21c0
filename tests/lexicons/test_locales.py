"""Every language has every message, and words it with the same placeholders."""

import asyncio
from datetime import date
from string import Formatter

import pytest

from lexicons.locales import formats
from lexicons.locales.extract import forms, stored, untranslated, wanted
from lexicons.locales.messages import _, ngettext
from lexicons.locales.names import called
from lexicons.locales.speaking import speak, speaking, spoken_language, translated_languages

LANGUAGES = translated_languages()
# Slack refuses a form whose title or button is longer.
IN_A_FORMS_FRAME = ("I've acted on this", "You said, we did", "Wrong label?", "How is it going?")
IN_A_FORMS_FRAME += ("Save", "Send", "Correct it")
LONGEST_IN_A_FRAME = 24


@pytest.fixture(scope="module")
def needed():
    return keys(wanted())


@pytest.fixture(scope="module", params=LANGUAGES)
def messages(request):
    return stored(request.param)


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def shape(text):
    """Gives a message's placeholders, with any format, and how often it ends a bold start."""
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}, text.count("|")


def test_a_language_has_just_the_messages_that_are_used(messages, needed):
    assert keys(messages) ^ needed == set(), "Run `make messages`, and translate what it adds."
    assert untranslated(messages) == []


def test_a_translation_has_its_messages_placeholders(messages):
    differing = [
        translation
        for message in messages
        if message.id
        for translation in forms(message.string)
        if shape(translation) != shape(forms(message.id)[-1])
    ]
    assert differing == []


def test_what_slack_and_the_chart_limit_fits(messages):
    assert all(len(messages[id].string) <= LONGEST_IN_A_FRAME for id in IN_A_FORMS_FRAME)
    assert all(messages[id].string.isascii() for id in ("Positive", "Negative", "Week of"))


@pytest.mark.parametrize(
    ("language", "none", "many", "mean", "share", "day", "both"),
    [
        ("en", "0 comments", "12,000 comments", "3.2", "42%", "2 Nov", "A and B"),
        ("es", "0 comentarios", "12.000 comentarios", "3,2", "42 %", "2 nov", "A y B"),
        ("pt", "0 comentários", "12.000 comentários", "3,2", "42%", "2 de nov.", "A e B"),
        ("fr", "0 commentaire", "12 000 commentaires", "3,2", "42 %", "2 nov.", "A et B"),
        ("de", "0 Kommentare", "12.000 Kommentare", "3,2", "42 %", "2. Nov.", "A und B"),
    ],
)
def test_numbers_dates_and_lists_are_the_languages_own(
    language, none, many, mean, share, day, both
):
    with speaking(language):
        written = [
            ngettext("{n} comment", "{n} comments", 0),
            ngettext("{n} comment", "{n} comments", 12_000),
            formats.tenths(3.24),
            formats.percentage(31, 74),
            formats.day(date(2026, 11, 2)),
            formats.all_of(["A", "B"]),
        ]
    assert [" ".join(text.split()) for text in written] == [none, many, mean, share, day, both]


def test_a_short_month_ends_its_sentence_with_one_stop():
    with speaking("de"):
        told = _("Open until the end of {day}.", day=formats.day(date(2026, 11, 2)))
    assert told == "Offen bis einschließlich 2. Nov."


def test_a_users_braces_stay_text():
    with speaking("es"):
        assert _("On {subject}", subject=called("{x} {0}")) == "Sobre «{x} {0}»"


async def test_tasks_speak_their_own_languages_and_leave_none_behind():
    async def reply(language):
        with speaking("fr"):
            speak(language)
            await asyncio.sleep(0)
            said = _("Summary")
        return said, spoken_language()

    replies = await asyncio.gather(reply("es"), reply("de"))
    assert replies == [("Resumen", "en"), ("Zusammenfassung", "en")]
