import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.standins.campus import campus_fixture as campus_fixture
from tests.standins.moodle import COURSE, STUDENTS, TEACHER
from tests.standins.public_page import SAID, public_page

CHROMIUM = shutil.which("chromium")


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
async def test_the_page_works_in_moodles_frame_on_another_site_with_no_cookie(campus):
    # To a browser, localhost and Moodle's 127.0.0.1 are two sites.
    async with public_page(campus, "localhost") as served, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page, activity = await browser.new_page(), f"{campus.moodle.url}/mod/lti/view.php"
        frame = page.frame_locator("iframe")
        served.lti.user, served.lti.course = TEACHER, COURSE
        await page.goto(activity)
        await frame.locator("nav a[href^=comments]").click()
        await expect(frame.locator("#comment-list")).to_contain_text(SAID, timeout=30_000)
        await frame.locator(".correct").first.click()
        await frame.locator("form[action^=hide] button").click()
        await expect(frame.get_by_role("status").first).to_contain_text("Hidden", timeout=30_000)
        assert await page.context.cookies() == []

        served.lti.user = STUDENTS[0]
        await page.goto(activity)
        await expect(frame.get_by_role("alert")).to_contain_text("its teachers", timeout=30_000)
