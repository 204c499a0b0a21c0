"""A document as Moodle messages, set for the narrow message drawer."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from reports.render.text import inert
from reports.wording.document import Document, Line, Run

# Moodle takes 4096 bytes. The rest is room for the wrapper and the messenger's mark.
BODY_BYTES = 3950
LONGEST_URL = 500
# Styles and not Bootstrap's classes, whose names change between Moodles and are lost in e-mail.
STYLES = {
    "plain": "",
    "quote": "font-size:88%;border-left:2px solid #8f959e;padding-left:6px;margin-bottom:3px;",
    "note": "font-size:80%;",
}
NEW_PARAGRAPH = "margin-top:8px;"
ADDRESS = re.compile(r"""(https?://[^\s<>"'“”’]{0,300}[\w/=#])""")
FORMULA = re.compile(r"\$(?=\$)|\\(?=[(\[])")


def as_messages(document: Document) -> list[str]:
    """Gives HTML messages under the size limit, split between lines or else within one."""
    bodies = [""]
    for block in _blocks(document):
        if _bytes(bodies[-1] + block) > BODY_BYTES:
            bodies.append("")
        bodies[-1] += block
    return [f'<div class="text-break">{body}</div>' for body in bodies if body]


def _blocks(document: Document) -> Iterator[str]:
    gap = ""
    for paragraph in document:
        for line in paragraph:
            if line.style in STYLES and (runs := _runs(line)):
                yield from _fitted(runs, gap + STYLES[line.style])
                gap = ""
        gap = NEW_PARAGRAPH


def _runs(line: Line) -> list[Run]:
    """Makes links of the addresses in Backrow's own words, and of none in a quote."""
    runs = []
    for run in line.runs:
        text = inert(run.text)
        parts = [text] if run.url or line.style == "quote" else ADDRESS.split(text)
        for at, part in enumerate(parts):
            runs.append(replace(run, text=part, url=part if at % 2 else run.url))
    return [run for run in runs if run.text]


def _fitted(runs: list[Run], style: str) -> Iterator[str]:
    opening = f'<div style="{style}">' if style else "<div>"
    # Moodle's filters, which turn ":-(" into a picture, leave a "nolink" span alone.
    block = f'{opening}<span class="nolink">{"".join(map(_html, runs))}</span></div>'
    if _bytes(block) <= BODY_BYTES:
        yield block
        return
    for half in _halves(runs):
        yield from _fitted(half, style)


def _halves(runs: list[Run]) -> tuple[list[Run], list[Run]]:
    if len(runs) > 1:
        return runs[: len(runs) // 2], runs[len(runs) // 2 :]
    [run] = runs
    middle = len(run.text) // 2
    cut = run.text.rfind(" ", middle // 2, middle) + 1 or middle
    return [replace(run, text=run.text[:cut])], [replace(run, text=run.text[cut:])]


def _html(run: Run) -> str:
    # An empty element splits the opening that MathJax looks for.
    html = FORMULA.sub(r"\g<0><b></b>", escape(run.text, quote=False))
    url = escape(run.url or "")
    if url.startswith(("https://", "http://")) and _bytes(url) <= LONGEST_URL:
        # The drawer gives a link its text's colour, and ignores a click on an element inside one.
        html = f'<u><a href="{url}" class="nomediaplugin">{html}</a></u>'
    return f"<b>{html}</b>" if run.bold else html


def _bytes(html: str) -> int:
    return len(html.encode())
