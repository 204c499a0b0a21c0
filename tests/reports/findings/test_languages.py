import pytest

from domain.period import ALL_TIME
from nlp.workers import Workers
from reports.findings.digest import latest_digest
from reports.render.html.views.search import matching
from reports.render.html.views.vocabulary import Vocabulary
from reports.render.json_output import as_json
from reports.render.text import as_text
from reports.wording.answers.by_kind import answer_document
from tests.standins.course import post, survey
from tests.standins.model import fake_analyzer

ITALIAN = ["Le lezioni sono troppo veloci", "Non ho capito niente", "Troppi compiti"]


@pytest.fixture
def class_of_many(course):
    course.workers = Workers(fake_analyzer(multilingual=True))
    return course


def test_a_point_made_in_three_languages_is_one_cause_with_an_english_name(class_of_many):
    said = ["La tarea va demasiado rápido."] * 4 + ["老师讲得太快了", "It goes too fast."]
    class_of_many.add(*map(post, said))
    [cause] = as_json(class_of_many.ask("why negative?"))["causes"]
    assert (cause["label"], cause["count"]) == ("Classes go too fast", 6)


@pytest.mark.parametrize(
    ("question", "total"),
    [
        ("what do they say about homework?", 2),
        ("what do they say about lectures?", 2),
        ("what do they say about recordings?", 1),
        ('what do they say about "作业"?', 1),
        ('what do they say about "python"?', 1),
        ('what do they say about "лекция"?', 1),
    ],
)
def test_a_question_finds_comments_in_other_languages(class_of_many, question, total):
    said = [
        "Las tareas son muchas y la última fue demasiado larga.",
        "python作业量很大而且太长了",
        "Лекции слишком длинные.",
        "Lo que suben al campus se corta a la mitad.",
    ]
    class_of_many.add(*map(post, said))
    assert class_of_many.ask(question).tally.total == total


def test_what_was_set_aside_is_read_once_a_model_covers_it(course):
    course.add(post("La clase va demasiado rápido."))
    assert "Not read: 1 comment" in course.says("why negative?")
    course.workers = Workers(fake_analyzer(multilingual=True))
    course.settle()
    assert "“La clase va *demasiado rápido*.”" in course.says("why negative?")


def test_a_short_answer_takes_the_language_of_its_survey(class_of_many):
    said = ["Penjelasan dosen sangat mudah dipahami"] * 4 + ["mantap pak"]
    class_of_many.add(survey(said, closed=True), imported=True)
    assert {row["language"] for row in class_of_many.reader.export()} == {"id"}


@pytest.mark.parametrize("question", ["why negative?", "why negative on lectures?", "summary"])
@pytest.mark.parametrize("read", [[], ["The labs are great fun."]])
def test_no_claim_is_made_about_a_language_that_is_not_read(class_of_many, question, read):
    class_of_many.add(*(post(text) for text in [*ITALIAN, *read]))
    said = class_of_many.says(question)
    assert "Not read: 3 comments" in said
    assert any(it in said for it in ("could be read", "Nothing can be said", "No clear match"))


def test_a_week_of_unread_comments_is_not_called_quiet(class_of_many):
    class_of_many.add(*map(post, ITALIAN))
    today = class_of_many.now.date()
    said = as_text(answer_document(latest_digest(class_of_many.store, "STAT101", today), today))
    assert "quiet" not in said
    assert "Not read: 3 comments" in said


def test_the_words_of_a_cloud_are_words_in_any_language(class_of_many):
    said = ["Las clases de la semana", "La clase de los lunes", "我们的作业很难", "作业的要求"]
    class_of_many.add(*map(post, said))
    vocabulary = Vocabulary(class_of_many.reader.sentences(ALL_TIME))
    cloud = {word.text: word.comments for word in vocabulary.cloud}
    assert {text for text in cloud if cloud[text] > 1} == {"clase", "作业"}
    assert not cloud.keys() & {"de", "la", "las", "我们"}
    assert len(vocabulary.comments_with(["clase"])) == 2


def test_the_page_finds_a_word_that_no_space_sets_off():
    texts = {1: "这次的作业太多", 2: "用python写", 3: "pythonic"}
    assert (matching(texts, ["作业"]), matching(texts, ["python"])) == ({1}, {2})
