import asyncio
import time

import pytest

from bot.slack import connection
from domain.errors import BackrowError
from tests.standins.slack_bot import ANA, BEN, BIO_ROOM, BO, CLASS, COURSES, HANA, STAFF_ROOM, TESS
from tests.standins.slack_bot import bot as bot

WHY = "why negative on lectures?"
READY = "are the slides ready?"


async def test_a_teacher_is_answered_by_command_mention_and_direct_message(bot):
    by_command = await bot.ask()
    by_message = await bot.reply_to(bot.slack.dm(TESS, WHY))
    by_mention = await bot.reply_to(bot.slack.mention(TESS, STAFF_ROOM, WHY))
    assert all("too fast" in answer.text for answer in (by_command, by_message, by_mention))
    assert (by_command.user, by_message.user, by_mention.user) == (TESS, TESS, None)
    assert by_mention.channel == STAFF_ROOM and by_mention.body["thread_ts"]
    assert len(bot.slack.shown) == 3


async def test_findings_reach_no_student_and_no_other_staff(bot):
    assert "too fast" in (await bot.ask(channel=CLASS)).text
    assert "too fast" in (await bot.reply_to(bot.slack.mention(TESS, CLASS, WHY))).text
    elsewhere = bot.slack.mention(HANA, BIO_ROOM, f"{WHY} STAT101")
    assert "too fast" in (await bot.reply_to(elsewhere)).text
    assert not bot.slack.seen_by(ANA) and not bot.slack.seen_by(BO)

    assert "answer only them" in (await bot.ask(user=ANA, channel=CLASS)).text
    assert "answer only them" in (await bot.reply_to(bot.slack.dm(ANA, WHY))).text
    assert "only for" in (await bot.ask(f"{WHY} stat101", BO, BIO_ROOM)).text


async def test_the_answer_is_no_when_membership_ends_or_cannot_be_checked(bot):
    bot.slack.fail("users.conversations", "missing_scope")
    assert "cannot check" in (await bot.ask()).text
    bot.slack.channels[STAFF_ROOM].kind = "channel"
    await bot.reply_to(bot.slack.mention(TESS, STAFF_ROOM, WHY))
    bot.slack.channels[STAFF_ROOM].kind = "group"
    bot.leave(TESS, STAFF_ROOM)
    await bot.ask()
    assert len(bot.slack.shown) == 3 and not bot.slack.sent(text="too fast")


async def test_the_course_comes_from_the_question_the_channel_or_a_picker(bot):
    assert "zebra" in (await bot.ask("why negative in bio200?", HANA)).text
    assert "too fast" in (await bot.ask("why negative?", HANA, CLASS)).text
    picker = await bot.reply_to(bot.slack.dm(HANA, "why negative?"))
    assert picker.buttons == ["BIO200", "STAT101"]
    assert "zebra" in (await bot.press(HANA, picker, "BIO200")).text
    assert "zebra" in (await bot.reply_to(bot.slack.dm(HANA, "why negative on exams?"))).text
    bot.leave(HANA, STAFF_ROOM)
    assert "only for" in (await bot.press(HANA, picker, "STAT101")).text


async def test_a_follow_up_keeps_its_context_and_chat_is_left_alone(bot):
    thread = {"thread_ts": await bot.slack.mention(TESS, STAFF_ROOM, WHY)}
    await bot.idle()
    answer = await bot.reply_to(bot.slack.say(HANA, STAFF_ROOM, "and last month?", **thread))
    assert "Why negative on lectures?" in answer.text
    assert answer.body["thread_ts"] == thread["thread_ts"]
    for chat in ("the labs were fine", f"<@{TESS}> and the labs?", "shall we meet at noon?", READY):
        assert await bot.reply_to(bot.slack.say(HANA, STAFF_ROOM, chat, **thread)) is None
    await bot.reply_to(bot.slack.mention(HANA, STAFF_ROOM, "and the labs?", **thread))
    assert len(bot.slack.shown) == 3

    await bot.reply_to(bot.slack.dm(TESS, WHY))
    assert "Why negative on labs?" in (await bot.reply_to(bot.slack.dm(TESS, "and labs?"))).text


async def test_more_goes_on_from_the_last_answer_and_a_notice_does_not_displace_it(bot):
    thread = {"thread_ts": await bot.slack.mention(TESS, STAFF_ROOM, WHY)}
    await bot.idle()
    refusal = await bot.reply_to(bot.slack.mention(TESS, STAFF_ROOM, "who said that?", **thread))
    assert "does not tell who" in refusal.text and not refusal.buttons
    answer = await bot.reply_to(bot.slack.say(HANA, STAFF_ROOM, "more", **thread))
    assert "Why negative on lectures?" in answer.text and "no more to show" in answer.text
    assert "too fast" in (await bot.press(HANA, answer, "All")).text


async def test_whatever_is_delivered_again_is_answered_once(bot):
    await bot.press(TESS, await bot.ask(), "All")
    await bot.slack.mention(TESS, STAFF_ROOM, WHY)
    await bot.slack.dm(TESS, WHY)
    for envelope in list(bot.slack.envelopes):
        await bot.slack.redeliver(envelope)
    await bot.idle()
    assert len(bot.slack.shown) == 4


async def test_the_ack_does_not_wait_for_the_answer(bot):
    release = asyncio.Event()
    bot.slack.after("users.conversations", release.wait)
    started = time.monotonic()
    await bot.slack.command(TESS, STAFF_ROOM, WHY)
    assert time.monotonic() - started < 0.5 and not bot.slack.shown
    release.set()
    await bot.slack.wait_for(text="too fast")


async def test_an_empty_unclear_or_overlong_question_gets_help(bot):
    assert "For example" in (await bot.ask("")).text
    assert "For example" in (await bot.ask("what time is it in Lima")).text
    assert "the limit is 500" in (await bot.ask("why " * 900)).text


async def test_messages_edits_and_deletions_are_taken_in_as_they_happen(bot):
    ts = await bot.slack.say(ANA, CLASS, "Ben Okoro says the room is too cold")
    await bot.slack.say(TESS, CLASS, "Staff think it is terrible")
    assert set(await bot.texts()) >= {"[name] says the room is too cold"}
    await bot.slack.edit(CLASS, ts, "The slides are hard to read")
    assert "The slides are hard to read" in await bot.texts()
    await bot.slack.delete(CLASS, ts)
    assert len(await bot.texts()) == 4


@pytest.mark.parametrize("restart", [False, True])
async def test_a_late_copy_of_a_message_does_not_undo_its_edits(bot, restart):
    ts = await bot.slack.say(ANA, CLASS, "The room is too cold")
    await bot.slack.edit(CLASS, ts, "The room is too hot")
    late = [
        envelope | {"payload": envelope["payload"] | {"event_id": f"late {at}"}}
        for at, envelope in enumerate(bot.slack.envelopes)
    ]
    await bot.slack.edit(CLASS, ts, "The room is fine")
    await bot.idle()
    if restart:
        await bot.start()
    for envelope in late:
        await bot.slack.redeliver(envelope)
        assert [text for text in await bot.texts() if "room" in text] == ["The room is fine"]


@pytest.mark.parametrize("system_user", ["USLACK", "USLACKBOT"])
async def test_what_slack_itself_says_is_neither_stored_nor_answered(bot, system_user):
    await bot.slack.say(system_user, CLASS, "This channel's history is limited")
    await bot.slack.dm(system_user, "You were added to a channel")
    assert len(await bot.texts()) == 4 and not bot.slack.shown


async def test_a_screen_reader_gets_the_whole_answer(bot):
    for answer in (await bot.ask(), await bot.reply_to(bot.slack.dm(TESS, WHY))):
        heard = answer.body["text"]
        assert "Why negative on lectures?" in heard and "The lecture recording cuts out." in heard


async def test_a_report_asked_for_in_other_direct_messages_says_where_it_went(bot):
    own = bot.slack.add_channel("directmessage", [TESS], id="DOWN", bot=False)
    pointer = await bot.press(TESS, await bot.ask(channel=own), "Report")
    assert (pointer.channel, pointer.user) == (own, TESS) and "sent you the report" in pointer.text
    assert bot.slack.sent("file", channel=bot.slack.dm_channel(TESS))


async def test_a_channel_serves_each_course_that_is_running(bot):
    shared = f'student_channels = ["{CLASS}"]\n'
    await bot.start(f"{COURSES}[courses.TWIN]\n{shared}[courses.OLD]\n{shared}ends = 2020-01-01")
    await bot.slack.say(ANA, CLASS, "The room is too cold")
    assert [len(await bot.texts(name)) for name in ("STAT101", "TWIN", "OLD")] == [5, 1, 0]


async def test_questions_and_direct_messages_are_never_stored(bot):
    await bot.slack.mention(ANA, CLASS, "the quokka is terrible")
    await bot.slack.dm(ANA, "the quokka is terrible")
    await bot.slack.say(TESS, STAFF_ROOM, "the quokka is terrible")
    await bot.ask("why negative on the quokka?")
    assert b"quokka" not in bot.stored_bytes()


async def test_anyone_can_opt_out_even_when_membership_cannot_be_checked(bot):
    for student in (ANA, BEN):
        await bot.slack.say(student, CLASS, "The room is too cold")
    assert len(await bot.texts()) == 6
    bot.slack.fail("users.conversations", "missing_scope", times=9)
    assert "erased" in (await bot.ask("opt out", ANA, CLASS)).text
    assert "erased" in (await bot.reply_to(bot.slack.dm(BEN, "Opt out"))).text
    await bot.slack.say(ANA, CLASS, "The room is too cold")
    assert len(await bot.texts()) == 4


async def test_it_catches_up_after_each_reconnection(bot, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.2)
    await bot.start()
    await bot.ask()
    assert bot.caught_up == 0
    await bot.slack.refresh_socket()
    await bot.slack.until(lambda: bot.caught_up == 1)
    bot.slack.drop_socket()
    await bot.slack.until(lambda: bot.caught_up == 2)
    assert "too fast" in (await bot.ask()).text


async def test_a_wrong_app_token_is_refused_at_once(bot, monkeypatch):
    monkeypatch.setenv("SLACK_APP_TOKEN", "xapp-wrong")
    with pytest.raises(BackrowError, match="SLACK_APP_TOKEN"):
        await bot.start()
