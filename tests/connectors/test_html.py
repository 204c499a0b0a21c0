from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.html import html_to_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<p>Too\n  <b>fast</b>.</p>\n<p>Sl<i>ow</i>&nbsp;down</p>", "Too fast.\n\nSlow down"),
        ("one<br>two<br /><br />three", "one\ntwo\n\nthree"),
        ("Agreed<blockquote><p>Awful<blockquote>lab</blockquote></blockquote>no", "Agreed\n\nno"),
        ("<ul><li>one</li><li>two</li></ul>end", "one\ntwo\n\nend"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a b\nc"),
        ("Run <code>x &lt; 1</code>.<pre><code>a\n\n`b`</code></pre>", "Run `x < 1`.\n\n`a b`"),
        ("<pre>a<br>b</pre><code> </code>", "`a b`"),
        ("&amp;lt; <!-- note --><script>go()</script><img src=x alt=y>", "&lt;"),
        ("<span lang=en class=multilang>Hi</span><span lang=fr class=multilang>Salut</span>", "Hi"),
        pytest.param("<span>" * 3000 + "deep", "deep", id="deep"),
    ],
)
def test_html_becomes_the_authors_text(html, text):
    assert html_to_text(html) == text


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_escaped_text_keeps_its_words(text):
    assert html_to_text(f"<p>{escape(text)}</p>").split() == text.split()


@given(st.lists(st.sampled_from(["<p>", "</p>", "<br>", "<li>", "<pre>", "<td>", "<", "a", " "])))
def test_any_markup_gives_tidy_text(pieces):
    text = html_to_text("".join(pieces))
    assert text == text.strip()
    assert "\n\n\n" not in text
    assert "  " not in text
