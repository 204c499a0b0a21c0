"""Slack's markup as the plain text that its author wrote, and plain text made safe for Slack."""

import html
import re

import emoji

_FENCED = r"```(?s:.+?)```"
_CODE = rf"{_FENCED}|`[^`\n]+`"
_REFERENCE = r"<[^<>\n]+>"
_EMOJI = r":[a-z0-9_+-]+:(?::skin-tone-[2-6]:)?"
_SKIN_TONES = {"2": "🏻", "3": "🏼", "4": "🏽", "5": "🏾", "6": "🏿"}
_STYLED = "|".join(
    rf"(?<![\w{mark}]){mark}(?!\s)"
    rf"(?:{_CODE}|{_REFERENCE}|{_EMOJI}|[^\n{mark}])++"
    rf"(?<!\s){mark}(?![\w{mark}])"
    for mark in (r"\*", "_", "~")
)
# One pass, so that nothing inside code or a link is styled and nothing is unescaped twice.
_TOKEN = re.compile(
    rf"(?P<code>{_CODE})|(?P<reference>{_REFERENCE})|(?P<styled>{_STYLED})"
    rf"|(?P<emoji>(?<!\d){_EMOJI})|(?P<entity>&(?:amp|lt|gt);)"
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
            return _emoji(token[0])
        case _:
            return _unescape(token[0])


def _emoji(code: str) -> str:
    """Turns `:+1::skin-tone-3:` into its characters. A workspace's own emoji stays as typed."""
    name, _, tone = code.strip(":").partition("::skin-tone-")
    shown = emoji.emojize(f":{name.replace('-', '_')}:", language="alias")
    if not emoji.is_emoji(shown):
        return code
    return shown + _SKIN_TONES.get(tone, "")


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
