"""Slack's markup as the plain text that its author wrote, and plain text made safe for Slack."""

import html
import re

from connectors.slack import emojis

_FENCED = r"```(?s:.+?)```"
_CODE = rf"{_FENCED}|`[^`\n]+`"
_REFERENCE = r"<[^<>\n]+>"
_STYLED = "|".join(
    rf"(?<![\w{mark}]){mark}(?!\s)"
    rf"(?:{_CODE}|{_REFERENCE}|{emojis.CODE}|[^\n{mark}])++"
    rf"(?<!\s){mark}(?![\w{mark}])"
    for mark in (r"\*", "_", "~")
)
# One pass, so that nothing inside code or a link is styled and nothing is unescaped twice.
_TOKEN = re.compile(
    rf"(?P<code>{_CODE})|(?P<reference>{_REFERENCE})|(?P<styled>{_STYLED})"
    rf"|(?P<emoji>(?<!\d){emojis.CODE})|(?P<entity>&(?:amp|lt|gt);)"
)
# ">10 hours" and ">:(" are the author's own words.
_QUOTED_LINE = re.compile(rf"({_FENCED})|^(?:&gt;|>)++(?![\d:=]).*\n?", re.MULTILINE)


def to_text(mrkdwn: str) -> str:
    """Turns Slack's markup into the text that its author wrote.

    Quoted lines are left out, a mention becomes `[name]`, and code keeps its backticks.
    """
    return _TOKEN.sub(_plain, _QUOTED_LINE.sub(r"\1", mrkdwn)).strip()


def escape(text: str) -> str:
    """Escapes text, so that it holds no mention or link that Slack would act on."""
    return html.escape(text, quote=False)


def _plain(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "code":
            return _unescape(re.sub(_REFERENCE, lambda found: _shown(found[0]), token[0]))
        case "reference":
            return _unescape(_shown(token[0]))
        case "styled":
            return _TOKEN.sub(_plain, token[0][1:-1])
        case "emoji":
            return emojis.to_emoji(token[0])
        case _:
            return _unescape(token[0])


def _shown(reference: str) -> str:
    target, _, label = reference[1:-1].partition("|")
    if target.startswith("@"):
        return "[name]"
    if target.startswith("#"):
        return f"#{label or 'channel'}"
    if target.startswith("!subteam"):
        return label or "@group"
    if target.startswith("!date"):
        return label
    if target.startswith("!"):
        return f"@{target[1:]}"
    return label or target.removeprefix("mailto:")


def _unescape(text: str) -> str:
    # Not html.unescape, which would turn the "&copy=1" of an address into a symbol.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
