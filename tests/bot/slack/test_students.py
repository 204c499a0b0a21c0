import asyncio
import logging
from datetime import timedelta

from bot.slack.students.notice import send_due_to_students
from tests.standins.slack_bot import ANA, BEN, BO, CLASS, COURSES, HANA, STUDENTS, TESS
from tests.standins.slack_bot import bot as bot

ANSWER = {"going": "2", "change": "Ben Okoro and I find the room too cold."}


def invitations(bot, channel=CLASS):
    return bot.slack.sent("message", channel=channel, text="Three questions")


async def pulse(bot):
    await bot.ask("pulse")
    return invitations(bot)[-1]


async def answer(bot, student, invitation):
    return await bot.fill(student, await bot.press(student, invitation, "Answer"), ANSWER)


async def after(bot, days):
    bot.now += timedelta(days)
    await send_due_to_students(bot.app)


async def test_students_are_told_once_through_a_lost_reply_and_a_restart(bot):
    bot.slack.fail("chat.postMessage", "lose_reply")
    await after(bot, 0)
    await bot.start()
    await after(bot, 0)
    await after(bot, 1)
    assert sorted(item.channel for item in bot.slack.shown) == ["CBIO", CLASS]
    assert all("/backrow opt out" in item.text for item in bot.slack.shown)


async def test_answers_are_masked_held_back_and_released_when_the_pulse_closes(bot):
    invitation = await pulse(bot)
    late = await bot.press(STUDENTS[5], invitation, "Answer")
    assert "cannot be withdrawn" in late.text
    for student in STUDENTS[:5]:
        thanks = await answer(bot, student, invitation)
        assert "Thank you" in thanks.text and thanks.kind == "ephemeral"
    await after(bot, 5)
    assert len(await bot.texts()) == 4

    bot.now += timedelta(1)
    assert "closed" in (await bot.fill(STUDENTS[5], late, ANSWER)).text
    await after(bot, 0)
    assert "closed" in (await bot.press(STUDENTS[5], invitation, "Answer")).text
    assert (await bot.texts()).count("[name] and I find the room too cold.") == 5
    assert "2.0" in (await bot.ask("ratings")).text


async def test_each_student_answers_once_and_nobody_else_does(bot):
    invitation = await pulse(bot)
    forms = [await bot.press(ANA, invitation, "Answer") for _ in range(2)]
    await asyncio.gather(*(bot.slack.submit(ANA, form, ANSWER) for form in forms))
    await bot.idle()
    assert "already answered" in (await bot.press(ANA, invitation, "Answer")).text
    assert "for students" in (await bot.press(TESS, invitation, "Answer")).text
    assert (
        "for students"
        in (await bot.fill(TESS, await bot.press(BEN, invitation, "Answer"), ANSWER)).text
    )
    assert "for the members" in (await bot.press(BO, invitation, "Answer")).text
    assert await bot.rows("SELECT count(*) FROM picks") == [(1,)]


async def test_nothing_stored_or_logged_links_an_answer_to_its_student(bot, caplog):
    caplog.set_level(logging.DEBUG)
    await bot.slack.say(ANA, CLASS, "The labs are great fun")
    await answer(bot, ANA, await pulse(bot))
    [(poster,)] = await bot.rows("SELECT person FROM comments WHERE source = 'chat'")
    [(writer, created)] = await bot.rows("SELECT person, created FROM comments WHERE day IS NULL")
    assert writer != poster and created is None
    assert ANA.encode() not in bot.stored_bytes()
    assert ANA not in caplog.text and "too cold" not in caplog.text


async def test_an_answer_that_fails_to_be_stored_can_be_sent_again(bot, monkeypatch):
    invitation = await pulse(bot)
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.pipeline.ingest", None)
        assert "fault" in (await answer(bot, ANA, invitation)).text
    assert "Thank you. Your answer" in (await answer(bot, ANA, invitation)).text


async def test_a_weekly_pulse_outlives_a_restart_until_it_is_stopped(bot):
    await bot.ask("pulse weekly")
    await bot.ask("pulse")
    await bot.start()
    await after(bot, 6)
    assert len(invitations(bot)) == 1
    await after(bot, 1)
    assert len(invitations(bot)) == 2
    assert "Thank you" in (await answer(bot, ANA, invitations(bot)[1])).text
    await bot.ask("pulse stop")
    await after(bot, 7)
    assert len(invitations(bot)) == 2


async def test_the_configs_pulse_runs_with_the_course_and_can_be_stopped(bot):
    weekly = f'pulse = "{bot.now:%a} 00:00"\n'
    await bot.start(
        COURSES.replace("[courses.BIO200]", f"{weekly}[courses.BIO200]")
        + weekly
        + "ends = 2020-01-01"
    )
    await after(bot, 0)
    assert len(invitations(bot)) == 1 and not invitations(bot, "CBIO")
    await bot.ask("pulse stop")
    await after(bot, 7)
    assert len(invitations(bot)) == 1


async def test_a_pulse_is_posted_only_by_staff_and_never_on_a_guess(bot):
    await bot.ask("pulse", ANA, CLASS)
    await bot.reply_to(bot.slack.dm(HANA, "why negative in STAT101?"))
    picker = await bot.reply_to(bot.slack.dm(HANA, "pulse"))
    await bot.press(HANA, picker, "BIO200")
    assert len(invitations(bot, "CBIO")) == 1 and not invitations(bot)
    await bot.reply_to(bot.slack.dm(HANA, "pulse for stat101"))
    assert len(invitations(bot)) == 1
