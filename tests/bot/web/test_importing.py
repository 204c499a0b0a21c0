import asyncio

from aiohttp import FormData

from store.courses import courses
from tests.standins.course import post

ROWS = [
    f"The lectures are too fast in week {n}.,The labs are very clear {n}.,{n % 5 + 1}"
    for n in range(8)
]
EXPORT = "\n".join(["What should change?,What works?,Rate the course (1-5)", *ROWS]).encode()


async def drop(site, url, data=EXPORT, name="midterm.csv"):
    form = FormData()
    form.add_field("file", data, filename=name)
    return await site.request("POST", url, data=form)


async def finished(site, page):
    while page.tree.css_first("[data-running]"):
        await asyncio.sleep(0.02)
        page = await site.get(page.url)
    return page


async def test_a_file_is_shown_changed_imported_and_undone(site, course, home):
    course.add(post("Hello."))
    reading = await drop(site, site.at("upload"))
    assert "8 responses, from 8 rows." in reading.text()
    read_as = [option.text() for option in reading.tree.css(".columns option[value='']")]
    assert read_as == ["Comments", "Comments", "A rating"]
    assert course.texts() == ["Hello."]

    done = await site.submit(reading, "#reading", step="import", column1="other")
    assert "Added 8 comments" in (await finished(site, done)).text()
    assert len(course.texts()) == 9 and "clear" not in " ".join(course.texts())
    assert (await site.submit(reading, "#reading", step="import")).status == 400

    undone = await site.submit(await site.get(site.at("imports")), "[action^=undo]")
    assert "That import is undone." in undone.text()
    assert course.texts() == ["Hello."]


async def test_a_choice_that_cannot_be_is_explained_and_stores_nothing(site, course):
    course.add(post("Hello."))
    reading = await drop(site, site.at("upload"))
    again = await site.submit(reading, "#reading", step="import", column0="date", column1="date")
    assert "Only one column" in again.text("[role=alert]")
    assert len(again.tree.css(".columns [selected]")) == 2
    assert course.texts() == ["Hello."]


async def test_a_file_that_is_no_table_is_named_for_what_it_is(site, course):
    course.add(post("Hello."))
    assert "This is a PDF" in (await drop(site, site.at("upload"), b"%PDF-1.7")).text()
    assert "No file was sent" in (await site.request("POST", site.at("upload"))).text()


async def test_only_ones_own_computer_starts_a_course(site, store):
    assert (await drop(site, site.at("upload").with_query(None))).status == 403
    reading = await drop(site, site.at("upload", "operator").with_query(None))
    assert "Name the course." in (await site.submit(reading, "#reading", step="import")).text()
    await site.submit(reading, "#reading", step="import", new_course="NEW 1")
    assert [run.name for run in courses(store)] == ["NEW 1"]


async def test_a_file_and_an_import_are_their_owners_alone(site, course):
    course.add(post("Hello."))
    reading = await drop(site, site.at("upload"))
    upload = reading.url.query["upload"]
    assert (await site.get(site.at("reading", "operator", upload=upload))).status == 400

    await finished(site, await site.submit(reading, "#reading", step="import"))
    kept, course.name = course.texts(), "HIST200"
    course.add(post("Hi."))
    undo = site.at("undo", "other", course="HIST200")
    assert (await site.request("POST", undo, data={"import": "1"})).status == 400
    course.name = "STAT101"
    assert course.texts() == kept
