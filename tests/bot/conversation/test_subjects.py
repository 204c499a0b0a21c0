"""The subjects that teachers and admins name."""

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.conversation.subjects import Order, obey, order_in
from reports.findings.digest import digest
from reports.render.text import as_text
from reports.wording.digests import digest_document
from store.subjects import own_subjects, save_subject
from store.writing.erasure import erase
from tests.standins.campus import campus_fixture  # noqa: F401
from tests.standins.course import NOW, post


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("follow placements", Order("placements", [])),
        ("Please follow use of AI tools in  ", Order("use of AI tools", [])),
        ('follow "AI" “I used a chatbot.”', Order("AI", ["I used a chatbot."])),
        ('follow parking, such as "no spaces"', Order("parking", ["no spaces"])),
        ("stop following placements.", Order("placements", [], is_removal=True)),
        ("what am I following?", Order()),
        ("follow up on the labs", None),
        ("can they follow the lectures?", None),
    ],
)
def test_an_order_is_told_from_a_question(text, order):
    assert order_in(text) == order


def test_digests_and_questions_follow_a_subject_by_its_terms(course):
    course.add(post("The ward round is too long."), post("The labs are too long."))
    save_subject(course.store, None, "placements", terms=["ward"])
    save_subject(course.store, course.name, "parking")
    said = as_text(digest_document(digest(course.store, course.name, NOW.date()), NOW.date()))
    assert "Following: placements · 1 comment · 1 raises a problem\n" in said
    assert "Following: parking · nobody spoke of it" in said
    assert course.ask("why negative on placements?").tally.total == 1


def test_a_teacher_changes_only_their_own_course(course):
    course.add(post("Hello"))
    save_subject(course.store, None, "placements")
    obey(course.store, course.name, Order("parking"))
    assert "An admin" in obey(course.store, course.name, Order("placements", is_removal=True))
    assert "at most 5 examples" in obey(course.store, course.name, Order("AI", ["Some words"] * 6))
    assert [subject.name for subject in own_subjects(course.store, "OTHER")] == ["placements"]
    erase(course.store, course=course.name)
    assert [subject.name for subject in own_subjects(course.store, course.name)] == ["placements"]


def test_the_command_adds_lists_and_removes():
    def run(*arguments):
        return CliRunner().invoke(main, ["subjects", *arguments])

    assert "follow “AI”" in run("add", "AI", "--example", "I used a chatbot.").output
    assert "follow “AI”" in run("list").output
    assert run("add", "AI", "--course", "NONE").exit_code == 1
    assert "no subject" in run("remove", "ai").output
    assert run("remove", "ai").exit_code == 1


@pytest.mark.parametrize("way", ["ask_in_moodle", "ask_in_slack"])
async def test_a_teacher_names_one_in_a_message(campus, way):
    async with campus.serve():
        assert "follow “placements”" in await getattr(campus, way)("follow placements")
