import asyncio
import base64
import re
from datetime import timedelta

import pytest
from joserfc.jwk import OctKey

from bot.config import load_config
from bot.web import public
from connectors.moodle import site as moodle_site
from domain.errors import BackrowError
from tests.standins.campus import campus_fixture as campus_fixture
from tests.standins.campus import eventually
from tests.standins.moodle import COURSE, STUDENTS, TEACHER, TUTOR
from tests.standins.moodle_lti import ACTIVITY_CMID, CLAIM, TOOL, signing_key
from tests.standins.public_page import SAID, public_page

HISTORIAN, LEAD = 40, 41


@pytest.fixture
async def page(campus, monkeypatch):
    monkeypatch.setattr(moodle_site, "STAFF_CACHE_SECONDS", 0)
    campus.moodle.names[HISTORIAN] = "Hugo Tarn"
    history = campus.moodle.add_course("HIST200", roles={HISTORIAN: "editingteacher"})
    async with public_page(campus, others=f"[courses.HIST200]\nmoodle_course = {history}") as page:
        yield page


def is_refused(answer):
    return answer.status == 403 and "quokka" not in answer.html and "/s/" not in answer.html


async def test_a_launch_opens_the_course_for_its_teachers_with_no_cookie(page):
    for teacher in (TEACHER, TUTOR):
        opened = await page.launch(teacher)
        assert opened.text("h1") == "STAT101" and "quokka" in opened.html
        assert "Set-Cookie" not in opened.headers
        policy = opened.headers["Content-Security-Policy"]
        assert policy.endswith(f"frame-ancestors {page.campus.moodle.url}")


async def test_a_student_and_another_courses_teacher_get_nothing_though_called_instructors(page):
    assert is_refused(await page.launch(STUDENTS[0]))
    assert is_refused(await page.launch(HISTORIAN))
    own = await page.launch(HISTORIAN, COURSE + 1)
    assert own.text("h1") == "HIST200"
    assert is_refused(await page.get(own.url % {"course": "STAT101"}))


async def test_a_removed_teacher_loses_a_page_that_is_open(page):
    opened = await page.launch()
    page.campus.moodle.courses[COURSE].roles[TEACHER] = "student"
    assert is_refused(await page.get(opened.url))
    assert is_refused(await page.launch())


async def test_nothing_is_shown_while_moodle_cannot_say_who_teaches(page):
    opened = await page.launch()
    page.campus.moodle.fail("invalidtoken", "core_enrol_get_users_courses", times=9)
    answer = await page.get(opened.url)
    assert answer.status == 400 and "quokka" not in answer.html


async def test_a_launch_shows_a_teacher_their_own_groups_alone(page):
    moodle = page.campus.moodle
    moodle.courses[COURSE].groups = {TUTOR: {1}}
    moodle.post("The narwhal room is too cold.", forum=moodle.add_forum(groups="separate"), group=2)
    await page.server.read("moodle", full=True)
    await page.app.pipeline.analyse_pending()
    assert "narwhal" in (await page.launch(TEACHER)).html
    assert "narwhal" not in (await page.launch(TUTOR)).html


async def test_a_launch_works_once_even_when_sent_twice_at_once(page):
    form = await page.signed()
    answers = await asyncio.gather(page.post_launch(form), page.post_launch(form))
    assert sorted(answer.status for answer in answers) == [200, 403]
    assert is_refused(await page.post_launch(form))
    assert is_refused(await page.post_launch(form | {"state": (await page.signed())["state"]}))


async def test_an_expired_launch_or_login_is_refused(page):
    now = int(page.campus.now.timestamp())
    assert is_refused(await page.launch(changes={"exp": now - 61}))
    late = await page.signed(changes={"exp": now + 3600})
    page.campus.now += timedelta(minutes=5)
    assert is_refused(await page.post_launch(late))


async def test_a_forged_launch_is_refused(page):
    assert is_refused(await page.launch(key=signing_key("forger")))
    assert is_refused(await page.launch(key=OctKey.generate_key(256), alg="HS256"))
    student, teacher = await page.signed(STUDENTS[0]), await page.signed()
    header, claims, _ = teacher["id_token"].split(".")
    unsigned = base64.urlsafe_b64encode(b'{"alg":"none","kid":"one"}').decode().rstrip("=")
    signature = student["id_token"].rpartition(".")[2]
    for token in (f"{header}.{claims}.{signature}", f"{unsigned}.{claims}.", "", "é.é.é", "W10.."):
        assert is_refused(await page.post_launch(teacher | {"id_token": token}))
    invented = {"state": "mine", "id_token": page.lti.id_token("mine")}
    assert is_refused(await page.post_launch(invented))
    assert (await page.post_launch(teacher)).status == 200


async def test_moodles_signature_on_anything_but_a_launch_of_backrow_is_not_enough(page):
    for changes in (
        {"aud": "another-tool"},
        {"aud": ["another-tool", page.lti.client_id]},
        {"iss": "https://moodle.elsewhere.example"},
        {"nonce": "another"},
        {"exp": None},
        {"sub": None},
        {f"{CLAIM}deployment_id": "2"},
        {f"{CLAIM}message_type": "LtiDeepLinkingRequest"},
        {f"{CLAIM}context": None},
    ):
        assert is_refused(await page.launch(changes=changes)), changes


@pytest.mark.parametrize("headers", [{"Host": "evil.example"}, {"Origin": "https://evil.example"}])
async def test_another_site_or_a_foreign_host_gets_nothing(page, headers):
    assert is_refused(await page.post_launch(await page.signed(), headers=headers))
    assert is_refused(await page.get((await page.launch()).url, headers=headers))


async def test_a_login_leads_to_the_configured_moodle_alone(page):
    asked = page.lti.login() | {"iss": "https://evil.example"}
    assert is_refused(await page.get(page.address / "lti/login" % asked, allow_redirects=False))


async def test_registration_asks_for_no_personal_data_and_needs_the_admins_token(page):
    assert page.lti.tool[TOOL]["claims"] == ["iss", "sub"] and not page.lti.tool["scope"]
    assert (await page.get(page.lti.tool["jwks_uri"])).html == '{"keys": []}'
    page.lti.tool = None
    assert (await page.register(registration_token="guessed")).status == 400
    assert is_refused(await page.register(registration_token="a\nb"))
    assert is_refused(await page.register(openid_configuration=f"{page.campus.moodle.url}/other"))
    assert page.lti.tool is None


async def test_a_registration_outlasts_a_restart_and_a_session_does_not(campus):
    async with public_page(campus) as page:
        opened = await page.launch()
    async with public_page(campus) as again:
        assert is_refused(await again.get(again.address.join(opened.url.relative())))
        assert (await again.launch()).status == 200


async def test_a_session_ends_after_an_idle_hour_or_eight_in_all(page):
    idle, busy = await page.launch(), await page.launch()
    for _ in range(9):
        page.campus.now += timedelta(minutes=50)
        assert (await page.get(busy.url)).status == 200
    assert is_refused(await page.get(idle.url))
    page.campus.now += timedelta(minutes=50)
    assert is_refused(await page.get(busy.url))


async def press_open(campus, user):
    """Gives what the user is then shown."""
    [digest] = [each for each in campus.digests() if each.buttons]
    earlier = len(campus.slack.sent(user=user))
    await campus.slack.click(user, digest, "Open")
    await eventually(lambda: len(campus.slack.sent(user=user)) > earlier)
    return campus.slack.sent(user=user)[-1]


def link_in(text):
    return re.search(r"http://[\w.:]+/open/[\w-]+", str(text))[0]


async def test_open_in_slack_gives_a_private_link_that_works_once_and_briefly(page):
    campus = page.campus
    await campus.next_week(page.server)
    reply = await press_open(campus, campus.teacher)
    assert reply.user == campus.teacher and "/open/" not in str(campus.digests())
    link = link_in(reply.blocks)
    assert "quokka" in (await page.get(link)).text()
    assert is_refused(await page.get(link))
    late = link_in((await press_open(campus, campus.teacher)).blocks)
    campus.now += timedelta(minutes=5)
    assert is_refused(await page.get(late))
    assert "/open/" not in str((await press_open(campus, campus.students[0])).blocks)


async def test_a_teacher_in_moodle_can_ask_for_a_link_and_a_student_cannot(page):
    campus = page.campus
    assert "works once" in await campus.ask_in_moodle("Open the page, please")
    link = link_in(campus.moodle.chats[-1].body)
    assert "works once" not in await campus.ask_in_moodle("open", by=STUDENTS[0])
    assert "works once" not in await campus.ask_in_moodle("open book exams?")
    del campus.moodle.courses[COURSE].roles[TEACHER]
    assert is_refused(await page.get(link))


@pytest.fixture
async def led(campus):
    """The page, where a user of each platform leads a programme and teaches nothing."""
    campus.moodle.names[LEAD] = "Lena Orr"
    leads = [f"moodle:{LEAD}", f"slack:{campus.students[0]}"]
    table = f"[programmes.Statistics]\ncourses = ['STAT*']\nleads = {leads}"
    async with public_page(campus, others=table) as page:
        yield page


async def shows_the_programme_alone(page, opened):
    course = await page.get(opened.url.parent / "comments" % {"course": "STAT101"})
    return opened.text("h1") == "Statistics" and "quokka" not in opened.html and is_refused(course)


async def test_a_lead_gets_the_programme_by_a_launch_or_a_message_until_they_lead_none(led):
    launched = await led.launch(LEAD)
    assert await shows_the_programme_alone(led, launched)
    await led.campus.ask_in_moodle("open", by=LEAD)
    opened = await led.get(link_in(led.campus.moodle.chats[-1].body))
    assert await shows_the_programme_alone(led, opened)
    led.app.config.programmes.clear()
    assert is_refused(await led.get(launched.url)) and is_refused(await led.launch(LEAD))


async def test_a_leads_home_tab_in_slack_shows_the_programme_and_opens_it(led):
    slack, lead = led.campus.slack, led.campus.students[0]
    await slack.connected()
    await slack.open_home(lead)
    home = await slack.wait_for(text="Across Statistics")
    assert "opt out" not in home.text and "quokka" not in home.text
    await slack.click(lead, home, "Open programme")
    reply = await slack.wait_for(text="works once")
    assert reply.user == lead
    assert await shows_the_programme_alone(led, await led.get(link_in(reply.blocks)))


async def test_the_moodle_digest_links_to_the_activity_while_there_is_one(campus):
    async def next_digest():
        await campus.next_week(page.server)
        return [chat.body for chat in campus.moodle.chats if chat.recipient == TEACHER][-1]

    async with public_page(campus, staff_channel=None) as page:
        activity = f'href="{campus.moodle.url}/mod/lti/view.php?id={ACTIVITY_CMID}"'
        assert (await page.launch()).status == 200
        assert activity in await next_digest()
        page.lti.course = None
        digest = await next_digest()
        assert "reply “open”" in digest and activity not in digest


async def test_with_no_public_address_nothing_listens_or_is_offered(campus, monkeypatch):
    monkeypatch.setattr(public, "open_port", None)
    campus.moodle.post(SAID, at=campus.now - timedelta(1))
    async with campus.serve() as server:
        await campus.next_week(server)
        assert {"Open", "Report"} & {b for d in campus.digests() for b in d.buttons} == {"Report"}
        assert "web.url" in await campus.ask_in_moodle("open")


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        ("[slack]\n[web]\nurl = 'http://backrow.example.edu'", "use https://"),
        ("[slack]\n[web]\nport = 80", "web.url: this key is required"),
        ("[web]\nurl = 'https://backrow.example.edu'", "needs a platform"),
    ],
)
def test_an_address_that_cannot_be_served_safely_is_refused(tmp_path, config, advice):
    (tmp_path / "config.toml").write_text(config)
    with pytest.raises(BackrowError, match=advice):
        load_config(tmp_path)
