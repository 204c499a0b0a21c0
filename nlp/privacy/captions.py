"""Masks and screens a file's captions: its titles, headings, options and places.

They should be a form's own words. But a file may have no row of headings, a column of students'
questions, or answers typed under "Other".
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from domain.analysis import Analysis
from domain.batch import Batch
from domain.survey import Option, Question, Response, Survey
from nlp.privacy.flag_words import flags_in

WITHHELD, OTHER = "[withheld]", "Other"
# What so many students picked, or answered by picking, was printed on their form.
PRINTED = 5
_ADDRESSES_THE_READER = re.compile(r"(?i)[?？؟]|\b(?:you|your|please)\b")
_FIRST_PERSON = re.compile(r"(?i)\b(?:i(?!\.e)|im|ive|me|my|myself)\b")
_LABEL = re.compile(r"(?:[^\s.,!，。！]{1,20}(?:\s|$)){1,4}")


def doubtful_captions(batch: Batch) -> list[str]:
    """Lists the captions that one student could have written."""
    found = {post.place for post in batch.posts if post.place}
    for survey in batch.surveys:
        found.update(_doubtful_in(survey))
    return sorted(caption for caption in found if any(map(str.isalpha, caption)))


def previewed(caption: str, mask: Callable[[str], str]) -> str:
    """Words a caption for whoever holds the file, before any model has read it."""
    return WITHHELD if flags_in(caption) - {"identifying"} else mask(caption)


@dataclass(frozen=True)
class Screen:
    """`analyses` has that of each doubtful caption, or None where it failed."""

    mask: Callable[[str], str]
    analyses: Mapping[str, Analysis | None]

    def batch(self, batch: Batch) -> Batch:
        """Returns the batch with only such captions as may be shown."""
        places = {place: place and self._shown(place) for place in {p.place for p in batch.posts}}
        posts = [
            post if places[post.place] == post.place else replace(post, place=places[post.place])
            for post in batch.posts
        ]
        return replace(batch, posts=posts, surveys=[self._survey(s) for s in batch.surveys])

    def _survey(self, survey: Survey) -> Survey:
        questions, responses = [], survey.responses
        for position, question in enumerate(survey.questions):
            labels = {option.label: self._label(option) for option in question.options}
            if any(label != shown for label, shown in labels.items()):
                responses = [self._relabelled(r, position, labels) for r in responses]
            # As an answer, a sign of risk reaches the contact.
            if "wellbeing" in self._objections(question.text):
                lost = Response(f"{survey.key}/heading/{position}", {position: question.text})
                responses = [*responses, lost]
            questions.append(self._question(question, labels))
        title = self._shown(survey.title) if survey.named else survey.title
        return replace(survey, title=title, questions=questions, responses=responses)

    def _question(self, question: Question, labels: dict[str, str]) -> Question:
        options = {labels[o.label]: replace(o, label=labels[o.label]) for o in question.options}
        low, high = map(self.mask, question.end_labels)
        text = self._shown(question.text)
        return replace(question, text=text, options=tuple(options.values()), end_labels=(low, high))

    def _label(self, option: Option) -> str:
        if option.score is not None:
            return option.label
        return OTHER if self._objections(option.label) else self.mask(option.label)

    def _relabelled(self, response: Response, position: int, labels: dict[str, str]) -> Response:
        if not (picks := response.choices.get(position)):
            return response
        alarming = [label for label in picks if "wellbeing" in self._objections(label)]
        text = "\n".join([response.texts.get(position, ""), *alarming]).strip()
        return replace(
            response,
            choices=response.choices | {position: tuple(dict.fromkeys(labels[p] for p in picks))},
            texts=response.texts | ({position: text} if text else {}),
        )

    def _shown(self, caption: str) -> str:
        return WITHHELD if self._objections(caption) else self.mask(caption)

    def _objections(self, caption: str) -> set[str]:
        """Returns the reasons not to show a caption: its flags, or that nothing could screen it."""
        if caption not in self.analyses:
            return set()
        if (analysis := self.analyses[caption]) is None:
            return {"unscreened"}
        reasons = set(analysis.flags)
        if _ADDRESSES_THE_READER.search(caption) and not _FIRST_PERSON.search(caption):
            return reasons - {"wellbeing", "identifying"}  # "Have you been bullied?"
        if analysis.unscreened and not _LABEL.fullmatch(caption):
            reasons.add("unscreened")
        return reasons


def _doubtful_in(survey: Survey) -> Iterator[str]:
    if survey.named:
        yield survey.title
    for position, question in enumerate(survey.questions):
        answers = [r.choices[position] for r in survey.responses if position in r.choices]
        if len(answers) < PRINTED:
            yield question.text
        picks = Counter(label for labels in answers for label in labels)
        yield from (
            o.label for o in question.options if o.score is None and picks[o.label] < PRINTED
        )
