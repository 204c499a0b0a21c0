"""Plain text as Moodle messages that show exactly that text."""

import re
from collections.abc import Iterator
from html import escape

# Moodle takes 4096 bytes. The rest is room for the wrapper and a mark.
BODY_BYTES = 3950
ATOM = re.compile(
    r"""(?P<link>https?://[^\s<>"'“”’]{0,300}[\w/=#])"""
    r"|(?P<indent>^ | (?= )|(?<= ) )"
    r"|(?P<formula>\$(?=\$)|\\(?=[(\[]))"
    r"|."
)


def to_messages(text: str) -> list[str]:
    """Turns text into HTML messages under the size limit, split between lines or else words."""
    bodies, size = [""], 0
    for piece in _pieces(text.strip()):
        size += _bytes(piece)
        if size > BODY_BYTES:
            bodies.append("")
            size = _bytes(piece)
        bodies[-1] += piece
    # Moodle's filters, which turn ":-(" into a picture, leave a "nolink" span alone.
    return [f'<span class="nolink">{body.removesuffix("<br>")}</span>' for body in bodies if body]


def _pieces(text: str) -> Iterator[str]:
    for line in text.splitlines():
        atoms = [_html(match) for match in ATOM.finditer(line)] + ["<br>"]
        if _bytes(whole := "".join(atoms)) <= BODY_BYTES:
            yield whole
            continue
        word: list[str] = []
        for atom in atoms:
            word.append(atom)
            if atom in (" ", "<br>"):
                yield from [joined] if _bytes(joined := "".join(word)) <= BODY_BYTES else word
                word = []


def _html(match: re.Match[str]) -> str:
    text = escape(match[0], quote=False)
    if match["link"]:
        return f'<a href="{text}" class="nomediaplugin">{text}</a>'
    if match["formula"]:
        # An empty element splits the opening that MathJax looks for.
        return f"{text}<b></b>"
    return "\N{NO-BREAK SPACE}" if match["indent"] else text


def _bytes(html: str) -> int:
    return len(html.encode())
