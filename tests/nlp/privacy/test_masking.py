import re
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicons.english import english_words
from lexicons.names import name_lists
from nlp.privacy.masking import Masker

ROSTER = [
    "Will Young", "May Chen", "Mark Okonjo", "José Ñúñez", "Nguyễn Văn Đức", "Jürgen Müller",
    "Anne-Sophie O'Dwyer", "Isaac Newton", "Dana Whitlock", "王 小明", "Ольга Зайцева", "An Do",
]  # fmt: skip
STAFF = ["Dana Pereira", "Tomas Brandvold"]
course = Masker(ROSTER, STAFF)


def tally(file_name):
    """Whether each {classmate} was masked, and whether each <other name> was kept."""
    masked, kept = [], []
    for line in (Path(__file__).parent / file_name).read_text("utf-8").splitlines():
        if not line.startswith("#"):
            result = Masker()(re.sub("[{}<>]", "", line).replace("\\n", "\n"))
            left = set(re.findall(r"\w+", result))
            for name in re.findall("{(.+?)}", line):
                words = re.findall(r"\w\w+", name)
                masked.append((left.isdisjoint([*words, f"{words[-1]}s"]), result))
            kept += [(name in result, result) for name in re.findall("<(.+?)>", line)]
    return masked, kept


@pytest.mark.parametrize("file_name", ["names_held_out.txt", "names_untidy.txt"])
def test_without_a_roster_classmates_are_masked_and_others_kept(file_name):
    for outcomes, least in zip(tally(file_name), (0.955, 0.9), strict=True):
        assert sum(right for right, _ in outcomes) >= least * len(outcomes)


FOREIGN = """\
La clase es muy larga y la sala está fría.
Nada
Clara y ordenada la explicación.
Im Mai war der Hörsaal zu warm, und die Rose auf der Folie war zu klein.
Claire et précise, mais la salle est trop petite.
Bella lezione, spiegazione chiara
Saya harap Bapak dan Ibu dosen bisa datang hari Senin.
Ders çok hızlı ilerliyor ve sınav çok zordu.
Mwalimu anafundisha haraka sana na darasa ni baridi.
sana mas maraming examples, ang bilis ni sir
sir bahut fast padhate hain, kuch samajh nahi aata
Thầy giảng bài rất hay, chúc lớp thành công và thông minh.
thay day hay, nhiet tinh
Лекции слишком быстрые, вера в успех пропала.
Mae'r darlithoedd yn rhy gyflym."""
NAMESAKES = ["Nguyễn Thành Công", "Trần Minh Hay", "Sana Sala", "Clara Bella", "Вера Орлова"]


@pytest.mark.parametrize("text", FOREIGN.splitlines())
def test_the_words_of_another_language_stay(text):
    assert Masker()(text) == text


@pytest.mark.parametrize("text", [text.lower() for text in FOREIGN.splitlines()])
def test_they_stay_though_students_are_called_so(text):
    assert Masker(NAMESAKES)(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mi compañera Lucía Ferrer no hizo nada.", "Mi compañera [name] no hizo nada."),
        ("bạn nguyễn thành công không làm bài", "bạn [name] không làm bài"),
    ],
)
def test_a_name_in_another_language_is_masked(text, expected):
    assert Masker(NAMESAKES)(text) == expected


@given(st.lists(st.sampled_from(sorted(english_words())), max_size=12))
def test_no_everyday_word_in_lower_case_is_overwritten(words):
    names = name_lists()["first names"] | name_lists()["also words"]
    text = " ".join(word for word in words if word not in names)
    assert Masker()(f"thanks {text} and i") == f"thanks {text} and i"


@pytest.mark.parametrize(
    "text",
    [
        "Covid's been hard on our group.",
        "Podcasts, Webinars, Hackathons",
        "More Apprenticeship places for people like us",
        "Helpdesk never got back to us.",
        "That is what disincentives you, and what demoralises you.",
        "It came across as preachy (to me).",
        "Greaaaat! Sooo useful. Thanksss!",
        "Our group studied Tibetan and Asian-American art.",
    ],
)
def test_a_new_derived_or_stretched_word_is_no_name(text):
    assert Masker()(text) == text


@pytest.mark.parametrize("text", ["Nice one Priyaaaa", "My partner Blackwood left"])
def test_a_name_that_looks_like_such_a_word_is_still_masked(text):
    assert "[name]" in Masker()(text)


def test_a_name_beside_a_contact_detail_is_masked():
    assert Masker()("Try Zolani Mbeki (zm@example.edu)") == "Try [name] ([contact])"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jose nunez was there", "[name] was there"),
        ("NUNEZ JOSE was there", "[name] was there"),
        ("Jose\u0301 was there", "[name] was there"),
        ("duc nguyen van's laptop", "[name]'s laptop"),
        ("Mueller presented", "[name] presented"),
        ("odwyer and anne-sophie presented", "[name] and [name] presented"),
        ("will young presented", "[name] presented"),
        ("Young, Will presented", "[name], [name] presented"),
        ("Then Will presented", "Then [name] presented"),
        ("Mark said it was fine", "[name] said it was fine"),
        ("thanks mark!", "thanks [name]!"),
        ("Dana Whitlock asked Dana Pereira", "[name] asked Dana Pereira"),
        ("Okonjo explains it better than the book", "[name] explains it better than the book"),
        ("I moved to Okonjo's group", "I moved to [name]'s group"),
        ("see okonjo_essay.pdf", "see [name]_essay.pdf"),
        ("`/home/okonjo/a.py`", "`/home/[name]/a.py`"),
        ("我和王小明一组", "我和[name]一组"),
        ("спросите Ольга", "спросите [name]"),
    ],
)
def test_a_roster_name_is_masked_however_it_is_typed(text, expected):
    assert course(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I will ask if you may mark it again.",
        "Will the exam be in May? Mark the date: May 12.",
        "May I do an essay on young people?",
        "Hi, May I ask something? Will you record it? Do you know? An hour is enough.",
        "My marks were 08 09 10 12 15 in the Week 3 Main Street case.",
        "Newton's method is hard.",
        "Thanks Tomas, and thanks to Dr Chen.",
        "Due 2027-03-14 at 23:59, or 14/03/2027, or 01.02.2027, in 2026-2027.",
        "I got 17/20, 85.5% and 100 100 100 in STAT101 and CS50.",
        "p = 0.00012345678, n = 1234567, about 1000000 rows, 10 20 30 40 50",
        "Use `@property` with `seed(20240101)` on 127.0.0.1, version 4.2.1.3.",
        "https://example.org/mod/quiz/view.php?id=12345678 and https://github.com/numpy/numpy",
        "@here the lab is @ 3pm, a 20 minute drive or 2 miles down the road",
        "```\n@pytest.fixture\n@Autowired\nname = 'Hi Alice'\n```",
        "ISBN 978-0-12-345678-9, room 204, slides 10-25",
        "Submit via Moodle 2 days early, or in week 2 via Zoom. Look at the dot plot.",
        "Tutorial is useful. Statistics was hard. We use Z-scores, and ArcGIS is slow.",
        "Hello, hope you are well. Many thanks! Is the resit a viva?",
        "y = W @ np.ones(3), A @ B.T, x @ self.weights",
        "Course ID: 48213, ID 3, id = 482133",
        "1500-2500 words, 612 345 678 people, 200 400 1000, 12 1500 3000, 01 02 03 04 05",
        "15 + 20 300 400 500, 09.30-10.30",
        "The Laplacian is slow in PowerShell. Full marks deserved.",
    ],
)
def test_what_is_no_students_name_or_contact_stays(text):
    assert course(text) == text


@pytest.mark.parametrize("term", ["ANOVA", "ChatGPT", "SPSS", "Q3", "PyTorch"])
def test_a_term_is_no_surname_of_the_everyday_word_before_it(term):
    for mask in (Masker(), course):
        for text in ("Will {} be on the exam?", "May {} be used?", "Hope {} is not on the test."):
            assert mask(text.format(term)) == text.format(term)
        assert "Will" not in mask(f"I asked Will {term} questions all week.")
        assert "Will" not in mask(f"Will OKONJO showed me {term}.")


@pytest.mark.parametrize("subject", ["R", "C", "C++", "F#", "Section B", "Lab 2", "Part A"])
def test_a_modal_verb_that_opens_a_question_is_no_name(subject):
    for mask in (Masker(), course):
        for text in ("Will {} be on the exam?", "Thanks. May {} be left out?"):
            assert mask(text.format(subject)) == text.format(subject)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Will Okonjo be in my group?", "Will [name] be in my group?"),
        ("Will R helped me a lot.", "[name] helped me a lot."),
        ("Will R helped me a lot, is that allowed?", "[name] helped me a lot, is that allowed?"),
        ("Will R let me copy his notes.", "[name] let me copy his notes."),
        ("Will R can you send me your part?", "[name] can you send me your part?"),
    ],
)
def test_a_name_in_its_place_is_still_masked(text, expected):
    assert Masker()(text) == expected


@pytest.mark.parametrize(
    "detail",
    [
        "a.student+x@uni.example.edu", "kit [at] example [dot] org", "@kit_99", "<@U0123ABC>",
        "@Ana Brown", "+44 7700 900123", "07700 900123", "(415) 555-0134", "415-555-0134",
        "06 39 98 12 34", "s1234567", "20231187", "192.0.2.17", "2001:db8::7334",
        "14 Larch Grove Road", "Flat 2, 9 Quill Lane, Exampleton EX1 2AB", "221 larch street",
        "https://www.instagram.com/kit.example/", "linkedin.com/in/kit-example",
        "https://github.com/kit-example", "https://lms.example.edu/user/profile.php?id=7",
        "98765 43210", "138 0013 8000", "(11) 91234-5678", "0171/1234567", "612 34 56 78",
        "079 123 45 67", "8 (912) 345-67-89", "0044 7700 900123", "090-1234-5678", "0412 345 678",
        "o'kit@example.ie", "kit at example dot com", "21BCE1234", "2021-12345", "CSC/2019/123",
        "Lärchenstraße 12, 10115 Berlin", "Berliner Str. 5", "12 rue de la Plume, 75002 Paris",
        "Calle Mayor 15", "Rua das Penas, 123", "Kerkstraat 14", "ul. Długa 7", "PO Box 123",
        "4/12 Quill St, Carlton VIC 3053", "350 W 42nd St, New York, NY 10036", "12 Larch Way",
        "12 MG Road, Bengaluru 560001", "EX1 2AB", "kit @ example.com", "k.it@ uni.example.ac.uk",
        "415-5550134", "415 555-0134", "1.415.555.0134", "415–555–0134", "(+44) 7700 900123",
        "+ 44 7700 900123", "06-39-98-12-34", "01.99.00.12.34", "55 1234 5678", "11 91234-5678",
        "070-123 45 67", "0470 12 34 56", "k.it at uni.example.ac.uk", "kit AT uni DOT edu",
        "kit22@uni",
    ],
)  # fmt: skip
def test_a_contact_detail_is_masked(detail):
    assert Masker()(f"Try {detail}, then wait.") == "Try [contact], then wait."


@pytest.mark.parametrize(
    ("label", "detail"),
    [
        ("My student number is ", "48213"),
        ("Student ID: ", "AB-20931"),
        ("my discord is ", "kit#4821"),
        ("my insta handle is ", "kitexample"),
        ("ID: ", "482133"),
        ("my ID is ", "482133"),
        ("my id number is ", "482133"),
        ("reg no: ", "2012 3456"),
        ("text me on ", "555 0134"),
        ("add me on snap ", "kit_e04"),
        ("dm me on insta its ", "kit.example_"),
        ("line id: ", "kitex99"),
        ("index number ", "190234K"),
        ("ID ", "21/U/0453"),
    ],
)
def test_a_label_gives_a_detail_away(label, detail):
    assert Masker()(label + detail) == label + "[contact]"


@given(st.lists(st.text(max_size=12), max_size=3), st.text(), st.text())
def test_a_roster_surname_never_survives(others, before, after):
    assert "Okonjo" not in Masker([*others, "Mark Okonjo"])(f"{before} Mark Okonjo {after}")


@pytest.mark.parametrize(
    "piece", ["a", "1 ", "a.", "@", "Ana, ", "`", "\n ", "1 Aa ", "a-", "<@a|"]
)
def test_a_long_text_takes_no_longer_than_its_length(piece):
    started = time.process_time()
    course(piece * (20_000 // len(piece)) + "@1")
    assert time.process_time() - started < 1
