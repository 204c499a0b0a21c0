from datetime import timedelta

import pytest

from domain.period import Period
from domain.survey import Question, Response, Survey
from reports.findings.digest import latest_digest
from reports.findings.selection import Selection
from reports.findings.surveys.short_questions import short_question
from reports.render.block_kit import as_blocks
from reports.render.html.views.weeks import weekly
from reports.render.text import as_text
from reports.wording.digests import digest_document
from tests.standins.course import NOW, picks, post
from tests.standins.slack_blocks import block_errors

TODAY = NOW.date()
FINE, FAST = "Nothing to add.", "The lectures are too fast."


def form(weeks, question="Any comments?", title="Survey", rated=("Rate the labs",)):
    """`weeks` gives, by how many weeks ago, how many answered, their text and their mark."""
    responses = [
        Response(
            f"{title}/{ago}/{n}",
            {0: text} if text else {},
            choices=picks(dict.fromkeys(range(1, len(rated) + 1), mark)),
            submitted=NOW - timedelta(weeks=ago),
        )
        for ago, (students, text, mark) in weeks.items()
        for n in range(students)
    ]
    questions = [Question(question), *(Question(text, (1, 5)) for text in rated)]
    return Survey(title, title, questions, responses, closed=True)


def found(course, *added):
    course.add(*added, imported=True)
    return latest_digest(course.store, course.name, TODAY)


def said(course, *added):
    return as_text(digest_document(found(course, *added), TODAY))


def souring(*sizes):
    """All is well until the last week."""
    weeks = enumerate(reversed(sizes))
    return {ago: (size, FINE, 4) if ago else (size, FAST, 2) for ago, size in weeks}


@pytest.mark.parametrize(
    ("sizes", "question"),
    [
        ((30, 30), "Any comments?"),
        ((30, 30), "How was this week?"),
        ((30, 20, 30, 20), "Any comments?"),
        ((90, 30, 20, 12, 12, 12), "Any comments?"),
    ],
)
def test_a_survey_run_once_is_digested_whole_and_never_compared_with_itself(
    course, sizes, question
):
    finding = found(course, form(souring(*sizes), question))
    assert finding.tally.total == finding.ratings.shown[0].count == sum(sizes)
    assert not (finding.overview.change or finding.ratings.earlier or finding.weeks)
    assert said(course).startswith("Survey digest")
    answer = course.ask("complaints this week")
    assert not (answer.overview.change or answer.sections[0].causes[0].trend)
    everything = Selection.read(course.reader, Period())
    assert weekly(everything, Period.ending(TODAY, 70)) == []


def test_the_end_of_a_survey_in_a_busy_week_is_left_out_of_the_comparison(course):
    posts = [post(f"Hello {n}", n % 14) for n in range(80)]
    finding = found(course, form(souring(30, 20)), *posts)
    assert (finding.query.since, finding.overview.change.sources) == (
        TODAY - timedelta(6),
        ["forums"],
    )
    assert not (finding.ratings.earlier or finding.problems.causes[0].trend)


@pytest.mark.parametrize(
    "forms",
    [
        [form(souring(20, 20, 20, 20, 20))],
        [form(souring(20, 20, 20), "How was this week?")],
        [form(souring(20, 20, 20), title="Weekly check-in")],
        [form({ago: week}, title=f"Week {9 - ago}") for ago, week in souring(20, 20).items()],
    ],
)
def test_a_repeated_question_is_compared_and_what_changed_leads(course, forms):
    assert said(course, *forms).splitlines()[1:5] == [
        "New: Classes go too fast",
        "20 of 20 comments raise a problem: 100%, up from 0% the week before. "
        "On balance, 0 comments are positive and 20 negative.",
        "Score 0.4 of 5 (0 is all complaints, 5 all praise).",
        "Rate the labs · mean 2.0 on a scale of 1 to 5, against 4.0 before · 20 answers",
    ]


def test_weekly_surveys_that_overlap_are_compared_survey_with_survey(course):
    earlier = form({1: (15, FINE, 4), 0: (12, FINE, 4)}, title="First")
    finding = found(course, earlier, form({0: (10, FAST, 2)}, title="Second"))
    assert (finding.overview.change.now.total, finding.overview.change.before.total) == (10, 27)
    assert "In Second alone, it is up to 10 of 10 from 0 of 27 the week before." in said(course)


def test_ratings_alone_are_found_whenever_they_came_and_no_comments_are_counted(course):
    text = said(course, form({4: (6, None, 4), 3: (6, None, 2)}))
    assert text.splitlines()[:3] == [
        "Survey digest · STAT101 · 26 Oct – 8 Nov · Survey",
        "Rate the labs · mean 3.0 on a scale of 1 to 5 · 12 answers",
        "   2: 6 · 4: 6",
    ]


def test_a_running_form_of_ratings_alone_is_compared(course):
    weeks = {ago: (6, None, 1 + ago) for ago in range(3)}
    assert "1.0 on a scale of 1 to 5, against 2.0" in said(course, form(weeks, "And this week?"))


def test_a_survey_has_all_its_ratings_though_its_comments_came_later(course):
    text = said(course, form({1: (6, None, 4), 0: (6, FAST, 2)}))
    assert "mean 3.0 on a scale of 1 to 5 · 12 answers" in text


def test_ratings_are_cut_after_a_pair_and_the_rest_are_counted(course):
    pair = [f"Your skill with R {when} the course" for when in ("before", "after")]
    rated = ["Labs", "Lectures", *pair, "Room", "Notes"]
    text = said(course, form({0: (5, None, 3)}, rated=rated))
    assert "Before (5 answers) · 3: 5\n   After (5 answers) · 3: 5\nAnd 2 more ratings" in text


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("How would you rate the labs? Please rate your answer on a scale of 1 to 5.", "The labs"),
        ("On a scale of 1–5, how hard was it? (1 = Very, 5 = Not at all)", "How hard was it?"),
        ("On a scale of 1 to 5, where 1 is bad and 5 is good, how is it?", "How is it?"),
        ("Think of labs. On a scale of 1 to 5, how are they?", "Think of labs. how are they?"),
        ("How clear was it on a scale of 1 to 5?", "How clear was it?"),
        ("Was it quick?10 - strongly agree, 1 - strongly disagree.", "Was it quick?"),
        ('To what extent do you agree with the following statement? "I learnt."', "I learnt."),
        ("On a scale of 1 to 5", "On a scale of 1 to 5"),
        ("The lab (2 hours) was useful", "The lab (2 hours) was useful"),
    ],
)
def test_a_rated_question_loses_its_boilerplate(question, shown):
    assert short_question(question, 80) == shown


def test_long_questions_keep_the_words_that_tell_them_apart():
    asked = [f"How well did you follow the ideas of each module after its {x}?" for x in "AB"]
    assert short_question(asked[0], 40, asked) == "How well did you … its A?"


def test_the_chart_in_characters_is_not_sent_to_slack(course):
    posts = [post(FAST, 7 * ago) for ago, size in enumerate((7, 1, 3)) for _ in range(size)]
    document = digest_document(found(course, *posts), TODAY)
    assert "▄▂█ Problems by week since 9 Nov, peak 7" in as_text(document)
    assert "by week" not in str(as_blocks(document))


def test_a_sentence_is_not_both_a_complaint_and_a_request(course):
    both = "Please slow down, the lectures are too fast."
    course.add(post(both))
    assert course.ask("what do they want changed?").sections[0].count == 1
    assert said(course).count("slow down") == 1


def test_quotes_name_their_survey_only_beside_another_source(course):
    assert said(course, form({0: (5, FAST, 3)}, title="Exit poll")).count("Exit poll") == 1
    assert said(course, post("Hello")).count("Exit poll") == 2


def test_a_full_digest_fits_a_screen_and_counts_the_other_questions(course):
    complaints = FAST, "The slides are hard to read.", "The recording cuts out."
    texts = [*complaints, "The labs are very clear.", "Please post the slides earlier."] * 7
    posts = [*map(post, texts), *(post(f"Where is lab {n}?") for n in range(7))]
    past = [post(f"Hello {day}", day) for day in range(7, 56)]
    rated = [f"Question {n} {'word ' * 300}" for n in range(9)]
    finding = found(course, *posts, *past, form({0: (5, FINE, 3)}, rated=rated))
    document = digest_document(finding, TODAY)
    assert "And 4 more.\n" in as_text(document)
    assert len(as_text(document).splitlines()) <= 31
    assert not block_errors(as_blocks(document), limit=45)
