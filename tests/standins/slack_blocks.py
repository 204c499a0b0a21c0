"""Block Kit's limits. `block_errors` and `view_errors` list what Slack would refuse."""

from collections import Counter

PLAIN = ("plain_text",)
EITHER = ("plain_text", "mrkdwn")
OPTION_LIMITS = {
    "static_select": 100,
    "multi_static_select": 100,
    "radio_buttons": 10,
    "checkboxes": 10,
    "overflow": 5,
}
PICKERS = {"datepicker", "timepicker", "users_select", "conversations_select", "channels_select"}
TYPED = {"plain_text_input", "number_input", "email_text_input", "url_text_input", "file_input"}
CHOICES = OPTION_LIMITS.keys() | PICKERS | {"multi_conversations_select"}
BLOCK_KEYS = {
    "section": {"text", "fields", "accessory", "expand"},
    "header": {"text"},
    "divider": set(),
    "context": {"elements"},
    "actions": {"elements"},
    "input": {"label", "element", "hint", "optional", "dispatch_action"},
    "image": {"alt_text", "title", "image_url", "slack_file"},
    "markdown": {"text"},
    "rich_text": {"elements"},
    "table": {"rows", "column_settings"},
}
RICH_PARTS = {"rich_text_section", "rich_text_list", "rich_text_quote", "rich_text_preformatted"}
RICH_LEAVES = {
    "text": "text",
    "link": "url",
    "emoji": "name",
    "user": "user_id",
    "channel": "channel_id",
    "broadcast": "range",
    "date": "format",
}


def block_errors(blocks, limit=50, file_ready=lambda file_id: True):
    checker = _Checker(file_ready)
    checker.blocks(blocks, limit)
    return checker.errors


def view_errors(view, file_ready=lambda file_id: True):
    checker = _Checker(file_ready)
    checker.view(view)
    return checker.errors


def walk(thing):
    """Every dict inside a message, view or block."""
    if isinstance(thing, dict):
        yield thing
        thing = list(thing.values())
    if isinstance(thing, list):
        for part in thing:
            yield from walk(part)


class _Checker:
    def __init__(self, file_ready):
        self.file_ready = file_ready
        self.errors = []

    def need(self, holds, problem, at):
        if not holds:
            self.errors.append(f"{problem} [json-pointer:{at}]")
        return holds

    def string(self, owner, key, limit, at, required=False, least=1):
        if required or key in owner:
            value = owner.get(key)
            fits = isinstance(value, str) and least <= len(value) <= limit
            self.need(fits, f"must be {least} to {limit} characters", f"{at}/{key}")

    def text(self, owner, key, limit, at, kinds=PLAIN, required=False):
        if required or key in owner:
            self.text_object(owner.get(key), limit, f"{at}/{key}", kinds)

    def text_object(self, text, limit, at, kinds):
        if self.need(isinstance(text, dict) and text.get("type") in kinds, f"must be {kinds}", at):
            extra = "emoji" if text["type"] == "plain_text" else "verbatim"
            self.need(text.keys() <= {"type", "text", extra}, "invalid additional property", at)
            self.string(text, "text", limit, at, required=True)

    def items(self, owner, key, limit, at, least=1):
        items = owner.get(key)
        fits = isinstance(items, list) and least <= len(items) <= limit
        if self.need(fits, f"must have {least} to {limit} items", f"{at}/{key}"):
            return [(item, f"{at}/{key}/{place}") for place, item in enumerate(items)]
        return []

    def unique(self, items, key, at):
        counts = Counter(item[key] for item, _ in items if key in item)
        self.need(max(counts.values(), default=1) == 1, f"{key} must be unique", at)

    def view(self, view):
        self.need(view.get("type") in ("modal", "home"), "unknown view type", "/view")
        self.string(view, "callback_id", 255, "/view", least=0)
        self.string(view, "private_metadata", 3000, "/view", least=0)
        self.blocks(view.get("blocks"), 100)
        kinds = {block.get("type") for block in view.get("blocks") or []}
        self.need(not kinds & {"markdown", "table"}, "block is for messages only", "/view")
        if view.get("type") == "modal":
            self.text(view, "title", 24, "/view", required=True)
            self.text(view, "submit", 24, "/view", required="input" in kinds)
            self.text(view, "close", 24, "/view")

    def blocks(self, blocks, limit):
        listed = self.items({"blocks": blocks}, "blocks", limit, "", least=0)
        self.unique(listed, "block_id", "/blocks")
        for block, at in listed:
            kind = block.get("type")
            if self.need(kind in BLOCK_KEYS, f"unsupported type: {kind}", at):
                known = block.keys() <= BLOCK_KEYS[kind] | {"type", "block_id"}
                self.need(known, "invalid additional property", at)
                self.string(block, "block_id", 255, at)
                getattr(self, kind)(block, at)
        markdown = sum(len(b.get("text", "")) for b, _ in listed if b.get("type") == "markdown")
        self.need(markdown <= 12_000, "too much markdown", "/blocks")
        self.need(sum(b.get("type") == "table" for b, _ in listed) <= 1, "one table", "/blocks")

    def section(self, block, at):
        self.text(block, "text", 3000, at, EITHER, required="fields" not in block)
        if "fields" in block:
            for field, where in self.items(block, "fields", 10, at):
                self.text_object(field, 2000, where, EITHER)
        if "accessory" in block:
            self.element(block["accessory"], f"{at}/accessory", CHOICES | {"button", "image"})

    def header(self, block, at):
        self.text(block, "text", 150, at, required=True)

    def divider(self, block, at):
        """It has no content."""

    def context(self, block, at):
        for element, where in self.items(block, "elements", 10, at):
            if element.get("type") == "image":
                self.image(element, where)
            else:
                self.text_object(element, 3000, where, EITHER)

    def actions(self, block, at):
        elements = self.items(block, "elements", 25, at)
        self.unique(elements, "action_id", at)
        for element, where in elements:
            self.element(element, where, CHOICES | {"button"})

    def input(self, block, at):
        self.text(block, "label", 2000, at, required=True)
        self.text(block, "hint", 2000, at)
        self.element(block.get("element", {}), f"{at}/element", (CHOICES | TYPED) - {"overflow"})

    def image(self, block, at):
        self.string(block, "alt_text", 2000, at, required=True)
        self.text(block, "title", 2000, at)
        self.string(block, "image_url", 3000, at, required="slack_file" not in block)
        if "slack_file" in block:
            file = block["slack_file"]
            self.need(len(file) == 1 and "image_url" not in block, "give one of id and url", at)
            self.need(self.file_ready(file.get("id")), "invalid slack file", f"{at}/slack_file")

    def markdown(self, block, at):
        self.string(block, "text", 12_000, at, required=True)

    def rich_text(self, block, at):
        for part, where in self.items(block, "elements", 1000, at):
            if not self.need(part.get("type") in RICH_PARTS, "unsupported type", where):
                continue
            if part["type"] == "rich_text_list":
                self.need(part.get("style") in ("bullet", "ordered"), "needs a style", where)
                self.rich_text(part, where)
                continue
            for leaf, spot in self.items(part, "elements", 1000, where):
                if self.need(leaf.get("type") in RICH_LEAVES, "unsupported type", spot):
                    self.string(leaf, RICH_LEAVES[leaf["type"]], 40_000, spot, required=True)

    def table(self, block, at):
        for row, where in self.items(block, "rows", 100, at):
            self.need(1 <= len(row) <= 20, "must have 1 to 20 cells", where)
        size = sum(len(cell.get("text", "")) for cell in walk(block))
        self.need(size <= 10_000, "table is too long", at)

    def element(self, element, at, allowed):
        kind = element.get("type")
        if not self.need(kind in allowed, f"unsupported element: {kind}", at):
            return
        self.string(element, "action_id", 255, at)
        self.text(element, "placeholder", 150, at)
        self.string(element, "initial_value", 3000, at, least=0)
        self.need(element.get("max_length", 1) <= 3000, "must be at most 3000", f"{at}/max_length")
        if "confirm" in element:
            for key, limit in (("title", 100), ("text", 300), ("confirm", 30), ("deny", 30)):
                self.text(element["confirm"], key, limit, f"{at}/confirm", EITHER, required=True)
        if kind == "image":
            self.image(element, at)
        elif kind == "button":
            self.text(element, "text", 75, at, required=True)
            self.string(element, "value", 2000, at)
            self.string(element, "url", 3000, at)
            self.need(element.get("style", "primary") in ("primary", "danger"), "bad style", at)
        elif kind in OPTION_LIMITS:
            self.options(element, at)

    def options(self, element, at):
        groups = [(element, at)]
        if "option_groups" in element:
            groups = self.items(element, "option_groups", 100, at)
        limit = OPTION_LIMITS[element["type"]]
        options = [o for group, where in groups for o in self.items(group, "options", limit, where)]
        self.unique(options, "value", at)
        for option, where in options:
            self.text(option, "text", 75, where, EITHER if limit == 10 else PLAIN, required=True)
            self.text(option, "description", 75, where, EITHER)
            self.string(option, "value", 75, where, required=True)
        for chosen in [element.get("initial_option"), *element.get("initial_options", [])]:
            offered = chosen is None or chosen in [option for option, _ in options]
            self.need(offered, "the initial option must be one of the options", at)
