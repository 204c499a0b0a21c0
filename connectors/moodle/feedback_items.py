"""The items of a Feedback activity, as questions."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from connectors.html import html_to_text
from connectors.moodle.client import Record
from connectors.questions.answers import number
from connectors.questions.personal import is_about_student
from connectors.questions.scales import closed_question, number_question
from domain.survey import Option, Question, is_follow_up

NOT_QUESTIONS = ("label", "pagebreak", "info", "captcha")
WRITTEN = ("textarea", "textfield")
# A range such as 1 to 10 is a rating; 0 to 60 counts hours.
RATING_RANGE = re.compile(r"([01])\|([3-9]|10)")


@dataclass(frozen=True)
class Item:
    """A question, and the label for each value that Moodle stores: a position, or a number."""

    question: Question
    labels: dict[str, str] = field(default_factory=dict)
    is_written: bool = False

    def picked(self, value: str) -> tuple[str, ...]:
        """Gives the labels that a stored answer stands for."""
        return tuple(self.labels[part] for part in value.split("|") if part in self.labels)


def read_items(form: list[Record], values: Collection[dict[int, str]]) -> dict[int, Item]:
    """Returns a form's questions in order, by id. `values` are each response's, by the same ids."""
    items: dict[int, Item] = {}
    for record in form:
        if record["typ"] not in NOT_QUESTIONS:
            item = _item(record, {response.get(record["id"], "") for response in values})
            follows = len(items) - 1 if items and is_follow_up(item.question.text) else None
            question = replace(item.question, id=str(record["id"]), follows=follows)
            items[record["id"]] = replace(item, question=question)
    return items


def _item(record: Record, values: set[str]) -> Item:
    text = html_to_text(record["name"])
    if record["typ"] in WRITTEN:
        return Item(Question(text), is_written=True)
    if record["typ"] == "numeric":
        question, labels = _numeric(text, record["presentation"], values)
    else:
        question, labels = _choice(text, record["typ"], record["presentation"])
    offered = [option.label for option in question.options]
    if is_about_student(text, offered):
        # It keeps its place, so that the others keep their numbers.
        return Item(Question(text))
    return Item(question, {value: label for value, label in labels.items() if label in offered})


def _numeric(text: str, presentation: str, values: set[str]) -> tuple[Question, dict[str, str]]:
    labels = {value: f"{typed:g}" for value in values if (typed := number(value)) is not None}
    if not (ends := RATING_RANGE.fullmatch(presentation)):
        return number_question(text, labels.values()), labels
    steps = map(str, range(int(ends[1]), int(ends[2]) + 1))
    scores = {label: float(label) for label in (*steps, *labels.values())}
    return closed_question(text, scores, scores), labels


def _choice(text: str, kind: str, presentation: str) -> tuple[Question, dict[str, str]]:
    layout, _, choices = presentation.partition("<<<<<")[0].partition(">>>>>")
    labels, scores = {}, {}
    for position, choice in enumerate(choices.split("|"), 1):
        weight, _, html = choice.strip().rpartition("####")
        label = labels[str(position)] = html_to_text(html) or weight
        if kind == "multichoicerated" and (score := number(weight)) is not None:
            scores[label] = score
    if layout == "c":
        options = tuple(map(Option, dict.fromkeys(filter(None, labels.values()))))
        return Question(text, kind="multiple", options=options), labels
    return closed_question(text, labels.values(), scores), labels
