import textwrap

import pytest

from nlp.languages.sentences import sentence_spans

FIRST = (
    "The lectures in the second half of the term went much too fast for anyone who was trying to "
    "take notes by hand, and the slides only appeared a week after each of them had been given."
)


def sentences(text):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize("width", [72, 80, 100])
def test_wrapped_text_has_the_sentences_of_unwrapped_text(width, line_end):
    wrapped = line_end.join(textwrap.wrap(f"{FIRST} Labs were fine.", width))
    assert sentences(wrapped) == [FIRST, "Labs were fine."]


@pytest.mark.parametrize(
    "lines",
    [
        ["good slides", "too much homework."],
        ["the examples in the first few weeks were really helpful for the labs", "more of those"],
    ],
)
def test_a_line_of_a_list_is_a_sentence(lines):
    assert sentences("\n".join(lines)) == lines
