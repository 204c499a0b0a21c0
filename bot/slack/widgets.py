"""The buttons and forms of Block Kit, within its limits."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from connectors.slack.messages import Json
from reports.render.block_kit import Block, plain_text
from reports.render.text import inert

LONGEST_LABEL, MOST_OPTIONS = 75, 100


def button(label: str, action: str, value: str) -> Block:
    """Makes a button. `value` comes back when it is pressed."""
    return {"type": "button", "text": _label(label), "action_id": action, "value": value}


def row(buttons: Iterable[Block]) -> list[Block]:
    """Makes a row of buttons, or nothing if there are none."""
    elements = list(buttons)
    return [{"type": "actions", "elements": elements}] if elements else []


def modal(title: str, blocks: Sequence[Block]) -> Block:
    """Makes a pop-up view."""
    return {"type": "modal", "title": plain_text(title), "blocks": list(blocks)}


def choice(
    name: str,
    label: str,
    options: Mapping[str, str],
    *,
    kind: str,
    initial: str = "",
    optional: bool = False,
) -> Block:
    """Makes an input that takes one of several options.

    `options` gives each value's label. A lone option is already chosen.
    """
    offered = [
        {"text": _label(text), "value": value}
        for value, text in islice(options.items(), MOST_OPTIONS)
    ]
    preset = [option for option in offered if len(offered) == 1 or option["value"] == initial]
    chosen = {"initial_option": preset[0]} if preset else {}
    return _input(name, label, {"type": kind, "options": offered, **chosen}, optional)


def text_box(
    name: str, label: str, longest: int, *, initial: str = "", optional: bool = False
) -> Block:
    """Makes an input that takes up to `longest` characters."""
    box = {"type": "plain_text_input", "multiline": True, "max_length": longest}
    return _input(name, label, box | ({"initial_value": initial} if initial else {}), optional)


def channels(
    name: str,
    label: str,
    chosen: Sequence[str],
    *,
    kinds: Sequence[str] = ("public", "private"),
    most: int = MOST_OPTIONS,
) -> Block:
    """Makes an input that takes some of the channels that its user can see, or none."""
    picker = {
        "type": "multi_conversations_select",
        "max_selected_items": most,
        "filter": {"include": [*kinds], "exclude_external_shared_channels": True},
    }
    preset = {"initial_conversations": [*chosen]} if chosen else {}
    return _input(name, label, picker | preset, optional=True)


def answers(form: Json) -> dict[str, str]:
    """Reads what was typed or chosen in each input, by its name. A blank one is empty."""
    values = (form.get("state") or {}).get("values", {})
    return {name: _answer(inputs[name]) for name, inputs in values.items() if name in inputs}


def _answer(field: Json) -> str:
    """Channels come as their ids, with spaces between."""
    picked = " ".join(field.get("selected_conversations") or ())
    return picked or ((field.get("selected_option") or field).get("value") or "").strip()


def _input(name: str, label: str, element: Block, optional: bool) -> Block:
    return {
        "type": "input",
        "block_id": name,
        "label": plain_text(label),
        "element": element | {"action_id": name},
        "optional": optional,
    }


def _label(text: str) -> Block:
    text = inert(text)
    return plain_text(text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…")
