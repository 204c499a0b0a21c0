import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp.languages import read_by
from nlp.languages.detection import language_of, languages_in, strays_from_english

ENGLISH = [
    "", "n/a", "ok", "👍👍", ":thumbsup: :tada:", "idk tbh", "sooo goood",
    "teh lecturs r borring", "vry confusng", "thx bruh", "RStudio", "Priya Raghunathan", "[name]",
    "lm(y ~ x, data = df) gives NA", "Σ(x - μ)² / σ", "y = Xβ + ε", "```\nla = de + que\n```",
    "https://example.org/de/die-vorlesung-ist-gut", "What does 加油 mean in the reading?",
    "Vorlesung is my favourite word in the German unit", "¯\\_(ツ)_/¯", "LAB 3 TOO LONG",
    "I wanna die", "Thanks MIT",
]  # fmt: skip
OTHER = {
    "es": ["La clase es muy difícil", "No entiendo nada", "No me gusta", "Muy buen profesor"],
    "de": ["Die Vorlesung ist zu schnell", "Der Ton war schlecht", "MEHR BEISPIELE BITTE"],
    "fr": ["Je ne comprends pas", "C'est trop difficile", "Le prof parle trop vite"],
    "vi": ["thầy dạy rất hay", "giảng viên nhiệt tình"],
    "zh": ["太难了", "这个lecture太快了", "作业/考试都太多了"],
    "ar": ["الدرس صعب"],
    "hi": ["यह पाठ बहुत कठिन है"],
    "ja": ["授業が速すぎます"],
    "ko": ["수업이 너무 빨라요"],
    "ru": ["Очень сложно"],
    "el": ["Το μάθημα είναι δύσκολο"],
    "it": ["Non ho capito niente"],
    "pt": ["A aula foi muito boa"],
    "nl": ["De les gaat te snel"],
    "tr": ["Ders çok zor"],
}


@pytest.mark.parametrize("text", ENGLISH)
def test_terse_or_technical_english_is_english(text):
    assert language_of(text) == "en"


@pytest.mark.parametrize(("code", "text"), [(c, t) for c, texts in OTHER.items() for t in texts])
def test_a_short_sentence_in_another_language_is_recognised(code, text):
    assert language_of(text) == code


@pytest.mark.parametrize("aside", [text for texts in OTHER.values() for text in texts])
def test_a_stretch_of_another_language_is_noticed_among_english(aside):
    english = "The lectures are too fast and nobody answers on the forum. " * 12
    assert strays_from_english(f"{english}{aside}. {english}")


@pytest.mark.parametrize("text", [text for text in ENGLISH if "加" not in text])
def test_slips_slang_and_code_are_no_other_language(text):
    assert not strays_from_english(text)


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gets_a_code(text):
    language = language_of(text, (text,))
    assert language in languages_in(text, language)
    assert len(language) == 2 or language == "und"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("id", "dosennya baik"),
        ("id", "tugas terlalu banyak"),
        ("id", "sudah cukup"),
        ("vi", "thay giang bai rat de hieu"),
        ("vi", "bai tap qua nhieu"),
        ("es", "Ninguna"),
        ("es", "Boa explicación pero va muy rápido"),
        ("pt", "muito bom"),
        ("zh", "无"),
        ("uk", "Викладач добре пояснює"),
        ("fa", "تکالیف خیلی زیاد است"),
    ],
)
def test_a_terse_or_unaccented_comment_needs_no_context(code, text):
    assert language_of(text) == code


@pytest.mark.parametrize(
    ("code", "text", "neighbour"),
    [
        ("id", "mantap pak", "Penjelasan dosen sangat mudah dipahami"),
        ("vi", "them vi du", "Giảng viên dạy rất nhiệt tình"),
        ("pt", "nada", "As aulas são muito boas"),
        ("es", "nada", "Las clases son muy buenas"),
        ("ja", "課題過多", "授業が速すぎます"),
        ("zh", "作业批改很仔细", "授業が速すぎます"),
        ("ca", "No entenc res", "Hi ha massa feina i els exàmens són molt difícils"),
        ("en", "Too much homework", "Penjelasan dosen sangat mudah dipahami"),
        ("es", "No entiendo nada", "The lectures are too fast"),
    ],
)
def test_neighbours_decide_only_what_is_in_doubt(code, text, neighbour):
    assert language_of(text, (neighbour,) * 5) == code


def test_a_language_with_no_list_of_words_does_not_pass_for_english():
    assert language_of("Sielewi somo hili kabisa, mwalimu anaenda mbio mno") not in read_by("mul")


@pytest.mark.parametrize(("code", "aside"), [(code, texts[0]) for code, texts in OTHER.items()])
def test_the_language_of_a_stretch_is_named(code, aside):
    assert languages_in(f"The lectures are too fast. {aside}.", "en") == {"en", code}
