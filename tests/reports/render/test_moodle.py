from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from connectors.html import html_to_text
from reports.render.moodle import as_messages
from reports.wording.document import Line, Run, plain, quoted

ADDRESS = "https://x.example/?a=1&b=2"


def links(*lines):
    [html] = as_messages([list(lines)])
    return {a.text(): a.attributes["href"] for a in LexborHTMLParser(html).css("a")}


def test_text_stays_text_and_is_not_typeset_as_a_formula():
    text = r"<i>a</i> & **b** $$x$$ \(y\) \[z\] for $5"
    [html] = as_messages([[quoted(text)]])
    assert not any(opening in html for opening in ("<i>", "$$", r"\(", r"\["))
    assert html_to_text(html) == text


def test_a_quote_has_its_point_in_bold_and_its_link_under_words():
    quote = Line([Run("It is "), Run("too fast", bold=True), Run(" forum", url=ADDRESS)], "quote")
    assert "It is <b>too fast</b>" in as_messages([[quote]])[0]
    assert links(quote) == {" forum": ADDRESS}


def test_a_link_holds_text_alone_or_the_drawer_would_ignore_a_click_on_it():
    [html] = as_messages([[Line([Run("Open", bold=True, url=ADDRESS)])]])
    assert LexborHTMLParser(html).css_first("b a").inner_html == "Open"


def test_only_backrows_own_addresses_become_links():
    assert links(plain(f"See ({ADDRESS}).")) == {ADDRESS: ADDRESS}
    assert links(quoted(ADDRESS), Line([Run("x", url="javascript:alert(1)")])) == {}


def test_a_long_message_is_split_between_lines():
    lines = [f"{number} {'é' * 90}" for number in range(30)]
    first, second = map(html_to_text, as_messages([[plain(line) for line in lines]]))
    assert f"{first}\n\n{second}".split("\n\n") == lines


PIECES = ["$", "é", "<", "&", " ", "\n", "word ", "🙂", "https://x.example/&", '"', "<!--"]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 900)), max_size=4))
def test_any_text_fits_the_limit_and_loses_nothing(runs):
    texts = [piece * count for piece, count in runs]
    messages = as_messages([[Line([Run(text, bold=True) for text in texts])]])
    assert all(len(message.encode()) < 4040 for message in messages)
    assert "".join("".join(map(html_to_text, messages)).split()) == "".join("".join(texts).split())
