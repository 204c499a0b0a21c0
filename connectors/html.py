"""HTML, as Moodle's editors write it, to the author's own plain text."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

NOT_THE_AUTHORS = {"blockquote", "script", "style", "video", "audio", "iframe"}
# A newline in HTML is only a space, so until the end real breaks are Unicode separators.
LINE, PARAGRAPH = "\u2028", "\u2029"
PARAGRAPHS = ("p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "table", "hr")
AFTER = {"br": LINE, "li": LINE, "dt": LINE, "dd": LINE, "tr": LINE, "td": " ", "th": " "}
AROUND = dict.fromkeys((*PARAGRAPHS, "pre", "blockquote"), PARAGRAPH)


def html_to_text(html: str) -> str:
    """Drops quotations, keeps line and paragraph breaks, and puts code in backticks."""
    tree = LexborHTMLParser(f"<body>{html}")
    # Moodle's multi-language markup says the same thing in each language. Keep the first.
    spans = tree.css("span.multilang")
    first = spans[0].attrs.get("lang") if spans else None
    for span in reversed(spans):
        if span.attrs.get("lang") != first:
            span.decompose()
    return re.sub(r"\s+", _gap, "".join(_pieces(tree.body))).strip()


def _pieces(body: LexborNode | None) -> Iterator[str]:
    # A stack, since pasted markup can nest deeper than Python recurses.
    stack: list[LexborNode | str] = [body or ""]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            yield node.text()
        else:
            tag = node.tag or ""
            yield AROUND.get(tag, "")
            stack.append(AROUND.get(tag) or AFTER.get(tag, ""))
            if tag in ("pre", "code"):
                code = " ".join(node.text(separator=" " if node.css("br") else "").split())
                yield f"`{code.replace('`', '')}`" if code else ""
            elif tag not in NOT_THE_AUTHORS:
                stack.extend(reversed(list(node.iter(include_text=True))))


def _gap(match: re.Match[str]) -> str:
    gap = match[0]
    if PARAGRAPH in gap or gap.count(LINE) > 1:
        return "\n\n"
    return "\n" if LINE in gap else " "
