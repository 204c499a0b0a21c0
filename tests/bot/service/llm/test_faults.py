import json
from datetime import timedelta

import pytest

from store.llm_use import llm_use
from tests.standins.course import post
from tests.standins.llm import completion, mentions, reading, sentences_in

ECHO = "The lectures are too fast."


def problem(**fields):
    return completion({"problems": [{"name": "Pace", "mentions": mentions(1, 2, 3)} | fields]})


FAULTS = {
    "hangs": (None, "did not answer within 1 seconds"),
    "limits": ((429, {"Retry-After": "0"}, ECHO), "over its quota"),
    "limits for long": ((429, {"Retry-After": "3600"}, ECHO), "over its quota"),
    "fails": ((503, {"Retry-After": "0"}, ECHO), "HTTP 503"),
    "refuses the key": ((401, {}, ECHO), "BACKROW_LLM_KEY"),
    "redirects": ((307, {"Location": "/elsewhere"}, ""), "HTTP 307"),
    "has no room": ((400, {}, "exceeds the available context size"), "context is too small"),
    "is a web page": ((200, {}, f"<p>{ECHO}"), "no chat completion"),
    "chats": (completion(ECHO), "not one JSON object"),
    "nests": (completion('{"problems":' + "[" * 10**5 + "}"), "not one JSON object"),
    "stops short": (completion('{"problems": [{"na', "length"), "cut short"),
    "has another form": (completion({"themes": [ECHO]}), "not one JSON object"),
    "invents a number": (problem(mentions=mentions(1, 2, 99)), "numbers that were not sent"),
    "invents a label": (problem(known="P9"), "label that was not sent"),
    "finds nothing": (completion({"problems": []}), "nearly every complaint"),
}


@pytest.fixture(autouse=True)
def said(course):
    course.add(*map(post, [ECHO] * 5 + ["I cannot keep up."]))


@pytest.mark.parametrize("fault", FAULTS)
async def test_the_small_models_causes_stand_until_it_is_mended(
    course, store, llm, read, causes, fault
):
    answer, advice = FAULTS[fault]
    before, llm.answer = causes(), lambda _: answer
    told = await read(**({} if answer else {"timeout_seconds": 1}))
    assert advice in told
    assert ECHO not in told
    assert llm_use(store, course.now.date()).problem == told
    assert causes() == before
    assert len(llm.requests) == 1 or not ("context" in advice or "cut" in advice)
    assert len(llm.requests) <= 3

    llm.mend()
    assert await read() is None
    assert llm_use(store, course.now.date()).problem is None
    assert causes()["Lectures go too fast"].count == 6


async def test_a_server_that_is_down_costs_nothing(course, store, llm, read):
    llm.shutdown()
    llm.socket.close()
    assert "cannot be reached" in await read()
    assert llm_use(store, course.now.date()).tokens_today == 0


@pytest.mark.parametrize("first", ["limits", "chats"])
async def test_a_passing_fault_is_tried_again(llm, read, causes, first):
    def answer(request):
        fenced = f"<think>{{?}}</think>Here:\n```json\n{json.dumps(reading(request))}\n```"
        return completion(fenced) if len(llm.requests) > 1 else FAULTS[first][0]

    llm.answer = answer
    assert await read() is None
    assert causes()["Lectures go too fast"].count == 6


async def test_a_small_context_gets_smaller_parts(llm, read, causes, monkeypatch):
    monkeypatch.setattr("bot.service.llm.reading.LARGEST_PART", 200)
    monkeypatch.setattr("bot.service.llm.reading.SMALLEST_PART", 20)
    llm.answer = lambda request: (
        FAULTS["has no room"][0] if len(sentences_in(request)) > 2 else completion(reading(request))
    )
    assert await read() is None
    assert causes()["Lectures go too fast"].count == 6


async def test_it_stops_at_the_days_cap_and_reads_on_tomorrow(course, store, llm, read):
    for _ in range(12):
        course.add(post(ECHO))
        told = await read(daily_tokens=10_000)
    assert "tokens for today are used up" in told
    assert llm_use(store, course.now.date()).tokens_today == 1000 * len(llm.requests) <= 10_000
    course.now += timedelta(days=1)
    assert await read(daily_tokens=10_000) is None
    assert len(llm.sent) == 18


async def test_a_failing_course_rests(course, llm, reader_with):
    course.add(*(post(ECHO) for _ in range(20)))
    reader, llm.answer = reader_with(), lambda _: FAULTS["refuses the key"][0]
    await reader.read_due()
    await reader.read_due()
    assert len(llm.requests) == 1
