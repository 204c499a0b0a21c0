"""What a teacher is told, from their words to the text of the reply."""

from dataclasses import replace

import pytest

from bot.commands.courses.ask import TerminalChat, answer_each
from bot.conversation.asking import find, understand
from bot.slack.findings.tickets import Ticket
from domain.survey import Question, Response, Survey
from reports.render.json_output import as_json
from reports.render.text import as_text
from reports.wording.answers.by_kind import answer_document
from tests.standins.course import NOW, picks, post, survey

TODAY = NOW.date()
SCALE = (1, 5)


def many(text, count, days_ago=0, **fields):
    return [post(f"{text} Take {n}.", days_ago, **fields) for n in range(count)]


def rated(title, scores, text=None):
    """Five students give each question its score, and perhaps write the same last answer."""
    questions = [Question(wording, SCALE) for wording in scores] + [Question("Anything else?")]
    texts = {len(scores): text} if text else {}
    given = dict(enumerate(scores.values()))
    responses = [Response(f"{title}/{n}", texts, choices=picks(given)) for n in range(5)]
    return Survey(title, title, questions, responses, closed=True)


def add_earlier(course, days, *items):
    course.now = NOW.replace(day=NOW.day - days)
    course.add(*items)
    course.now = NOW


def labels(finding):
    return [cause.label for section in finding.sections for cause in section.causes]


def asked_of(finding):
    return [rating.question.text for rating in finding.ratings.shown]


@pytest.fixture
def two_surveys(course):
    add_earlier(course, 21, rated("Mid-term survey", {"Rate the labs": 4}, "The room is too cold."))
    course.add(rated("Weekly check-in", {"How was it?": 2}, "The lectures are too fast."))
    return course


def test_a_named_survey_narrows_comments_ratings_and_numbers(two_surveys):
    whole = two_surveys.ask("summarise the midterm survey")
    assert (labels(whole), asked_of(whole)) == (["The room is too cold"], ["Rate the labs"])
    assert asked_of(two_surveys.ask("question 1 of the mid-term survey")) == ["Rate the labs"]
    assert asked_of(two_surveys.ask("question 1")) == ["How was it?"]
    last = two_surveys.ask("summarise the last question of the mid-term survey")
    assert (last.overview.question, labels(last)) == ("Anything else?", ["The room is too cold"])


def test_the_questions_are_listed_when_asked_for_or_when_a_number_is_wrong(two_surveys):
    assert "Mid-term survey\n1. Rate the labs\n2. Anything else?" in two_surveys.says(
        "which questions does the survey have?"
    )
    said = two_surveys.says("summarise question 99 of the weekly check-in")
    assert said.startswith("There is no question 99.")
    assert "1. How was it?" in said and "labs" not in said


def test_a_survey_that_is_held_back_is_neither_named_nor_listed(course):
    course.add(post("Hello"), survey(["The labs are too long."] * 4, "Secret question?"))
    for question in ("list the survey questions", "question 1", "summarise the mid-term survey"):
        assert "Secret" not in course.says(question) and "too long" not in course.says(question)


def test_an_exception_leaves_out_its_causes_and_keeps_the_rest_of_a_comment(course):
    course.add(
        *many("The recording cuts out.", 3),
        post("It cuts out."),
        post("The recording cuts out and the room is too cold."),
        post("Hello"),
    )
    finding = course.ask("complaints other than the recordings")
    (cause,) = finding.sections[0].causes
    marked = [quote.text[quote.start : quote.end] for quote in cause.quotes]
    assert (marked, finding.tally.total) == (["too cold"], 2)
    assert course.says("complaints except recordings").startswith(
        "Why negative, other than recordings?"
    )


def test_the_reply_on_risk_is_the_same_whether_or_not_anyone_is(course):
    course.add(post("The risk of too long a lab."))
    before = course.says("is anyone at risk?")
    course.add(post("I want to kill myself."))
    assert course.says("is anyone at risk?") == before
    assert "contact" in before and "\n" not in before


def test_the_digest_and_the_report_are_pointed_to(course):
    course.add(post("Hello"))
    assert "backrow digest" in course.says("show me the digest")
    assert "backrow report" in course.says("give me the report")


def test_a_summary_shows_only_the_ratings_on_its_subject_and_otherwise_counts_them(course):
    scores = {"The instructions were clear": 4, "The instructions were short": 3, "Rate R": 2}
    course.add(rated("Survey", scores, "The labs are too long."))
    assert asked_of(course.ask("were the instructions clear?")) == ["The instructions were clear"]
    assert "2.0 on a scale of 1 to 5" in course.says("did their R skills improve?")
    assert not course.ask("how are the labs going?").ratings.shown
    overall = course.says("how are we doing?")
    assert "3 rated questions" in overall and "on a scale" not in overall
    assert len(course.ask("what are the ratings?").ratings.shown) == 3
    for question in ("how are we doing?", "summarise the survey"):
        assert [r["question"] for r in as_json(course.ask(question))["ratings"]] == [*scores]


def test_a_course_with_ratings_alone_answers_with_them(course):
    course.add(rated("Survey", {"Rate the labs": 4, "Rate the exam": 2}))
    assert [rating.mean for rating in course.ask("how are we doing?").ratings.shown] == [4, 2]
    assert asked_of(course.ask("why negative on the exam?")) == ["Rate the exam"]
    assert "only ratings" in course.says("why negative on SPSS?")


@pytest.mark.parametrize(
    "question", ["did they rate this week higher than last week?", "are the ratings going up?"]
)
def test_ratings_of_two_periods_are_each_shown(course, question):
    add_earlier(course, 7, rated("First pulse", {"How was it?": 2, "Rate the exam": 5}))
    course.add(rated("Second pulse", {"How was it?": 4}))
    finding = course.ask(question)
    assert [[r.mean for r in rs] for rs in (finding.ratings.shown, finding.ratings.earlier)] == [
        [4],
        [2],
    ]
    assert "against 2.0" in course.says(question)


def test_a_trend_says_when_complaints_stopped_but_only_if_students_still_write(course):
    course.add(*many("The recording cuts out.", 5, 40))
    assert course.ask("has the recording been fixed?").verdict is None
    course.add(survey(["Hello"] * 30, closed=True))
    assert course.ask("has the recording been fixed?").verdict is None
    course.add(*many("Hello.", 20))
    said = course.says("has the recording been fixed?")
    assert "Gone quiet: no complaint about recording since 20 Oct, in 20 comments" in said


@pytest.mark.parametrize(
    ("before", "now", "fields", "claim"),
    [
        (1, 12, {}, "worse"),
        (12, 1, {}, "better"),
        (5, 7, {}, "steady"),
        (1, 12, {"author": "moodle:7"}, "steady"),
    ],
)
def test_a_verdict_needs_more_than_chance_or_one_student(course, before, now, fields, claim):
    for days_ago, complaints in ((7, before), (0, now)):
        course.add(*many("The labs are too long.", complaints, days_ago, **fields))
        course.add(*many("Hello.", 30, days_ago))
    assert course.ask("are the labs better than last week?").verdict.claim == claim


def test_comments_are_compared_with_the_period_that_is_named(course):
    for days_ago, complaints in ((21, 12), (7, 1), (0, 1)):
        course.add(*many("The labs are too long.", complaints, days_ago))
        course.add(*many("Hello.", 30, days_ago))
    finding = course.ask("compare this week with 8 November")
    assert (finding.verdict.claim, finding.overview.change.before.negative) == ("better", 12)


def test_nothing_in_the_period_says_when_the_subject_came_up_and_suggests_others_once(course):
    course.add(
        *many("The recording cuts out.", 2, 60),
        *many("The lab is too long.", 2),
        *many("The labs are too long.", 3),
    )
    question = "what are they saying about recordings since October?"
    assert "It came up in 2 comments, 30 Sep." in course.says(question)
    suggested = course.ask(question).alternatives.subjects
    assert "labs" in suggested and not {"lab", "recording"} & set(suggested)
    assert "It came up in 5 comments" in course.says("complaints about labs in September")


def test_a_summary_of_mostly_praise_leads_with_it(course):
    course.add(*many("The labs are great fun.", 20), post("The labs are too long."))
    said = course.says("how are the labs going?")
    assert said.index("Liked") < said.index("Problems")


def test_more_lists_every_cause_once_and_then_says_so(course):
    course.add(*(post(f"Please add thing {n}.") for n in range(18) for _ in range(1 + (n < 7))))
    query, pages = None, []
    for text in ("what do they want?", "more", "more", "show me the rest", "more"):
        query = understand(course.store, course.name, text, TODAY, query)
        pages.append(find(course.store, course.name, query, TODAY))
    listed = [label for page in pages for label in labels(page)]
    assert sorted(listed) == sorted(labels(course.ask("what do they want?", in_full=True)))
    first, second, *_, last = (as_text(answer_document(page, TODAY)) for page in pages)
    assert "Say “more”" in first and "\n6. " in second and "no more to show" in last


def test_a_piped_more_is_a_follow_up(course, capsys):
    course.add(*(post(f"Please add thing {n}.") for n in range(12)))
    answer_each(TerminalChat(course.store, course.name, TODAY), ["what do they want?", "more"])
    assert "\n6. " in capsys.readouterr().out


def test_the_fullest_query_fits_a_slack_button(course):
    course.add(rated("Mid-term survey", {"Rate it": 3}))
    noise = "".join(chr(0x4E00 + n * 7919 % 20_000) for n in range(400))
    text = (
        f'is "{noise[:200]}" better in the mid-term survey than in October except "{noise[200:]}"'
    )
    query = replace(understand(course.store, course.name, text, TODAY), more=5)
    assert query.subject and query.excluded and query.survey and query.baseline
    packed = Ticket(course.name, query, page=99).pack()
    assert len(packed) <= 2000 and Ticket.unpack(packed).query == query
