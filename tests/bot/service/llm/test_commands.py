import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.standins.campus import campus_fixture as campus_fixture
from tests.standins.campus import eventually
from tests.standins.llm import completion


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.fixture
def table(tmp_path, llm, keyword_model, monkeypatch):
    monkeypatch.setenv("BACKROW_LLM_KEY", "sesame")
    written = run("init", "--course", "C", "--llm-url", llm.url, "--llm-model", "big")
    assert f"are sent to big at {llm.url}" in written.output
    monkeypatch.delenv("BACKROW_LLM_KEY")
    answers = [f"In week {week} the lectures were too fast." for week in range(5)]
    path = tmp_path / "survey.csv"
    path.write_text("\n".join(["What should change?", *answers, "I cannot keep up with it."]))
    return path


def largest_cause():
    answer = json.loads(run("ask", "why negative?", "--course", "C", "--all", "--json").stdout)
    return answer["causes"][0]["label"], answer["causes"][0]["count"]


def test_an_import_finishes_its_work_and_status_shows_the_use(table, llm):
    assert run("import", table, "--course", "C").exit_code == 0
    assert largest_cause() == ("Lectures go too fast", 6)
    assert (llm.requests[0]["model"], llm.keys) == ("big", ["Bearer sesame"])
    assert "1,000 of 1,000,000 tokens used today" in run("status").stdout
    assert json.loads(run("status", "--json").stdout)["llm"]["waiting"] == 0


def test_an_import_outlives_nonsense_and_a_sync_finishes_the_work(table, llm):
    llm.answer = lambda _: completion("Hello!")
    imported = run("import", table, "--course", "C")
    assert imported.exit_code == 0
    assert "could not be used" in imported.stderr
    assert "6 comments waiting" in run("status").stdout
    assert largest_cause()[1] == 5
    llm.mend()
    assert run("sync").exit_code == 0
    assert largest_cause()[1] == 6


def test_doctor_says_where_text_goes_and_tries_the_model(table, llm, monkeypatch):
    monkeypatch.setattr("bot.admin.home_checks.load_analyzer", lambda _: None)
    said = run("doctor").stdout
    assert f"are sent to big at {llm.url}" in said
    assert "ok    Large model (big)" in said
    llm.answer = lambda _: (401, {}, "")
    assert "FAIL  Large model (big)" in run("doctor").stdout


def test_plain_http_is_for_loopback_only():
    refused = run("init", "--llm-url", "http://llm.example.edu/v1", "--llm-model", "big")
    assert "unencrypted" in refused.output
    assert refused.exit_code == 1


async def test_serve_tells_the_students_and_answers_while_the_model_hangs(campus, llm, monkeypatch):
    monkeypatch.setattr("bot.service.pipeline.LLM_SECONDS", 0.05)
    slack, llm.answer = campus.slack, lambda _: None
    slack.add_message(campus.students[0], campus.chat, "The lectures are too fast.")
    async with campus.serve(student_channels=[campus.chat]):
        pass
    top = f"admin = 'slack:{campus.admin}'\n[llm]\nurl = '{llm.url}'\nmodel = 'big'"
    async with campus.serve(f"{top}\ntimeout_seconds = 2", student_channels=[campus.chat]):
        await eventually(lambda: llm.requests)
        assert "Classes go too fast" in await campus.ask_in_slack("why negative?")
        await eventually(lambda: slack.sent("message", text="did not answer within 2 seconds"))
    before, after = slack.sent("message", channel=campus.chat, text="Backrow reads")
    assert "No text goes to an outside model" in before.text
    assert "a language model at 127.0.0.1" in after.text
