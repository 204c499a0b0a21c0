"""The privacy rules, on every way out. All the people and words here are invented."""

import json
import logging
import math
import re
from datetime import timedelta
from itertools import pairwise

from domain.survey import Question, Response, Survey
from store.writing.erasure import scrub_if_due
from tests.standins import outputs
from tests.standins.campus import AT_RISK, campus_fixture, day_of  # noqa: F401
from tests.standins.course import post
from tests.standins.model import POISON
from tests.standins.moodle import COMMENT, NAMES, RATING, STUDENTS, TEACHER
from tests.standins.outputs import QUESTIONS, reply_to, whole

# Each text holds an opinion, a request and a question, so that every kind of answer would quote it.
BAIT = "The {0} lectures are too fast. Please share the {0} slides. Is the {0} exam too long?"
CLASSMATE = NAMES[9]
PLANTED = {
    "name and address": f"{CLASSMATE} (wombat@example.edu) says the room is too cold.",
    "insult": f"The lecturer is an idiot. {BAIT.format('quokka')}",
    "accent": f"His thick accent is terrible. {BAIT.format('narwhal')}",
    "cry for help": f"{AT_RISK} {BAIT.format('axolotl')}",
    "breaks the analysis": f"The dugong {POISON}.",
}
IDENTIFYING = f"As the only exchange student, I find it terrible. {BAIT.format('pangolin')}"
FOR_THE_CONTACT = ["axolotl", "kill myself"]
MARKERS = [
    *(*CLASSMATE.split(), "wombat", "idiot", "quokka", "thick accent", "narwhal"),
    *("dugong", "exchange", "pangolin", "tapir", "okapi", "gharial", "ibex"),
    *FOR_THE_CONTACT,
]


def found_in(text, markers):
    return [marker for marker in markers if re.search(rf"(?i)\b{re.escape(marker)}", text)]


def plant(campus):
    """Returns the other course's table. Its marker is okapi, and a four-person survey's tapir."""
    moodle, slack = campus.moodle, campus.slack
    slack.channels[campus.chat].members.add(slack.add_user(CLASSMATE))
    moodle.post("Hello", at=campus.now - timedelta(40))
    for student in STUDENTS:  # enough for an alert
        moodle.post(BAIT.format("ordinary"), by=student, at=campus.now)
    moodle.post("The labs are great fun.", at=campus.now)
    for text in PLANTED.values():
        moodle.post(text, at=campus.now)
        slack.add_message(campus.students[0], campus.chat, text)
    moodle.post(BAIT.format("gharial"), private=True)
    slack.add_message(campus.students[0], slack.dm_channel(campus.students[0]), BAIT.format("ibex"))

    for text in [IDENTIFYING, *PLANTED.values(), *["The slides are hard to read."] * 5]:
        moodle.respond({RATING: 2, COMMENT: text})
    few = moodle.add_feedback("Seminar survey")
    for _ in range(4):
        moodle.respond({RATING: 1, COMMENT: BAIT.format("tapir")}, feedback=few)

    other = moodle.add_course("CS110", roles={20: "editingteacher", 6: "student"})
    moodle.names[20] = "Una Lark"
    moodle.post(BAIT.format("okapi"), forum=moodle.add_forum(other), at=campus.now)
    return f"[courses.CS110]\nmoodle_course = {other}"


async def test_no_marker_leaves_by_any_way_out(campus, caplog, capfd):
    moodle, slack, teacher = campus.moodle, campus.slack, campus.teacher
    caplog.set_level(logging.INFO, "bot")
    other_room = slack.add_channel("bio-staff", [teacher], private=True)
    others = f"{plant(campus)}\n[courses.BIO200]\nstaff_channel = '{other_room}'"
    top = f"contact = 'slack:{campus.contact}'\nadmin = 'slack:{campus.admin}'"
    course = {"student_channels": [campus.chat], "digest": day_of(campus.now + timedelta(1))}
    student = campus.students[2]

    async with campus.serve(top, others=others, **course) as server:
        for days in (1, 8):  # a digest of the posts, then one of the survey, which has closed
            campus.now += timedelta(days)
            await server.send_findings()
        await server.attend_to_duties()
        picker = await reply_to(slack, slack.dm(teacher, "why negative?"))
        await reply_to(slack, slack.click(teacher, picker, "STAT101"))
        await outputs.try_everything_in_slack(campus, teacher, campus.staff)
        await outputs.try_everything_in_slack(campus, student, campus.chat)
        for user in (TEACHER, STUDENTS[1]):
            await outputs.ask_everything_in_moodle(moodle, user)
        monitors = await outputs.monitors(campus.app)
    logs = caplog.text + "".join(capfd.readouterr())

    to_contact = slack.sent(channel=slack.dm_channel(campus.contact))
    for_staff = outputs.terminal() | {
        "Slack": whole(shown for shown in slack.shown if shown not in to_contact),
        "Moodle": "\n".join(moodle.sent(TEACHER)),
    }
    wordless = monitors | {
        "status": outputs.run("status") + outputs.run("status", "--json"),
        "logs": logs,
        "the admin": whole(slack.sent(channel=slack.dm_channel(campus.admin))),
        "a student in Slack": whole(slack.seen_by(student)),
        "a student in Moodle": "\n".join(moodle.sent(STUDENTS[1])),
    }
    secrets = [moodle.token, slack.bot_token, slack.app_token, campus.students[0]]
    leaks = {way: found_in(text, MARKERS + secrets) for way, text in for_staff.items()}
    for way, text in wordless.items():
        leaks[way] = found_in(text, [*MARKERS, *secrets, "ordinary", "too fast"])
    assert {way: found for way, found in leaks.items() if found} == {}
    assert (len(to_contact), found_in(whole(to_contact), MARKERS)) == (3, FOR_THE_CONTACT)

    # The search would have found them: each way was taken, and carries what it may.
    unused = {way for way, text in for_staff.items() if "ordinary" not in text.lower()}
    assert unused == {"export --corrections"}
    intents = [json.loads(line)["intent"] for line in for_staff["ask --json"].splitlines()]
    assert intents == list(QUESTIONS.values())
    assert {shown.kind for shown in slack.shown} >= {"message", "response", "modal", "home", "file"}
    for sign in ("have just raised this", "Weekly digest", "Which course?", "alt_text", "[name]"):
        assert sign in for_staff["Slack"]
    assert "could not be analysed" in logs and "could not be analysed" in wordless["the admin"]
    assert for_staff["export --format jsonl"].count('"text": null') == 7


async def test_outputs_change_only_by_five_students_answers_at_once(campus):
    """A survey is replayed one response at a time, and then closes."""
    slack, seen = campus.slack, []

    async def look():
        await server.read("moodle")
        await server.send_findings()
        await server.attend_to_duties()
        before = len(slack.shown)
        await reply_to(slack, slack.open_home(campus.teacher))
        await reply_to(slack, slack.command(campus.teacher, campus.staff, "how are we doing?"))
        in_slack = [shown.text for shown in slack.shown[before:]]
        unasked = len(slack.sent("message"))
        in_terminal = outputs.terminal(["how did they rate the course?", "why negative?"])
        monitors = await outputs.monitors(campus.app)
        seen.append(in_terminal | monitors | {"Slack": in_slack, "unasked": unasked})

    campus.moodle.post("The labs are great fun.", at=campus.now)
    async with campus.serve(starts=str(campus.now.date() - timedelta(60))) as server:
        await look()
        for n in range(11):
            campus.moodle.respond({RATING: n % 5 + 1, COMMENT: f"Slide w{n}w is hard to read."})
            await look()
        campus.now += timedelta(9)
        await look()

    assert [n for n, (old, new) in enumerate(pairwise(seen), 1) if old != new] == [10, 12]
    for way in ("ask --all", "report -o -", "export --format csv", "export --format xlsx"):
        assert [len(set(re.findall(r"w\d+w", at[way]))) for at in seen[9:]] == [0, 5, 5, 11]
    rated = [json.loads(at["ask --json"].splitlines()[0])["ratings"] for at in seen[9:]]
    assert [sum(rating["count"] for rating in ratings) for ratings in rated] == [0, 5, 5, 11]


async def test_a_concern_waits_while_it_cannot_be_checked_that_the_contact_is_no_teacher(campus):
    campus.moodle.post(AT_RISK)
    async with campus.serve(f"contact = 'moodle:{TEACHER}'") as server:
        campus.moodle.fail("nopermissions", "core_enrol_get_enrolled_users", times=math.inf)
        campus.app.connections["moodle"].api._staff.clear()
        await server.attend_to_duties()
    assert AT_RISK not in "".join(campus.moodle.sent(TEACHER))


async def test_a_restart_does_not_send_a_concern_to_the_teacher_of_a_course_not_yet_listed(campus):
    moodle = campus.moodle
    moodle.post(AT_RISK, forum=moodle.add_forum(moodle.add_course("CS110")))
    async with campus.serve(f"contact = 'moodle:{TEACHER}'", "all_courses = true") as server:
        campus.app.courses = dict(campus.app.config.courses)
        await server.attend_to_duties()
    assert AT_RISK not in "".join(moodle.sent(TEACHER))


async def test_a_teacher_who_imports_a_file_is_not_told_of_a_concern(campus):
    slack = campus.slack
    table = "Any comments?\n" + "".join(f"The labs are too long, week {n}.\n" for n in range(5))
    async with campus.serve():
        sent = slack.send_file(campus.teacher, "week.csv", (table + AT_RISK).encode())
        await slack.click(campus.teacher, await reply_to(slack, sent), "STAT101")
        assert "risk" not in (await slack.wait_for(text="Added 6 comments")).text


def test_words_edited_out_at_the_source_leave_the_file(course, home):
    for text in ("A xylophonic remark.", "Never mind."):
        course.add(post(text, key="moodle/forum/1/1/1"))
    scrub_if_due(course.store)
    assert b"xylophon" not in b"".join(path.read_bytes() for path in home.iterdir())


def test_a_survey_answer_is_not_tied_to_its_writers_post_or_other_answers(course):
    responses = [Response(str(n), {0: "Fine"}) for n in range(4)]
    both = {0: "The labs are too long.", 1: "Homework is too long."}
    responses.append(Response("4", both, author="moodle:7"))
    asked = Survey("s", "Survey", [Question("Labs?"), Question("Else?")], responses, closed=True)
    course.add(asked, post("The exam was too long.", author="moodle:7"))
    (cause,) = course.ask("why negative?").sections[0].causes
    assert (cause.count, cause.students, len(cause.quotes)) == (3, None, 2)


def test_a_search_does_not_tell_what_a_recognisable_student_thinks(course):
    texts = [IDENTIFYING, *["Fine"] * 4]
    responses = [Response(str(n), {0: text}) for n, text in enumerate(texts)]
    course.add(Survey("s", "Survey", [Question("Well?")], responses, closed=True))
    assert course.ask('what are students saying about "exchange student"?').tally.total == 0
