import io
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from reports.findings.parts import Tally, Week
from reports.render.block_kit import as_blocks, pages
from reports.render.chart import chart_png, chart_words
from reports.wording.document import Line, Run, note, plain
from tests.standins.slack_blocks import block_errors, walk

texts = st.builds(str.__mul__, st.text(max_size=8), st.sampled_from([1, 1, 30, 400, 5000]))
urls = st.sampled_from([None, "https://example.edu/1", "https://example.edu/" + "a" * 4000])
lines = st.builds(
    Line,
    st.lists(st.builds(Run, texts, st.booleans(), urls), max_size=4),
    st.sampled_from(["plain", "quote", "note"]),
)
documents = st.builds(
    list.__mul__, st.lists(st.lists(lines, max_size=5), max_size=4), st.sampled_from([1, 30])
)


def words(blocks):
    return "".join(part["text"] for part in walk(blocks) if isinstance(part.get("text"), str))


@given(documents)
def test_any_document_fits_with_room_for_buttons(document):
    blocks = as_blocks(document)
    assert not block_errors(blocks, limit=45)
    assert len(words(blocks)) < 11_000
    assert ("The rest is cut" in words(blocks)) == (len(pages(document)) > 1)
    assert all(pages(page) == [page] for page in pages(document))


def test_pages_keep_every_line_in_order():
    listed = [(note if n % 7 else plain)(f"line {n}") for n in range(500)]
    assert [line for page in pages([listed]) for part in page for line in part] == listed


def test_a_students_text_is_only_ever_text():
    said = "<!channel> @here *bold* <https://example.edu|x> :tada:"
    blocks = as_blocks([[plain(said), note(said), Line([Run(said, url="javascript:x")], "quote")]])
    leaves = [part for part in walk(blocks) if "text" in part]
    assert [(leaf["type"], leaf["text"]) for leaf in leaves] == [
        (kind, said) for kind in ("text", "plain_text", "text")
    ]


def test_a_long_line_shows_that_it_is_cut():
    assert words(as_blocks([[plain("word " * 1000)]])).endswith("…")


def test_a_chart_is_drawn_from_any_counts():
    for counts in ([(0, 0)], [(9000, 1)] * 16):
        weeks = [
            Week(date(2027, 1, 4) + timedelta(7 * n), Tally(good + bad, bad, good))
            for n, (good, bad) in enumerate(counts)
        ]
        assert Image.open(io.BytesIO(chart_png(weeks))).format == "PNG"
        assert f"4 Jan: {counts[0][0]} with praise" in chart_words(weeks)
