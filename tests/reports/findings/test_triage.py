"""What is broken, what is urgent, what students are stuck on, and who has responded."""

from bot.conversation.asking import find, understand
from domain.survey import Question, Response, Survey
from reports.findings.digest import digest
from reports.render.json_output import as_json
from reports.render.text import as_text
from reports.wording.digests import digest_document
from tests.standins.course import NOW, post, survey

TODAY = NOW.date()


def add_faults(course):
    course.add(
        post("Monday's recording cuts out.", 4, thread="a", url="https://example.edu/a"),
        post("Fixed now.", 3, thread="a", by_staff=True),
        post("Friday's recording cuts out.", 1, thread="b", url="https://example.edu/b"),
        post("The lectures are too fast."),
    )


def test_faults_are_listed_newest_first_with_links_and_replies(course):
    add_faults(course)
    listed = as_json(course.ask("what is broken?"))["faults"]
    assert [(fault["quote"]["url"][-1], fault["replied"]) for fault in listed] == [
        ("b", False),
        ("a", True),
    ]
    assert "The sound on recordings is poor · no reply from staff" in course.says("what is broken?")


def test_a_digest_leads_with_a_fault_only_while_it_is_open(course):
    def lines():
        return as_text(
            digest_document(digest(course.store, course.name, TODAY), TODAY)
        ).splitlines()

    add_faults(course)
    assert lines()[1].startswith("To fix: The sound") and "Friday's" in lines()[1]
    course.add(post("Mended.", thread="b", by_staff=True))
    assert not any("To fix" in line for line in lines())


def test_what_is_urgent_is_what_waits_and_then_the_problems(course):
    add_faults(course)
    course.add(post("When is the lab?", thread="c"))
    said = course.says("what is urgent?")
    assert "Waiting for a reply from staff: 1 reported fault and 1 question." in said
    assert said.index("Friday's") < said.index("When is") < said.index("Classes go too fast")


def test_a_fault_that_may_not_be_quoted_is_not_listed(course):
    course.add(post("The recording cuts out, you fucking idiot."))
    assert not course.ask("what is broken?").faults.total


def test_what_they_are_stuck_on_names_concepts_and_no_part_of_the_course(course):
    asked = ["Who knows about {}?", "Is there a video on {}?", "Can I get a hint with {}?"]
    course.add(*(post(q.format(thing)) for q in asked for thing in ("recursion", "the exam")))
    hardest = survey(["Pointers"] * 4 + ["Loops"], "Which topic was hardest?", closed=True)
    course.add(hardest)
    assert "Named most: Pointers (4), recursion (3)\n" in course.says("what are they stuck on?")


def test_a_number_opens_that_cause(course):
    course.add(*(post(f"Lab {n} is too long.") for n in range(4)))
    course.add(*(post(f"Lecture {n} is too fast.") for n in range(5)))
    before = understand(course.store, course.name, "why negative?", TODAY)

    def opened(text):
        query = understand(course.store, course.name, text, TODAY, before)
        return find(course.store, course.name, query, TODAY).sections

    ((cause,),) = [section.causes for section in opened("tell me more about 2")]
    assert len(cause.quotes) == 4 and "too long" in cause.label
    assert not opened("tell me more about 7")


def test_responses_are_counted_once_released(course):
    course.add(survey(["Fine"] * 6, closed=True), post("Hi", author="a"), post("Yo", author="a"))
    course.add(survey(["Fine"] * 3, key="open"))
    assert as_json(course.ask("how many students responded?"))["responses"] == [
        {"place": "Mid-term survey", "students": 6, "comments": 6},
        {"place": "Forums", "students": 1, "comments": 2},
    ]


def test_a_survey_question_is_found_by_its_words(course):
    questions = [Question("What would you improve?"), Question("How was working in teams?")]
    answers = {0: "The labs are too long.", 1: "It was great fun."}
    responses = [Response(str(n), answers) for n in range(5)]
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    finding = course.ask("summarise the answers to the question about teamwork")
    assert (finding.overview.question, finding.tally.total) == ("How was working in teams?", 5)
