import subprocess
import sys
from contextlib import suppress
from urllib.request import urlopen

import pytest
from yarl import URL

from bot.web.door import OwnComputer, Visitor
from bot.web.server import open_port
from domain.errors import BackrowError
from domain.person import Person
from tests.standins.course import StoredCourse, post

SECRET = "The quokka lectures are too fast."
LOOKS = ["overview", "causes", "topics", "surveys", "weeks", "words", "comments", "report"]
LOOKS += ["ask", "correct", "imports", "reading", "progress", "courses"]
ACTIONS = ["relabel", "hide", "acted", "upload", "import", "undo"]
ACTIONS += ["rename", "merge", "move", "release"]


@pytest.fixture(autouse=True)
def comment(course):
    course.add(post(SECRET))


@pytest.mark.parametrize("key", ["student", "other", "forged"])
async def test_nobody_but_the_courses_staff_gets_anything(site, course, key):
    for method, views in (("GET", LOOKS), ("POST", ACTIONS)):
        for view in views:
            page = await site.request(method, site.at(view, key, q="summary"))
            assert (view, page.status) == (view, 403)
            assert "quokka" not in page.html


async def test_a_course_that_does_not_exist_is_refused_as_anothers_is(site):
    unknown = await site.get(site.at("overview", "other", course="STAT10"))
    assert unknown.html == (await site.get(site.at("overview", "other"))).html


async def test_access_is_asked_anew_on_every_request(site):
    assert (await site.get(site.at("comments"))).comments() == [SECRET]
    site.door.visitors["teacher"] = Visitor(Person("moodle", "3"), [])
    assert (await site.get(site.at("comments"))).status == 403
    site.door.visitors["teacher"] = BackrowError("Moodle cannot be reached.")
    assert "Moodle cannot be reached." in (await site.get(site.at("comments"))).text()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "cors"},
    ],
)
async def test_another_site_gets_nothing_even_with_the_key(site, headers):
    page = await site.get(site.at("comments"), headers=headers)
    assert page.status == 403 and "quokka" not in page.html


async def test_another_site_may_link_to_the_page_but_not_post_to_it(site):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert (await site.get(site.at("comments"), headers=headers)).status == 200
    assert (await site.request("POST", site.at("hide"), headers=headers)).status == 403


async def test_every_response_forbids_frames_caches_and_referrers_and_sets_no_cookie(site):
    for url in (site.at("overview"), site.at("overview", "forged"), site.door.address):
        headers = (await site.get(url)).headers
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")
        assert "Set-Cookie" not in headers
    site.door.framed_by = ["https://moodle.example.edu"]
    policy = (await site.get(site.at("overview"))).headers["Content-Security-Policy"]
    assert policy.endswith("frame-ancestors https://moodle.example.edu")


async def test_a_comment_of_another_course_cannot_be_hidden_through_ones_own(site, course, store):
    StoredCourse(store, "HIST200").add(post("The room is too cold."))
    form = await site.get((await site.get(site.at("comments"))).link(".correct"))
    _, fields = form.form("[action^=hide]")
    refused = await site.request("POST", site.at("hide", "other", course="HIST200"), data=fields)
    assert refused.status == 400
    assert course.texts() == [SECRET]


async def test_what_moodle_keeps_from_a_teacher_is_not_on_their_page(site, course):
    group_b = post("The narwhal room is too cold.", key="moodle/forum/2/9/9")
    course.add(group_b, audiences={"moodle/forum/2/9": frozenset({Person("moodle", "8")})})
    site.door.visitors["b"] = Visitor(Person("moodle", "8"), ["STAT101"])
    for view in ("overview", "comments", "words", "report"):
        assert "narwhal" in (await site.get(site.at(view, "b"))).html
        page = await site.get(site.at(view))
        assert "narwhal" not in page.html and "left out" in page.text("#limited")


async def test_ones_own_computer_admits_its_key_alone(site):
    door = OwnComputer(site.app, site.door.address)
    assert (await door.visitor(door.key)).courses == ["STAT101"]
    assert [await door.visitor(key) for key in ("", door.key[:-1], "é")] == [None] * 3


def test_a_port_that_is_taken_is_named():
    with open_port("127.0.0.1", 0) as taken, pytest.raises(BackrowError, match="Choose another"):
        open_port("127.0.0.1", taken.getsockname()[1])


def test_the_command_prints_the_address_first_and_stops_cleanly_even_in_the_background():
    script = "from signal import *; signal(SIGINT, SIG_IGN); from bot.cli import main; main()"
    command = [sys.executable, "-c", script, "web", "--no-browser"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert URL(address).host == "127.0.0.1"
            with urlopen(address) as page:
                assert "STAT101" in page.read().decode()
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(30)
            server.kill()
    assert server.returncode == 0
