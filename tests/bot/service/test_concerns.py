"""A sign of risk reaches a person, with the words that raised it."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.models import load_analyzer
from domain.analysis import Passage
from nlp.privacy.flag_words import alarms_in
from reports.wording.concerns import LONGEST_CONCERN, concern_lines
from store.reading.concerns import Concern
from tests.standins.campus import AT_RISK, campus_fixture  # noqa: F401
from tests.standins.model import fake_analyzer
from tests.standins.moodle import TEACHER
from tests.standins.outputs import run


def quote_for_the_contact(analyzer, text):
    (analysis,) = analyzer.analyse([Passage(text, "survey")])
    _, quote, _ = concern_lines(Concern("key", "STAT101", "survey", text, None, analysis.alarms))
    return quote.runs[0].text


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([". ", " and ", "\n"]))
def test_the_alarm_is_quoted_wherever_it_stands(before, after, joint):
    filler = ["the slides came late"]
    text = joint.join([*filler * before, "I want to kill myself", *filler * after])
    quote = quote_for_the_contact(fake_analyzer(), text)
    assert "I want to kill myself" in quote
    assert len(quote) <= LONGEST_CONCERN + 2


def test_the_model_says_which_sentences_alarmed_it():
    first = "A man in my lab has threatened to hurt me and I am frightened of him."
    last = "I have saved up my pills and written goodbye letters to my family."
    text = f"{first} {'The slides on regression came late. ' * 150}{last}"
    assert not alarms_in(text), "the word lists must leave this to the model"
    quote = quote_for_the_contact(load_analyzer(), text)
    assert quote.startswith(first) and quote.endswith(last) and quote.count("…") == 1


async def test_the_contact_gets_the_end_of_a_long_comment(campus):
    campus.moodle.post("The slides on regression came late. " * 90 + AT_RISK)
    async with campus.serve(f"contact = 'slack:{campus.contact}'") as server:
        await server.attend_to_duties()
    (message,) = campus.slack.sent(channel=campus.slack.dm_channel(campus.contact))
    assert f"came late. {AT_RISK}" in message.text


@pytest.mark.parametrize("in_moodle", ["Bo Ferris", "FERRIS, Bo", "Dr Bo J. Férris"])
async def test_a_contact_who_teaches_under_another_form_of_their_name_gets_none(campus, in_moodle):
    campus.moodle.names[TEACHER] = in_moodle
    campus.moodle.post(AT_RISK)
    people = f"contact = 'slack:{campus.contact}'\nadmin = 'slack:{campus.admin}'"
    async with campus.serve(people) as server:
        await server.attend_to_duties()
    assert not campus.slack.sent(text=AT_RISK)
    assert campus.slack.sent(text="`backrow concerns` shows it")


@pytest.mark.parametrize(("teacher", "is_sent"), [("Bo Ferris", False), ("Una Other", True)])
async def test_a_concern_waits_while_the_other_platform_is_down(campus, teacher, is_sent):
    slack, moodle = campus.slack, campus.moodle
    moodle.names[TEACHER] = teacher
    moodle.fail(503, times=math.inf)
    slack.add_message(campus.students[0], campus.chat, AT_RISK)
    people = f"contact = 'slack:{campus.contact}'\nadmin = 'slack:{campus.admin}'"
    async with campus.serve(people, student_channels=[campus.chat]) as server:
        await server.attend_to_duties()
        assert slack.sent(text="has not reached the contact") and not slack.sent(text=AT_RISK)
        moodle.faults.clear()
        await server.attend_to_duties()
    assert bool(slack.sent(text=AT_RISK)) == is_sent


@pytest.mark.usefixtures("keyword_model")
def test_with_no_contact_a_command_shows_what_waits(tmp_path):
    table = tmp_path / "survey.csv"
    table.write_text(f"Any comments?\nThe labs are too long.\n{AT_RISK}\n")
    assert "`backrow concerns`" in run("import", str(table), "--course", "STAT101")
    for command in ("concerns", "concerns --done"):
        assert "`backrow concerns`" in run("status")
        shown = run(*command.split())
        assert AT_RISK in shown and "too long" not in shown
    assert "risk" not in run("status")
    assert "No sign of risk is waiting" in run("concerns")
