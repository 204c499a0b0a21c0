import shutil

import pytest
from playwright.sync_api import sync_playwright

from reports.render.html.report import render_report
from tests.standins.course import NOW, post

CHROMIUM = shutil.which("chromium")
ATTACK = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def page(browser, course, tmp_path):
    """Whatever a test does, the page loads nothing else and raises no error."""
    course.add(
        *(post(f"Lecture {number} is too fast.", number) for number in range(30)),
        post("The lecture room is too cold."),
        post("The proofs are rushed."),
        post(f"{ATTACK} the exam is too long {'w' * 300}"),
    )
    file = tmp_path / "report.html"
    file.write_text(render_report(course.store, course.name, NOW.date()), "utf-8")
    page, seen = browser.new_page(offline=True), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: seen.append(message.text))
    page.on("pageerror", seen.append)
    page.goto(file.as_uri())
    yield page
    page.close()
    assert seen == [file.as_uri()]


def test_the_keyboard_leads_from_a_word_to_an_edge_to_its_sentences(page):
    page.focus("#cloud [value=exam]")
    page.keyboard.press("ArrowRight")
    edges = [edge.get_attribute("aria-label") for edge in page.locator("#graph .edge").all()]
    assert edges == ["30 sentences with “fast” and “lecture”", "1 sentence with “rushed”"]
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator("#chosen bdi").all_inner_texts() == ["The proofs are rushed."]


def test_the_table_is_searched_filtered_and_paged(page):
    rows = page.locator("#sentences bdi")
    page.fill("#search", "LECTURE too")
    assert rows.count() == 10
    page.click("#sentences .more")
    assert rows.count() == 31
    page.select_option("[name=topics]", "facilities")
    assert rows.all_inner_texts() == ["The lecture room is too cold."]


def test_a_script_in_a_comment_is_shown_and_does_not_run(page):
    page.fill("#search", "<script>")
    assert ATTACK in page.inner_text("#sentences bdi")
    assert page.evaluate("window.ran") is None


def test_it_fits_a_phone_and_prints_without_its_controls(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.emulate_media(media="print")
    assert page.is_hidden("#search")
    assert page.is_visible("#graph")
