import re
from contextlib import suppress
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.questions.parser import parse
from bot.service.digests import send_digest
from bot.slack.findings.tickets import Ticket
from domain.batch import Batch
from domain.errors import BackrowError
from lexicons.subjects import known_subjects
from tests.standins.course import survey
from tests.standins.slack_blocks import walk
from tests.standins.slack_bot import ANA, BO, CLASS, HANA, STAFF_ROOM, TESS
from tests.standins.slack_bot import bot as bot

BUTTONS = ["All 3", "Chart", "Wrong label?", "I've acted on this", "Report"]
EXPORT = "Name,What should change?\n" + "".join(
    f"Pat Quill{'abcdef'[n]},The tutorial in week {n} was too long and I lost my way.\n"
    for n in range(6)
)


async def in_staff_room(bot):
    return await bot.reply_to(bot.slack.mention(TESS, STAFF_ROOM, "why negative on lectures?"))


async def test_buttons_outlive_a_restart_and_hold_no_words_of_students(bot):
    answer = await bot.ask()
    assert answer.buttons == BUTTONS
    values = [part["value"] for part in walk(answer.blocks) if "value" in part]
    assert "too fast" not in repr([*map(Ticket.unpack, values[:-1]), values[-1]])
    await bot.start()
    assert "cuts out" in (await bot.press(TESS, answer, "All 3")).text


async def test_every_button_and_form_checks_again_who_is_asking(bot):
    answer = await in_staff_room(bot)
    correction = await bot.press(TESS, answer, "Wrong label?")
    note = await bot.press(TESS, answer, "I've acted")
    offer = await bot.fill(TESS, await bot.press(TESS, answer, "I've acted"), NOTE)
    draft = await bot.press(TESS, offer, "Edit and send")
    bot.leave(TESS, STAFF_ROOM)
    replies = [await bot.press(TESS, answer, label) for label in BUTTONS]
    replies += [
        await bot.press(TESS, offer, "Edit and send"),
        await bot.fill(TESS, correction, {"quote": "cuts out", "verdict": "Hide"}),
        await bot.fill(TESS, note, NOTE),
        await bot.fill(TESS, draft, {}),
    ]
    assert all("only for the members" in reply.text and reply.user == TESS for reply in replies)
    assert await bot.rows("SELECT total(hidden), (SELECT count(*) FROM notes) FROM comments") == [
        (0, 1)
    ]
    assert not bot.slack.seen_by(ANA)


async def test_all_lists_every_comment_once_over_its_pages(bot):
    await bot.add(*(f"Lecture no{n} went too fast{', truly' * 20}." for n in range(120)))
    pages = [await bot.press(TESS, await in_staff_room(bot), "All 123")]
    while "Next" in pages[-1].buttons:
        pages.append(await bot.press(TESS, pages[-1], "Next"))
    listed = [number for page in pages for number in re.findall(r"no(\d+) went \n", page.text)]
    assert len(pages) > 2 and sorted(map(int, listed)) == list(range(120))
    assert all(page.user == TESS for page in pages)
    assert (await bot.press(TESS, pages[1], "Previous")).text == pages[0].text
    form = await bot.press(TESS, pages[1], "Wrong label?")
    assert set(re.findall(r"no(\d+)", form.text)) == set(re.findall(r"no(\d+)", pages[1].text))


async def test_a_quote_can_be_corrected_from_the_list_of_one_surveys_answers(bot):
    answers = survey([f"Lab no{n} is too long." for n in range(5)], closed=True)
    await bot.app.pipeline.ingest("STAT101", Batch(surveys=[answers]))
    await bot.app.pipeline.analyse_pending()
    page = await bot.press(TESS, await bot.ask("why negative on labs?"), "All 5")
    assert "no3" in (await bot.press(TESS, page, "Wrong label?")).text


async def test_the_chart_is_posted_among_staff_or_sent_privately(bot, monkeypatch):
    monkeypatch.setattr("connectors.slack.posting.IMAGE_WAITS", (0, 0))
    bot.slack.image_delay = 1
    await bot.add("The lectures are very clear.", days_ago=14)
    chart = await bot.press(TESS, await in_staff_room(bot), "Chart")
    assert chart.channel == STAFF_ROOM and chart.body["thread_ts"]
    assert re.search("1 with praise, 0 .*0 with praise, 3 ", chart.blocks[-1]["alt_text"])
    await bot.press(TESS, await bot.ask(channel=CLASS), "Chart")
    assert bot.slack.sent("message", user=TESS)[0].blocks[-1]["type"] == "image"
    assert not bot.slack.seen_by(ANA)


async def test_a_correction_changes_the_next_answer(bot):
    answer = await bot.ask()
    form = await bot.press(TESS, answer, "Wrong label?")
    await bot.fill(TESS, form, {"quote": "cuts out", "verdict": "It is positive"})
    assert bot.app.pipeline.has_work.is_set()
    form = await bot.press(TESS, answer, "Wrong label?")
    await bot.fill(TESS, form, {"quote": "Honestly", "verdict": "no opinion"})
    form = await bot.press(TESS, answer, "Wrong label?")
    await bot.fill(TESS, form, {"quote": "notes", "verdict": "negative", "topic": "Workload"})
    assert "1 of 3 comments on lectures raises a problem" in (await bot.ask()).text
    corrections = await bot.rows("SELECT polarity, topic FROM corrections WHERE polarity NOTNULL")
    assert sorted(corrections) == [("negative", "workload"), ("positive", "technology")]


async def test_a_hidden_quote_leaves_the_message_that_showed_it(bot):
    answer = await in_staff_room(bot)
    form = await bot.press(TESS, answer, "Wrong label?")
    redrawn = await bot.fill(TESS, form, {"quote": "cuts out", "verdict": "Hide"})
    assert redrawn.ts == answer.ts and "cuts out" not in redrawn.text
    assert "too fast" in redrawn.text and "cuts out" not in (await bot.ask()).text
    assert "4 comments" in (await bot.ask("how are we doing?")).text


NOTE = {"cause": "too fast", "note": "I added pauses."}


async def test_acting_keeps_a_note_and_drafts_a_message_with_no_quote(bot):
    offer = await bot.fill(TESS, await bot.press(TESS, await bot.ask(), "I've acted"), NOTE)
    assert "I added pauses" in (await bot.ask()).text and not bot.slack.seen_by(ANA)
    for _ in range(2):
        draft = await bot.press(TESS, offer, "Edit and send")
        assert "I added pauses" in draft.text and "too fast" not in draft.text
        await bot.fill(TESS, draft, {"message": "We slowed down.\n\n<!channel>"})
    [sent] = bot.slack.seen_by(ANA)
    assert "We slowed down." in sent.text and "<!channel>" not in sent.body["text"]


async def test_a_whole_surveys_draft_is_sent_once_its_gaps_are_filled(bot):
    said = ["The lectures are too fast."] * 3 + ["The okapi exam is too long."] * 3
    await bot.app.pipeline.ingest("STAT101", Batch(surveys=[survey(said, closed=True)]))
    await bot.app.pipeline.analyse_pending()
    answer = await bot.ask("write a you said, we did")
    draft = await bot.press(TESS, answer, "Edit and send")
    assert "You said: Classes go too fast." in draft.text
    assert "okapi" in answer.text and "okapi" not in draft.text
    unfinished = await bot.fill(TESS, draft, {})
    assert "still has a gap" in unfinished.text and "Classes go too fast" in unfinished.text
    assert not bot.slack.seen_by(ANA)
    draft = await bot.press(TESS, answer, "Edit and send")
    await bot.fill(TESS, draft, {"message": "We slowed down."})
    assert "We slowed down." in bot.slack.seen_by(ANA)[0].text


async def test_the_report_goes_to_the_teacher_alone(bot):
    await bot.press(TESS, await in_staff_room(bot), "Report")
    [file] = bot.slack.sent("file")
    assert file.user == TESS and b"too fast" in file.data and b"zebra" not in file.data


async def test_a_digest_has_a_chart_and_buttons_that_work(bot):
    await bot.add("The lectures are very clear.", days_ago=14)
    digest = await bot.reply_to(send_digest(bot.app, "STAT101", bot.now.date(), "one"))
    assert "image" in [block["type"] for block in digest.blocks]
    assert "great fun" in (await bot.press(HANA, digest, "All 4")).text
    form = await bot.press(HANA, digest, "Wrong label?")
    redrawn = await bot.fill(HANA, form, {"quote": "cuts out", "verdict": "Hide"})
    assert "Weekly digest" in redrawn.text and "cuts out" not in redrawn.text

    bot.slack.fail("files.getUploadURLExternal", "missing_scope")
    digest = await bot.reply_to(send_digest(bot.app, "STAT101", bot.now.date(), "two"))
    assert "too fast" in digest.text and "image" not in [b["type"] for b in digest.blocks]


async def test_home_shows_each_person_their_own(bot):
    tess, bo, hana, ana = [
        await bot.reply_to(bot.slack.open_home(u)) for u in (TESS, BO, HANA, ANA)
    ]
    assert "too fast" in tess.text and "BIO200" not in tess.text and "STAT101" not in bo.text
    assert "Teaching: 2 negative" in hana.text and "Workload: 1 negative" in hana.text
    assert "opt out" in ana.text and "too fast" not in ana.text
    summary = await bot.press(TESS, tess, "Summary")
    assert "too fast" in summary.text and summary.user == TESS
    bot.forget()
    bot.slack.fail("users.conversations", "missing_scope")
    assert "too fast" not in (await bot.reply_to(bot.slack.open_home(TESS))).text


async def test_home_and_the_picker_fit_someone_with_many_courses(bot):
    await bot.start(
        "".join(f'[courses.C{n}X]\nstaff_channel = "{STAFF_ROOM}"\n' for n in range(60))
    )
    assert "48 other courses" in (await bot.reply_to(bot.slack.open_home(TESS))).text
    assert "reply with its name" in (await bot.ask("why negative? " * 30)).text


async def test_a_file_is_shown_first_and_imported_once_confirmed(bot):
    preview = await bot.reply_to(bot.slack.send_file(HANA, "week_5.csv", EXPORT.encode()))
    assert "6 responses" in preview.text and "What should change?" in preview.text
    assert preview.buttons == ["Import into BIO200", "Import into STAT101"]
    assert b"lost my way" not in bot.stored_bytes()
    await bot.start()
    assert "Added 6 comments" in (await bot.press(HANA, preview, "STAT101")).text
    assert "Added 0 comments" in (await bot.press(HANA, preview, "STAT101")).text
    assert len(await bot.texts()) == 10 and b"Quill" not in bot.stored_bytes()
    bot.leave(HANA, STAFF_ROOM)
    assert "only for" in (await bot.press(HANA, preview, "STAT101")).text


async def test_a_students_file_is_not_fetched_and_a_bad_one_is_explained(bot):
    await bot.reply_to(bot.slack.send_file(ANA, "mine.csv", EXPORT.encode()))
    assert not bot.slack.downloads
    refusal = await bot.reply_to(bot.slack.send_file(TESS, "old.xls", b"\xd0\xcf\x11\xe0"))
    assert "save it as CSV" in refusal.text and not refusal.buttons


SUBJECTS = st.lists(st.sampled_from([subject.name for subject in known_subjects()]), max_size=40)


@settings(max_examples=20)
@given(SUBJECTS.map(" and ".join) | st.text(min_size=400, max_size=480).map('"{}"'.format))
def test_any_question_fits_a_button_and_comes_back_the_same(subject):
    with suppress(BackrowError):
        ticket = Ticket("STAT101", parse(f"why {subject}", date(2027, 1, 4)), page=3)
        assert len(ticket.pack()) <= 2000 and Ticket.unpack(ticket.pack()) == ticket
