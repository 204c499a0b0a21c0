"""A large class and a whole university, under Slack's limits for each minute."""

import asyncio
import random

from bot.service.sync import sync
from store.reading.source_health import failures
from tests.standins.slack_bot import ANA, CLASS, STAFF_ROOM, TESS
from tests.standins.slack_bot import bot as bot


async def test_300_students_who_answer_a_pulse_within_a_minute_lose_nothing(bot, clock):
    slack, rng = bot.slack, random.Random(0)
    students = [slack.add_user("Ann Other") for _ in range(300)]
    slack.channels[CLASS].members.update(students)
    await bot.ask("pulse")
    [invitation] = slack.sent(text="Three questions")

    async def take_part(number, student):
        await asyncio.sleep(rng.uniform(0, 40))
        await slack.click(student, invitation, "Answer")
        await asyncio.sleep(rng.uniform(10, 20))
        [form] = slack.sent(user=student)
        answers = {"going": "2", "change": f"Exercise {number} is too long."}
        if form.kind == "modal":
            await slack.submit(student, form, answers)
        else:
            await slack.click(student, form, "Send", answers)

    await asyncio.gather(*(take_part(*numbered) for numbered in enumerate(students)))
    await bot.idle()
    stored = await bot.rows("SELECT text FROM comments WHERE source = 'survey'")
    assert sorted(stored) == sorted((f"Exercise {n} is too long.",) for n in range(300))
    assert {thanks.user for thanks in slack.sent(text="Your answer is in")} == set(students)
    assert set(slack.limited) == {"views.open"} and clock.seconds < 90


async def test_500_courses_sync_while_a_teacher_is_answered(bot, clock):
    slack, tables = bot.slack, []
    slack.page_size = 999
    for number in range(500):
        chat = slack.add_channel(f"c{number}", [TESS, ANA])
        staff = slack.add_channel(f"c{number}-staff", [TESS], private=True)
        slack.add_message(ANA, chat, "The room is too cold.")
        tables.append(
            f'[courses.C{number}]\nstudent_channels = ["{chat}"]\nstaff_channel = "{staff}"'
        )
    await bot.start("\n".join([*tables, f'[courses.STAT101]\nstaff_channel = "{STAFF_ROOM}"']))
    syncing = asyncio.create_task(sync(bot.app))
    await asyncio.sleep(150)
    asked = clock.seconds
    answer = await bot.reply_to(slack.mention(TESS, STAFF_ROOM, "why negative on lectures?"))
    assert "too fast" in answer.text and clock.seconds - asked < 10
    assert await syncing == 500 and await bot.app.db.read(failures) == []
    assert "conversations.history" in slack.limited and clock.seconds < 21 * 60
    began = clock.seconds
    assert await sync(bot.app) == 0 and clock.seconds - began < 11 * 60
