import asyncio
import logging
from datetime import timedelta

from bot.service.sync import sync
from bot.slack.students.pulse_schedule import run_pulses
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
    await run_pulses(bot.app)


async def test_students_are_told_once_through_a_lost_reply_and_a_restart(bot):
    await bot.app.db.write(lambda store: store.execute("DELETE FROM outbox").close())
    bot.slack.fail("chat.postMessage", "lose_reply")
    await sync(bot.app)
    await bot.start(announced=())
    for _ in range(2):
        await sync(bot.app)
    assert sorted(item.channel for item in bot.slack.shown) == ["CBIO", CLASS]
    assert all("/backrow opt out" in item.text for item in bot.slack.shown)


async def test_answers_are_masked_held_back_and_released_when_the_pulse_closes(bot):
    invitation = await pulse(bot)
    late = await bot.press(STUDENTS[5], invitation, "Answer")
    assert "cannot be withdrawn" in late.text
    for student in STUDENTS[:5]:
        thanks = await answer(bot, student, invitation)
        assert "Thank you" in thanks.text and thanks.user == student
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
        returned = await answer(bot, ANA, invitation)
    assert "not in yet" in returned.text and ANSWER["change"] in returned.text
    assert "Thank you. Your answer" in (await bot.press(ANA, returned, "Send")).text
    assert await bot.rows("SELECT text FROM comments WHERE source = 'survey'") == [
        ("[name] and I find the room too cold.",)
    ]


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


async def test_a_student_who_has_just_joined_the_channel_can_answer(bot, clock):
    invitation = await pulse(bot)
    await answer(bot, ANA, invitation)
    bot.slack.channels[CLASS].members.add(BO)
    assert "Your answer is in" in (await answer(bot, BO, invitation)).text


async def test_a_form_opens_in_time_and_keeps_its_answer_while_slack_limits_look_ups(bot, clock):
    invitation = await pulse(bot)
    for method in ("conversations.members", "users.conversations", "users.list"):
        bot.slack.fail(method, 429, retry_after=40, times=2)
    await bot.slack.click(ANA, invitation, "Answer")
    await bot.slack.submit(ANA, await bot.slack.wait_for("modal"), ANSWER)
    await asyncio.sleep(300)
    assert bot.slack.sent(user=ANA, text="Your answer is in")


async def test_a_form_in_a_message_asks_for_its_rating_and_keeps_what_was_typed(bot):
    invitation = await pulse(bot)
    bot.slack.fail("views.open", 429, retry_after=30)
    form = await bot.press(ANA, invitation, "Answer")
    again = await bot.reply_to(bot.slack.click(ANA, form, "Send", {"change": "Less speed"}))
    assert "Choose a number" in again.text and "Less speed" in again.text
    thanks = await bot.reply_to(bot.slack.click(ANA, again, "Send", {"going": "2"}))
    assert "Your answer is in" in thanks.text and thanks.body["replace_original"]
    assert bot.slack.seen_by(BEN)[-1] is invitation


async def test_an_answer_that_arrives_as_the_bot_stops_is_stored(bot):
    form = await bot.press(ANA, await pulse(bot), "Answer")
    bot.slack.after("users.list", lambda: asyncio.sleep(0.2))
    await bot.slack.submit(ANA, form, ANSWER)
    await bot.start()
    assert await bot.rows("SELECT count(*) FROM picks") == [(1,)]
