"""Gathers a course's findings and fills the page with them."""

import hashlib
from base64 import b64encode
from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domain.course import FEWEST_FOR_A_SCORE
from domain.period import ALL_TIME, Period
from domain.query import Query
from reports.findings.change import trends
from reports.findings.inquiry import Inquiry
from reports.findings.quotes import shorten
from reports.findings.selection import Selection
from reports.findings.surveys.short_questions import short_question
from reports.render.html import figures
from reports.render.html.scores import surveys
from reports.render.html.sentences import labelled_sentences
from reports.render.html.vocabulary import Vocabulary
from reports.wording import closed_questions, phrases
from store.database import Store
from store.reading.course import CourseReader

TEMPLATES = Path(__file__).parent / "templates"
RECENT_DAYS = 28


def render_report(store: Store, course: str, today: date) -> str:
    """Renders the whole of a course as a page. Call it inside a snapshot."""
    facts = _facts(CourseReader(store, course), today)
    script = (TEMPLATES / "report.js").read_text("utf-8")
    script_hash = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _environment().get_template("report.html")
    return page.render(facts, today=today, script=script, script_hash=script_hash)


def _facts(reader: CourseReader, today: date) -> dict[str, object]:
    period = Period(reader.first_day() or today, reader.latest_day() or today)
    inquiry = Inquiry.open(reader, Query("summary"), period)
    everything = inquiry.selection
    sentences = labelled_sentences(reader, everything)
    recent = Period.ending(period.until, RECENT_DAYS)
    return {
        "course": reader.course.name,
        "period": period,
        "sources": everything.sources(),
        "tally": everything.tally,
        "other_languages": reader.in_other_languages(ALL_TIME),
        "recent": recent,
        "change": trends.change(everything, recent, recent.before()),
        "summaries": {
            "negative": inquiry.section("negative", limit=5, quotes=2),
            "positive": inquiry.section("positive", limit=5, quotes=2),
            "suggestion": inquiry.section("suggestion", limit=4, quotes=1),
            "question": inquiry.section("question", limit=4, quotes=1),
        },
        "areas": figures.by_area(everything),
        "topics": figures.by_topic(everything),
        "series": figures.weekly(everything, period),
        "emotions": sorted(reader.emotions(ALL_TIME).items(), key=lambda e: (-e[1], e[0])),
        "surveys": surveys(reader, everything),
        "earlier": _earlier_run(reader),
        "sentences": sentences,
        "vocabulary": Vocabulary(sentences),
    }


def _earlier_run(reader: CourseReader) -> dict[str, object] | None:
    """Gives the earlier run's figures alone: its students' words are for its own staff."""
    if (earlier := reader.earlier_run()) is None:
        return None
    everything = Selection.read(earlier, ALL_TIME)
    topics = figures.by_topic(everything)
    return {"course": earlier.course.name, "tally": everything.tally, "topics": topics}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        phrases=phrases, closed=closed_questions, FEWEST_FOR_A_SCORE=FEWEST_FOR_A_SCORE
    )
    environment.filters.update(short_question=short_question, shorten=shorten, number="{:,}".format)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
