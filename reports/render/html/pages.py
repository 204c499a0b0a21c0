"""Fills the templates. The style and the script are in every page, which loads nothing else."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from domain.labels import AREAS, TOPICS
from domain.period import Period
from lexicons.languages.spelling import direction
from lexicons.locales import formats
from lexicons.locales.messages import _, filled, translations
from lexicons.locales.names import called, capitalised
from lexicons.locales.speaking import spoken_language
from reports.findings.quotes import shorten
from reports.findings.surveys.short_questions import short_question
from reports.render.html.views import cause_lists, filters, overview, scores, topics, weeks
from reports.wording import changes, closed_questions, phrases, programmes

TEMPLATES = Path(__file__).parent / "templates"
STYLES = ("theme", "layout", "causes", "charts", "comments", "words", "forms", "print")
SCRIPTS = ("comments", "words", "offline", "served")
# Between them, these take every form of the plural that any language has.
ONE_OF_EACH_PLURAL = (0, 1, 2, 3, 5, 11, 100)


def render(template: str, **facts: object) -> str:
    """Renders a page. It is offline unless `served` is among its facts."""
    return _environment().get_template(template).render({"served": False} | facts)


@cache
def content_policy() -> str:
    """Gives the policy that allows a page its own script and styles, and nothing from outside."""
    script_hash = b64encode(hashlib.sha256(_script().encode()).digest()).decode()
    return (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
        f"script-src 'sha256-{script_hash}'"
    )


def _gettext(message: str, /, **values: object) -> Markup:
    """A translation is only text. Markup comes in by its placeholders."""
    return Markup(filled(escape(_(message)), values))


def _ngettext(one: str, several: str, n: int, /, **values: object) -> Markup:
    return Markup(filled(escape(translations().ngettext(one, several, n)), {"n": n} | values))


def _script_words() -> dict[str, object]:
    """Gives the messages that the script words itself, with their placeholders left in."""
    return {
        "wholeComment": _("Whole comment"),
        "search": _("Search: {words}"),
        "removeFilter": _("{filter}: remove this filter"),
        "clearAll": _("Clear all"),
        "comments": _("Comments"),
        "found": {
            n: translations().ngettext(
                "{n} comment that may be quoted", "{n} comments that may be quoted", n
            )
            for n in ONE_OF_EACH_PLURAL
        },
    }


def _script() -> str:
    return _joined(f"scripts/{name}.js" for name in SCRIPTS)


def _joined(names: Iterable[str]) -> str:
    return "\n".join((TEMPLATES / name).read_text("utf-8") for name in names)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        style=_joined(f"styles/{name}.css" for name in STYLES),
        script=_script(),
        content_policy=content_policy(),
        _=_gettext,
        ngettext=_ngettext,
        language=lambda: spoken_language().replace("_", "-"),
        script_words=_script_words,
        formats=formats,
        phrases=phrases,
        changes=changes,
        programmes=programmes,
        closed=closed_questions,
        cause_lists=cause_lists,
        filters=filters,
        overview=overview,
        scores=scores,
        topics=topics,
        weeks=weeks,
        Period=Period,
        AREAS=AREAS,
        TOPICS=TOPICS,
    )
    environment.filters.update(direction=direction, called=called, capitalised=capitalised)
    environment.filters.update(
        short_question=short_question, shorten=shorten, number=formats.number
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
