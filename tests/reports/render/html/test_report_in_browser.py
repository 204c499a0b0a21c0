import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reports.render.html.report import render_report
from reports.render.html.views.search import matching, search_terms
from tests.standins.course import NOW, post

ATTACK = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
SEARCHED = [
    "I didn't get R.",
    "We didn’t ask the TA.",
    "Stats are a state of mind",
    "We should use C++ in the café",
]


@pytest.fixture
def page(browser, course, tmp_path):
    """Whatever a test does, the page loads nothing else and raises no error."""
    course.add(
        *(post(f"Lecture {number} is too fast.", number) for number in range(60)),
        post("The lecture room is too cold but the lab was great fun."),
        post("The proofs are rushed."),
        post(f"{ATTACK} the exam is too long {'w' * 300}. {'And so on. ' * 20}"),
        *(post(text) for text in SEARCHED),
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
    assert set(seen) == {file.as_uri()}


def listed(page):
    return page.locator("#comment-list .text:visible")


def search(page, typed):
    page.click("nav a[href='#comments']")
    expect(page.locator("#chips li")).to_have_count(0)
    page.fill("[name=search]", typed)
    page.keyboard.press("Enter")
    expect(page.locator("#chips")).to_contain_text("Search:")
    return listed(page).all_text_contents()


def test_every_count_opens_to_that_many_comments(page):
    links = page.eval_on_selector_all(
        ".view:not(#comments) a[href^='#comments']", "all => all.map(a => [a.hash, a.textContent])"
    )
    counted = {to: re.findall(r"\b\d+\b", text)[-1] for to, text in links if re.search(r"\d", text)}
    assert len(counted) > 40
    found = page.evaluate(
        """async (all) => { const found = {};
            for (const to of all) {
                await new Promise((done) => { onhashchange = done; location.hash = to; });
                found[to] = document.querySelector("#found").textContent.split(" ")[0];
            } return found; }""",
        list(counted),
    )
    assert found == counted


def test_the_keyboard_leads_from_a_word_to_an_edge_to_its_comments(page):
    page.click("nav a[href='#words']")
    page.focus("#cloud [value=exam]")
    page.keyboard.press("ArrowRight")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(listed(page)).to_have_text(["The proofs are rushed."])
    page.go_back()
    expect(page.locator("#cloud [aria-pressed=true]")).to_have_text("fast")


def test_the_search_finds_what_the_served_page_finds(page):
    for typed in ("didn't", "DIDN’T ta", "r", '"state of"', "“of state”", "c++", "stat", "café?"):
        found = matching(dict(enumerate(SEARCHED)), search_terms(typed))
        assert sorted(search(page, typed)) == sorted(SEARCHED[at] for at in found), typed


def test_filters_combine_outlast_back_and_clear(page):
    assert len(search(page, "lecture")) == 50
    page.click("#show-more")
    expect(listed(page)).to_have_count(61)
    page.select_option("[name=kind]", "positive")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#comment-list mark:visible:not(.off)")).to_have_text(["great fun"])
    page.click("nav a[href='#topics']")
    page.go_back()
    expect(listed(page)).to_have_count(1)
    expect(page.locator("[name=kind]")).to_have_value("positive")
    page.get_by_role("link", name="Clear all").click()
    expect(page.locator("[name=kind]")).to_have_value("")
    expect(listed(page)).to_have_count(50)


def test_a_subject_leads_to_its_causes(page):
    page.click("nav a[href='#comments']")
    page.select_option("[name=about]", "lectures")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#among b")).to_have_text(["60"])
    page.click("#among a")
    expect(page.locator("#found")).to_contain_text("60 comments")


def test_a_script_in_a_comment_is_shown_and_does_not_run(page):
    assert ATTACK in search(page, "exam")[0]
    assert page.evaluate("window.ran") is None


def test_a_long_comment_shows_its_sentence_first_and_then_the_rest(page):
    search(page, "exam")
    assert "And so on." not in listed(page).inner_text()
    page.get_by_role("button", name="Whole comment").click()
    assert "And so on." in listed(page).inner_text()


def test_it_prints_every_view_or_else_every_row_of_a_named_filter(page):
    page.emulate_media(media="print")
    expect(page.locator("#cloud")).to_be_visible()
    expect(page.locator("#comments")).to_be_hidden()
    page.emulate_media(media="screen")
    search(page, "fast")
    page.emulate_media(media="print")
    expect(listed(page)).to_have_count(60)
    expect(page.get_by_text("Search: fast")).to_be_visible()
    expect(page.locator("#cloud")).to_be_hidden()


def test_it_fits_a_phone_and_passes_the_accessibility_rules(page):
    page.set_viewport_size({"width": 320, "height": 700})
    for tab in page.locator(".masthead nav a").all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "page")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()
