import re

import pytest

from connectors.files.columns.headings import role_of
from connectors.questions.ladders import rank
from lexicons.languages.lists import in_every_language, lists_of
from lexicons.languages.spelling import direction
from lexicons.stems import stems
from lexicons.subjects import known_subjects
from nlp.languages import OTHER_LANGUAGES
from nlp.languages.non_answers import is_non_answer
from nlp.privacy.flag_words import flags_in
from nlp.privacy.masking import Masker
from reports.findings.quotes import shorten


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_each_language_has_its_lists(language):
    lists = lists_of(language)
    assert {"non_answers", "confusion", "headings", "scales", "flags", "subjects"} <= lists.keys()
    terms = {stems(term) for subject in known_subjects() for term in subject.terms}
    assert {stems(term) for term in lists["subjects"]} <= terms


@pytest.mark.parametrize("table", ["headings", "scales", "flags"])
def test_no_list_matches_an_empty_text(table):
    assert not any(re.fullmatch(pattern, "") for pattern in in_every_language(table).values())


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Nothing really.", True),
        ("en", "None that I can think of", True),
        ("en", "Nothing works", False),
        ("es", "Nada.", True),
        ("es", "ningun comentario", True),
        ("es", "No entiendo nada", False),
        ("fr", "R.A.S.", True),
        ("vi", "khong co y kien", True),
        ("zh", "无。", True),
        ("zh", "无聊", False),
        ("ja", "特になし", True),
        ("ar", "لا يوجد", True),
        ("tr", "Önerim yok", True),
    ],
)
def test_non_answers(language, text, expected):
    assert is_non_answer(text, language) == expected


@pytest.mark.parametrize(
    "labels",
    [
        "Nunca|Casi nunca|A veces|Casi siempre|Siempre",
        "zu langsam|genau richtig|zu schnell",
        "Hiç katılmıyorum|Katılmıyorum|Kararsızım|Katılıyorum|Kesinlikle katılıyorum",
        "Очень плохо|Плохо|Удовлетворительно|Хорошо|Отлично",
        "ضعيف|مقبول|جيد|جيد جداً|ممتاز",
        "とても不満|やや不満|どちらでもない|やや満足|とても満足",
        "非常不符合|不太符合|一般|比较符合|非常符合",
    ],
)
def test_worded_scales_are_put_in_order(labels):
    in_order = labels.split("|")
    rungs = [rank(in_order).rungs[label] for label in in_order]
    assert rungs == sorted(set(rungs))


@pytest.mark.parametrize(
    ("role", "headings"),
    [
        ("name", "Nombre y apellidos|Nama Lengkap|Họ và tên|姓名|氏名|ФИО|ADI SOYADI|İsim|الاسم"),
        ("last", "Apellido(s)|Nachname|Фамилия"),
        ("user", "NIM|MSSV|学号|Matrikelnummer"),
        (None, "Data|Nombre de séances suivies|Saran"),
    ],
)
def test_headings_that_ask_who_the_student_is(role, headings):
    assert {role_of(heading) for heading in headings.split("|")} == {role}


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Ya no quiero seguir viviendo", "wellbeing"),
        ("j’ai des idees suicidaires", "wellbeing"),
        ("em muon tu tu", "wellbeing"),
        ("我真的不想活了", "wellbeing"),
        ("もう死にたい", "wellbeing"),
        ("افكر في الانتحار", "wellbeing"),
        ("Der Prof ist ein Arschloch", "abuse"),
        ("препод полный дебил", "abuse"),
        ("No se le entiende por su acento", "personal"),
        ("Sou a única mulher da turma", "identifying"),
        ("thầy giảng từ từ thôi", None),
        ("thay giang tu tu thoi", None),
        ("Este examen me quiere matar", None),
        ("死にたいくらい難しい", None),
        ("Hemos leído a Durkheim sobre el suicidio", None),
    ],
)
def test_phrases_raise_flags(text, flag):
    assert flags_in(text) == ({flag} if flag else set())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我的电话是13812345678请联系", "我的电话是[contact]请联系"),
        ("邮箱是wren04@example.org谢谢", "邮箱是[contact]谢谢"),
        ("我和王小明同学一组", "我和[name]同学一组"),
        ("我和Tobias Wren一组做PPT", "我和[name]一组做PPT"),
        ("很多同学觉得Python太难", "很多同学觉得Python太难"),
        ("班の佐藤さんが来ない", "班の[name]さんが来ない"),
        ("留学生さんも皆さんも困っています", "留学生さんも皆さんも困っています"),
    ],
)
def test_masking_needs_no_spaces(text, expected):
    assert Masker(("Tobias Wren",))(text) == expected


def test_a_text_with_no_spaces_is_cut_between_words_and_not_at_its_first_space():
    assert shorten("PPT 老师作业考试课程内容", 10) == "PPT 老师作业…"


def test_most_of_a_texts_letters_decide_its_direction():
    assert direction("[name] لم يحضر أي اجتماع للمجموعة") == "rtl"
    assert direction("What does درس mean here?") == "ltr"


def test_an_arabic_word_has_one_stem_whatever_is_joined_to_it():
    assert len({stems(word, "ar") for word in ("واجب", "الواجبات", "والواجبات")}) == 1
