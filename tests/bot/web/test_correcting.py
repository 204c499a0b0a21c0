import pytest

from tests.standins.course import post

FAST = "The lectures are too fast."


@pytest.fixture
async def listed(site, course):
    course.add(*(post(FAST) for _ in range(3)))
    return await site.get((await site.get(site.at("overview"))).link("#problems h4 a"))


async def test_a_corrected_label_is_followed_at_once(site, course, listed):
    form = await site.get(listed.link(".correct"))
    back = await site.submit(form, "[action^=relabel]", polarity="positive", topic="classes")
    assert "Corrected." in back.text(".notice")
    assert len(back.comments()) == 2
    assert course.ask("summary").tally.of("positive") == 1


async def test_a_hidden_comment_is_counted_and_not_quoted(site, listed):
    form = await site.get(listed.link(".correct"))
    back = await site.submit(form, "[action^=hide]")
    assert back.text("#found") == "3 comments, of which 1 is counted but not quoted"
    assert (await site.get(form.url)).status == 400


async def test_hiding_the_last_comment_of_a_cause_leads_back_to_a_page(site, listed):
    for _ in range(3):
        listed = await site.submit(await site.get(listed.link(".correct")), "[action^=hide]")
    assert listed.status == 200 and "Hidden." in listed.text(".notice")


async def test_a_note_shows_on_the_cause_and_in_answers(site, course, listed):
    assert (await site.submit(listed, "[action^=acted]", note=" ")).status == 400
    back = await site.submit(listed, "[action^=acted]", note="<b>Slowed</b> down")
    assert "Acted on 29 Nov: <b>Slowed</b> down." in back.text()
    assert "Slowed</b> down" in course.says("why negative?")


@pytest.mark.parametrize(
    "back", ["https://evil.example/", "//evil.example", "javascript:x", "a\nb"]
)
async def test_the_way_back_stays_on_the_page(site, listed, back):
    landed = await site.submit(listed, "[action^=acted]", note="Done", back=back)
    assert landed.url.path == "/s/teacher/comments"


async def test_a_cause_is_renamed_merged_and_released(site, course, listed):
    course.add(*(post("The room is too cold.") for _ in range(2)))
    renamed = await site.submit(listed, "[action^=rename]", name=" Slow <down> ")
    assert renamed.text("h2") == "Slow <down>"
    cold = await site.get((await site.get(site.at("overview"))).link("#problems li + li h4 a"))
    (into,) = cold.tree.css("[name=into] option:not([value=''])")
    merged = await site.submit(cold, "[action^=merge]", into=into.attributes["value"])
    assert (merged.text("h2"), merged.text("#found")) == ("Slow <down>", "5 comments")
    assert "Slow <down> · 5 comments" in course.says("why negative?")

    await site.submit(merged, "[action^=release]")
    course.settle()
    assert [cause.count for cause in course.ask("why negative?").sections[0].causes] == [3, 2]


async def test_a_sentence_is_moved_to_a_new_cause(site, course, listed):
    form = await site.get(listed.link(".correct"))
    back = await site.submit(form, "[action^=move]", to="", name="The proofs")
    assert back.text("#found") == "2 comments"
    assert "The proofs · 1 comment" in course.says("why negative?")
