"""Importing, listing and undoing in Slack. Every file is invented."""

import pytest

from domain.batch import Batch
from tests.standins.course import survey
from tests.standins.slack_bot import *  # noqa: F403
from tests.standins.slack_bot import ANA, BO, STAFF_ROOM, TESS

WRITTEN = "Timestamp,What should change?\n" + "".join(
    f"2026-11-02 10:0{n},The slides were hard to read in week {n}.\n" for n in range(6)
)
RATED = "Rate the labs,Rate the exam\n" + "1,5\n5,1\n4,4\n4,4\n5,5\n"


async def upload(bot, name, text):
    preview = await bot.reply_to(bot.slack.send_file(TESS, name, text.encode()))
    return await bot.press(TESS, preview, "STAT101")


async def test_an_account_tells_nothing_of_what_the_course_holds_back(bot):
    await upload(bot, "week.csv", WRITTEN)
    quiet = await upload(bot, "week.csv", WRITTEN)
    assert "0 new, 6 already known" in quiet.text and not quiet.buttons
    await bot.app.pipeline.ingest("STAT101", Batch(surveys=[survey(["I want to kill myself."])]))
    assert (await upload(bot, "week.csv", WRITTEN)).text == quiet.text


async def test_an_import_is_undone_from_its_account_by_staff_alone(bot):
    before = await bot.texts()
    asking = await bot.press(TESS, await upload(bot, "week.csv", WRITTEN), "Undo this import")
    assert "week.csv" in asking.text and len(await bot.texts()) == len(before) + 6
    assert "only for" in (await bot.press(BO, asking, "Yes, undo it")).text
    assert "is undone" in (await bot.press(TESS, asking, "Yes, undo it")).text
    assert await bot.texts() == before


@pytest.mark.parametrize(
    "order", ["imports", "list my imports for STAT101", "undo the last import"]
)
async def test_imports_are_listed_with_their_buttons(bot, order):
    await upload(bot, "week.csv", WRITTEN)
    listed = await bot.ask(order)
    assert "week.csv" in listed.text and "6 new responses" in listed.text
    assert listed.buttons == ["Undo 1"]
    assert "week.csv" not in (await bot.ask(order, user=ANA, channel=STAFF_ROOM)).text


@pytest.mark.parametrize(("choice", "new"), [("The same survey", 2), ("Another run", 7)])
async def test_a_doubtful_file_is_asked_about(bot, choice, new):
    await upload(bot, "labs.csv", RATED)
    asking = await upload(bot, "labs.csv", RATED + "2,2\n3,3\n")
    assert "Nothing was stored" in asking.text
    assert f"Responses: {new} new" in (await bot.press(TESS, asking, choice)).text
