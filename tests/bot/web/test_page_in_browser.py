import asyncio
import threading
from queue import Queue

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bot.commands.courses.web import own_page
from tests.standins.course import NOW, post, survey
from tests.standins.runs import SOUND, earlier_run

FAST, CLEAR = "The lectures are too fast.", "The labs are very clear."
EXPORT = "\n".join(["What should change?", *(f"Lecture {n} is too fast." for n in range(6))])
FILE = {"name": "midterm.csv", "mimeType": "text/csv", "buffer": EXPORT.encode()}
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@pytest.fixture
def address(course, home, keyword_model):
    """Serves from a thread, since Playwright has this one's event loop."""
    started, stop = Queue(), threading.Event()

    async def serve():
        async with own_page(home, 0, lambda: NOW) as url:
            started.put(str(url))
            await asyncio.to_thread(stop.wait)

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    yield started.get(timeout=30)
    stop.set()
    thread.join()


@pytest.fixture
def page(browser, address):
    """Whatever a test does, the page asks no other address and raises no error."""
    page, wrong = browser.new_page(), []
    page.on("request", lambda r: r.url.startswith(address) or wrong.append(r.url))
    page.on("console", lambda message: wrong.append(message.text))
    page.on("pageerror", wrong.append)
    yield page
    page.close()
    assert wrong == []


@pytest.fixture
def busy(course):
    said = [FAST, CLEAR, FAST, "When is the exam?", "Please share the slides."]
    posts = [post(said[n % 5], n, url="https://moodle.example.edu/d") for n in range(140)]
    course.add_file([["Why?", "Rate the labs (1-5)"], *([FAST, n % 5 + 1] for n in range(9))])
    course.add(*posts, survey([FAST, CLEAR] * 5, closed=True))


def test_from_a_file_to_a_cause_to_a_correction(page, address):
    page.goto(address)
    page.set_input_files("[type=file]", FILE)
    page.get_by_label("Course", exact=True).fill("STAT101")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See what students say").click()
    page.click("#problems h4 a")
    expect(page.locator("#found")).to_have_text("6 comments")
    page.locator(".correct").first.click()
    page.get_by_label("No opinion on the course").check()
    page.get_by_role("button", name="Save the label").click()
    expect(page.locator("#found")).to_have_text("5 comments")


def test_back_shows_the_filters_that_the_list_has(page, address, busy):
    page.goto(f"{address}comments?course=STAT101")
    page.select_option("[name=kind]", "positive")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="Words").click()
    page.go_back()
    expect(page.locator("#found")).to_have_text("33 comments")
    expect(page.locator("[name=kind]")).to_have_value("positive")
    page.go_back()
    expect(page.locator("#found")).to_have_text("159 comments")
    expect(page.locator("[name=kind]")).to_have_value("")


def test_print_names_the_filter_and_has_every_row(page, address, busy):
    page.goto(f"{address}comments?course=STAT101&search=fast")
    page.pdf()
    page.emulate_media(media="print")
    expect(page.locator("#comment-list > li")).to_have_count(70)
    expect(page.get_by_text("Search: fast")).to_be_visible()
    expect(page.locator("#filters")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_every_page_is_accessible_and_fits(page, address, busy, course, scheme, width):
    earlier_run(course, survey([FAST, SOUND] * 5, closed=True))

    def check():
        page.wait_for_load_state()
        found = Axe().run(page, options={"runOnly": RULES, "resultTypes": ["violations"]})
        assert not found.violations_count, f"{page.url}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") == width, page.url

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    views = ["courses", "causes", "topics", "surveys", "weeks", "changes", "words", "ask"]
    page.goto(f"{address}programme")
    check()
    for view in [*views, "overview"]:
        page.goto(f"{address}{view}?course=STAT101&q=summary")
        check()
    for step in ("#problems h4 a", ".actions summary", ".correct", "nav a[href^=imports]"):
        page.locator(step).first.click()
        check()
    page.set_input_files("[type=file]", FILE)
    page.wait_for_selector("#reading")
    check()
    page.fill("[name=survey]", "Late survey")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="See what students say").wait_for()
    check()
