import re

import pytest
from yarl import URL

from tests.standins.course import post, survey
from tests.standins.page import words

FAST, CLEAR = "The lectures are too fast.", "The labs are very clear."
SAID = [FAST, CLEAR, "The exam is too long. The room is too cold.", "When is the exam?"]
SAID += ["Please share the slides.", "The recording cuts out but the tutorial was great fun."]


@pytest.fixture
def busy(course):
    """Nine weeks of posts and a survey."""
    posts = [post(SAID[number % 7 % 6], number // 2) for number in range(120)]
    course.add(*posts, survey([*SAID, *SAID], closed=True))
    return course


@pytest.mark.parametrize(
    ("view", "period"),
    [(view, "latest") for view in ("overview", "causes", "topics")]
    + [(view, "whole") for view in ("overview", "causes", "surveys", "weeks", "words")],
)
async def test_every_count_opens_to_that_many_comments(site, busy, view, period):
    page, opened = await site.get(site.at(view, period=period)), 0
    for link in page.tree.css("main a[href^=comments]"):
        if number := re.search(r"\b\d+\b", words(link)):
            listed = await site.get(page.url.join(URL(link.attributes["href"])))
            assert listed.text("#found").split()[0] == number[0], link.html
            opened += 1
    assert opened > 2


async def test_a_topic_has_the_figure_that_ask_gives(site, busy):
    rows = (await site.get(site.at("topics"))).tree.css(".sides tbody tr")
    assert len(rows) > 5
    for name, problems, _, total in (words(row).split() for row in rows):
        finding = busy.ask(f"why negative on {name} since 2 November?")
        assert (name, int(problems), int(total)) == (
            name,
            finding.tally.of("negative"),
            finding.tally.total,
        )


async def test_the_overview_has_the_period_and_the_causes_of_ask(site, busy):
    page, finding = await site.get(site.at("overview")), busy.ask("summary")
    assert f"Comments {finding.tally.total} " in page.text(".figures")
    cause = finding.sections[0].causes[0]
    assert page.text("#problems h4").startswith(f"{cause.label} {cause.count}")


async def test_a_cause_opens_to_whole_comments_with_only_its_point_marked(site, course):
    course.add(*(post(f"Hello {n}. {FAST} {CLEAR}") for n in range(3)))
    opened = await site.get((await site.get(site.at("overview"))).link("#problems h4 a"))
    assert sorted(opened.comments()) == [f"Hello {n}. {FAST} {CLEAR}" for n in range(3)]
    assert {mark.text() for mark in opened.tree.css(".text mark")} == {"too fast"}


async def test_a_subject_leads_to_its_causes(site, busy):
    page = await site.get(site.at("comments", about="lectures"))
    cause = await site.get(page.link("#among a"))
    assert cause.comments() == [FAST] * int(page.text("#among b"))


async def test_what_is_broken_is_set_apart_even_if_one_student_says_so(site, course):
    course.add(*(post(FAST) for _ in range(12)), post("The recording cuts out."))
    page = await site.get(site.at("overview"))
    assert (await site.get(page.link("#broken a"))).comments() == ["The recording cuts out."]
    assert len(page.tree.css("#broken a")) == 1


async def test_a_long_list_comes_in_parts(site, busy):
    first = await site.get(site.at("comments"))
    more = await site.get(first.link(".more .button"))
    assert (len(first.comments()), more.comments()[:50]) == (50, first.comments())
    assert len((await site.get(more.link("#every-comment"))).comments()) == 132


async def test_a_search_neither_finds_nor_counts_what_may_not_be_quoted(site, course):
    course.add(post("The lecturer is a fucking idiot and the walrus slides are hard to read."))
    assert (await site.get(site.at("comments", search="walrus"))).text("#found") == "0 comments"
    problems = await site.get(site.at("comments", kind="negative"))
    assert "1 is counted but not quoted" in problems.text("#found")
    assert "walrus" not in problems.html


@pytest.mark.parametrize(
    "query",
    [
        {"cause": "7"},
        {"cause": "x"},
        {"days": "soon"},
        {"days": "2026-13-01..2026-13-02"},
        {"kind": "rude"},
        {"rest": "rude"},
        {"question": "99999999999999999999999"},
        {"stream": "email"},
        {"words": "angry:fast"},
    ],
)
async def test_a_link_to_nothing_says_so(site, busy, query):
    page = await site.get(site.at("comments", **query))
    assert page.status == 400 and "no longer has" in page.text()


@pytest.mark.parametrize("odd", ['"', "(", "\\", "*", "\0", "%", ",", ":", "-1", "²"])
async def test_odd_input_is_no_fault(site, busy, odd):
    for name in ("search", "about", "words", "shown", "q"):
        assert (await site.get(site.at("comments", **{name: odd}))).status in (200, 400)


async def test_the_question_box_answers_follows_up_and_opens_its_counts(site, busy):
    page = await site.get(site.at("ask", q="why negative on lectures?"))
    finding = busy.ask("why negative on lectures?")
    assert "Why negative on lectures?" in page.text("#answer")
    cause = await site.get(page.link("#answer .document a[href^=comments]"))
    assert set(cause.comments()) == {FAST}
    assert len(cause.comments()) == finding.sections[0].causes[0].count
    assert len((await site.get(page.link("#answer .onward"))).comments()) == finding.tally.total

    followed = await site.get(site.at("ask", q=["why negative on lectures?", "and the exams?"]))
    assert "Why negative on exams?" in followed.text("#answer")


async def test_the_only_course_opens_at_once_whatever_its_name(site, course):
    course.name = "HIST 200 (2026/27) & <more>"
    course.add(post(FAST))
    site.door.visitors["teacher"].courses[:] = [course.name]
    page = await site.get(site.door.entrance("teacher"))
    assert page.text("h1") == course.name
    assert (await site.get(page.link("#problems h4 a"))).comments() == [FAST]


async def test_the_overview_sums_up_the_latest_surveys_scales(site, course):
    asked = ["Why?", "Rate your R before the course (1-5)", "Rate your R after the course (1-5)"]
    course.add_file([[*asked, "Rate the labs (1-5)"], *([FAST, 2, 4, 3] for _ in range(6))])
    rated = (await site.get(site.at("overview"))).tree.css("#rated dd")
    assert [words(figure).partition(" on a")[0] for figure in rated] == [
        "Mean 2.0 before, 4.0 after,",
        "Mean 3.0",
    ]
