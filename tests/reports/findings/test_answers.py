from datetime import date, timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.conversation.asking import find
from domain.query import Query, Subject
from domain.survey import Question, Response, Survey
from nlp.workers import Workers
from reports.findings.digest import digest
from reports.findings.quotes import LONGEST_QUOTE, quote
from reports.render.text import as_text
from reports.wording.digests import digest_document
from store.reading.records import Excerpt
from store.writing.corrections import add_note, hide, relabel
from store.writing.source_health import record_sync
from tests.standins.course import NOW, picks, post, survey
from tests.standins.model import fake_analyzer


def many(text, count, days_ago=0, **fields):
    return [post(f"{text} Take {n}.", days_ago, **fields) for n in range(count)]


def causes(finding):
    return [(cause.label, cause.count) for cause in finding.sections[0].causes]


def weekly_digest(course):
    return as_text(digest_document(digest(course.store, course.name, NOW.date()), NOW.date()))


def test_causes_rank_by_students_and_bare_verdicts_are_in_none(course):
    course.add(
        *many("The lectures are terrible.", 9),
        *many("The slides are hard to read.", 10, author="moodle:7"),
        *many("The slides are hard to read.", 1),
        *many("The lectures are too fast.", 4),
    )
    assert causes(course.ask("why negative on lectures?")) == [
        ("Classes go too fast", 4),
        ("The slides are hard to read", 11),
    ]
    assert "9 comments are negative without naming a problem." in course.says("why negative?")


def test_bare_verdicts_alone_are_quoted_and_give_no_all_clear(course):
    course.add(post("The lectures are terrible."), post("Hello."))
    said = course.says("why negative?")
    assert "1 comment is negative without naming a problem." in said
    assert "“The lectures are *terrible*.”" in said
    assert "no complaint" not in weekly_digest(course)


def test_a_complaint_and_a_request_for_the_same_change_are_one_cause(course):
    course.add(post("The lectures are too fast."), post("Please slow down."))
    assert causes(course.ask("why negative?")) == [("Classes go too fast", 2)]
    assert causes(course.ask("what do students suggest?")) == [("Classes go too fast", 1)]


def test_a_happy_review_with_one_gripe_raises_a_problem_and_is_not_negative(course):
    course.add(*many("The labs are great fun. The slides are very clear. It is too cold.", 3))
    assert course.says("how are we doing?").splitlines()[1] == (
        "On balance, 3 comments are positive and 0 negative. 3 of 3 comments raise a problem."
    )


def test_a_name_is_the_same_for_any_period_and_subject_and_leaves_with_its_comment(course):
    course.add(post("The labs are too long.", 14), post("My homework is too long."))
    (name,) = {causes(course.ask(f"why negative {on}"))[0][0] for on in ("on labs", "today", "")}
    assert f"1. {name}" in weekly_digest(course)
    quotes = course.ask("why negative?").sections[0].causes[0].quotes
    hide(course.store, course.name, next(q.ref for q in quotes if name in q.text))
    assert name not in course.says("why negative?", in_full=True)


def test_ids_notes_and_corrections_outlive_regrouping_and_a_new_model(course):
    course.add(*many("It is too fast.", 3), *many("It is too cold.", 2), post("It is too long."))
    fast, cold, long = course.ask("why negative?").sections[0].causes
    add_note(course.store, course.name, cold.id, "Heating on", NOW.date())
    relabel(course.store, course.name, long.quotes[0].ref, None, None)
    course.workers = Workers(fake_analyzer(version="newer"))
    course.add(*many("It is too cold.", 3))
    after = course.ask("why negative?").sections[0].causes
    assert [(cause.id, cause.count) for cause in after] == [(cold.id, 5), (fast.id, 3)]
    assert after[0].action.note.text == "Heating on"


def test_a_cause_keeps_its_id_as_opinions_join_it(course):
    course.add(*many("The lectures are too fast.", 2))
    before = course.ask("why negative?").sections[0].causes[0]
    course.add(*many("He is too fast.", 3))
    (after,) = course.ask("why negative?").sections[0].causes
    assert (after.id, after.count) == (before.id, 5)


def test_a_subject_is_matched_by_target_topic_and_question_but_not_for_a_rival(course):
    course.add(
        post("The lectures are very clear but the exam is too long."),
        post("He goes too fast."),
        post("The labs go too fast."),
        survey(["It is too cold."] * 5, "How are the tutorials?", closed=True),
    )
    assert causes(course.ask("why negative on lectures?")) == [("Classes go too fast", 1)]
    assert causes(course.ask("why negative on tutorials?")) == [("It is too cold", 5)]
    assert causes(course.ask("why negative on exams?")) == [
        ("The lectures are very clear but the exam is too long", 1)
    ]


def test_quotes_are_not_repeats(course):
    course.add(*many("The lectures are too fast.", 5), post("Far too fast for me to take notes."))
    quotes = course.ask("why negative?").sections[0].causes[0].quotes
    assert len({q.text for q in quotes}) == 2
    assert {q.text[q.start : q.end] for q in quotes} == {"too fast"}


def test_percentages_need_enough_comments_and_compare_with_the_period_before(course):
    course.add(*many("The labs are too long.", 3), *many("Hello.", 10))
    assert "3 of 13 comments raise a problem.\n" in course.says("why negative?")
    course.add(*many("The labs are too long.", 7), *many("Hello.", 20, 7), *many("Hi.", 5))
    assert "10 of 25 comments raise a problem: 40%, up from 0%" in course.says(
        "complaints this week"
    )


def test_a_change_that_chance_explains_is_about_the_same(course):
    for days_ago, negative in ((0, 6), (7, 9)):
        course.add(*many("The labs are too long.", negative, days_ago))
        course.add(*many("Hello.", 25 - negative, days_ago))
    said = course.says("complaints this week")
    assert "6 of 25 comments raise a problem: 24%, about the same as in 16–22 Nov.\n" in said


def test_a_summary_has_one_score_and_says_what_it_is(course):
    course.add(*many("The labs are too long.", 20), *many("The labs are very clear.", 20, 7))
    assert "Score 0.4 of 5, down from 4.6 (0 is all" in course.says("how are we doing this week?")
    course.add(survey(["The labs are very clear."] * 20, closed=True))
    assert course.says("how are we doing this week?").splitlines()[1] == (
        "On balance, 20 comments are positive and 20 negative. "
        "20 of 40 comments raise a problem: 50%. In forums alone, it is up to 100% from 0% in "
        "16–22 Nov. Score 2.5 of 5 (0 is all complaints, 5 all praise)."
    )


def test_none_and_one_are_said_in_words(course):
    course.add(post("The labs are very clear."))
    assert "No clear complaint was picked out of 1 comment" in course.says("why negative on labs?")
    course.add(post("The labs are very clear."))
    assert "None of the 2 comments raises a problem." in course.says("how are we doing?")


def test_the_period_is_the_latest_four_weeks_with_comments_and_widens_when_they_hold_few(course):
    course.add(
        *(p for week in (10, 12, 13, 14, 15) for p in many("Labs are too long.", 2, 7 * week))
    )
    query = course.ask("why negative on labs?").query
    assert (query.since, query.until) == (date(2026, 8, 17), date(2026, 9, 20))
    course.add(post("The room is too cold.", 7 * 20))
    assert causes(course.ask("why negative on rooms?")) == [("The room is too cold", 1)]


def test_with_nothing_to_show_it_says_what_it_has(course):
    course.add(*many("The tutorials are too long.", 3, 30))
    assert "The course has 3 comments, from 30 Oct" in course.says("complaints this week")
    assert "You could ask about: tutorials" in course.says("what do they say about SPSS?")


def test_a_search_quotes_mentions_that_hold_no_opinion(course):
    course.add(post("I installed SPSS today."), post("Hello"))
    assert [q.text for q in course.ask("who mentions spss?").other_sentences.shown] == [
        "I installed SPSS today."
    ]


def test_only_a_later_staff_post_answers_a_question(course):
    course.add(
        post("Where is the lab?", 3, thread="a"),
        post("Room 4.", 2, thread="a", by_staff=True),
        post("And when is the lab?", 1, thread="a"),
    )
    assert [q.text for q in course.ask("any unanswered questions?").posts.shown] == [
        "And when is the lab?"
    ]


def test_an_unanswered_question_comes_with_what_led_up_to_it(course):
    course.add(post("Sheet 2 gives 0.48. Is that a typo?"))
    assert "“Sheet 2 gives 0.48. *Is that a typo?*”" in course.says("any unanswered questions?")


def test_ratings_are_reported_question_by_question(course):
    questions = [Question("Rate the labs", (1, 5)), Question("Rate the tutorials", (0, 10))]
    responses = [Response(str(n), choices=picks({0: 2, 1: 6 + n})) for n in range(5)]
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    assert [r.mean for r in course.ask("how did they rate the course?").ratings.shown] == [2, 8]
    assert "8.0 on a scale of 0 to 10" in course.says("how did they rate the tutorials?")
    assert [r.mean for r in course.ask("summarise question 1").ratings.shown] == [2]


def test_abuse_is_counted_and_never_quoted(course):
    course.add(post("The lecturer is a fucking idiot and his slides are hard to read."))
    said = course.says("why negative?", in_full=True)
    assert "The only comment raises a problem" in said
    assert "counted but not quoted" in said
    assert "idiot" not in said
    assert course.texts() == [None]


def test_a_count_does_not_show_that_a_poster_answered_a_survey(course):
    responses = [Response(str(n), {0: "The labs are too long."}, author=f"s{n}") for n in range(6)]
    course.add(Survey("s", "Survey", [Question("Worst?")], responses, closed=True))
    course.add(post("The labs are too long.", author="s2"))
    (cause,) = course.ask("why negative?").sections[0].causes
    assert (cause.count, cause.students) == (7, 7)


def test_a_sentence_with_two_points_is_quoted_once_where_others_can_be(course):
    both = "The lectures are too fast and the recording cuts out."
    course.add(post(both), post("It is too fast."), post("It cuts out."))
    shown = course.ask("how are we doing?").sections[0].causes
    assert len({cause.quotes[0].text for cause in shown}) == len(shown) == 2


def test_two_answers_are_not_shown_to_be_one_students(course):
    questions = [Question("Best?"), Question("Worst?")]
    responses = [Response(str(n), {0: "Fine"}) for n in range(4)]
    responses.append(Response("x", {0: "The labs are too long.", 1: "The exam is too long."}))
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    (cause,) = course.ask("why negative?").sections[0].causes
    assert (cause.count, cause.students, len(cause.quotes)) == (2, None, 2)


def test_a_quiet_week_gets_one_line_and_a_failing_source_a_second(course):
    course.add(post("Hello"))
    assert weekly_digest(course).splitlines() == [
        "Weekly digest · STAT101 · 23–29 Nov · forums: "
        "a quiet week, with 1 comment and no complaint."
    ]
    record_sync(course.store, course.name, "moodle", "No token.", NOW - timedelta(3))
    assert "Moodle has not been read since 26 Nov" in weekly_digest(course)


def test_a_digest_follows_up_a_cause_that_was_acted_on_and_has_gone(course):
    course.add(*many("The recording cuts out.", 8, 14), post("Hello", 27))
    cause = course.ask("why negative?").sections[0].causes[0]
    add_note(course.store, course.name, cause.id, "New microphone", NOW.date() - timedelta(14))
    assert "New microphone. 8.0 comments a week before, 0.0 since." in weekly_digest(course)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("\"'*^:()-+\\\0%_ANDORNEAR ab", max_size=20))
def test_no_subject_breaks_the_search(course, subject):
    course.add(post("Hello", key="moodle/forum/1/1/1"))
    query = Query("search", Subject(subject, (subject,), rivals=(subject,)))
    assert find(course.store, course.name, query, NOW.date()).tally.total == 0


@given(st.text("ab .,😀", min_size=1, max_size=600), st.data())
def test_a_quote_is_a_slice_that_keeps_the_start_of_its_point(sentence, data):
    start = data.draw(st.integers(0, len(sentence) - 1))
    end = data.draw(st.integers(start + 1, len(sentence)))
    excerpt = Excerpt("", sentence, start, end, "ab", 1, 1, "forum", None, None, None, None)
    quoted = quote(excerpt)
    assert quoted.text in sentence
    assert len(quoted.text) <= LONGEST_QUOTE
    assert sentence[start:end].startswith(quoted.text[quoted.start : quoted.end])
