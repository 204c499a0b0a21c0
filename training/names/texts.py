"""The tagger's training texts, marked: {a classmate}, <anyone else>, and «who knows»."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from lexicons.names import fold, name_lists
from nlp.languages.sentences import sentence_spans
from nlp.privacy.names.features import WORD, is_everyday
from training.labelled import read_rows
from training.names import vocabulary
from training.names.invented import Inventor
from training.shipped.sources import written

COMMENTS = Path(__file__).with_name("comments.txt")
MARKS = re.compile("[{}<>«»]")
# GoEmotions' own mask and the pronouns, where a classmate's name could stand.
SOMEONE = re.compile(r"(?i)(?<!the )(?<!\ba )(?<!my )\[NAME\]|\b(?:he|she|him)\b(?!['’])")
LONGEST = 500


class Texts:
    def __init__(self, corpora: Path, chance: random.Random) -> None:
        self._chance, self._inventor = chance, Inventor(chance)

        def read(*names: str) -> list[str]:
            rows = [row for name in names for row in read_rows(corpora / f"{name}.jsonl")]
            return [MARKS.sub("", row["text"][:LONGEST]) for row in rows]

        reddit = read("goemotions-train")
        ours = [MARKS.sub("", row["text"][:LONGEST]) for row in written("train")]
        self._about_someone = [text for text in reddit if SOMEONE.search(text)]
        self._reviews = [self._marked(text, is_review=True) for text in read("edurabsa-train")]
        self._campus = [self._marked(text) for text in ours]
        others = read("lecture-comments", "suggestions", "sarcasm") + reddit
        self._others = [self._marked(text) for text in others if "[NAME]" not in text]
        self._sentences = [
            text[start:end]
            for text in self._campus + self._reviews
            if not MARKS.search(text)
            for start, end in sentence_spans(text)
        ]
        self._foreign_prose = [
            re.sub(WORD, _doubted_if_a_name, MARKS.sub("", sentence[:LONGEST]))
            for locale, prose in vocabulary.mimesis_files("text")
            if not locale.startswith(("en", "ar"))
            for sentence in prose.get("text", []) + prose.get("quotes", [])
        ]
        self._dates = [
            name.title()
            for _, calendar in vocabulary.mimesis_files("datetime")
            for name in calendar.get("month", {}).get("name", [])
        ]
        lines = COMMENTS.read_text("utf-8").splitlines()
        self._comments = [line.replace("\\n", "\n") for line in lines if line[0] != "#"]

    def english(self) -> Iterator[str]:
        """Yields one epoch's English texts, each with new names and new slips."""
        chance, inventor = self._chance, self._inventor
        marked = [inventor.comment("classmate") for _ in range(22_000)]
        marked += [inventor.comment("other") for _ in range(15_000)]
        marked += self._comments
        marked += [re.sub("{.+?}", self._classmate, text) for text in self._comments * 5]
        real = [SOMEONE.sub(self._classmate, t) for t in chance.sample(self._about_someone, 5000)]
        real = [text for text in real if "[NAME]" not in text] + self._reviews
        real += chance.sample(self._campus, 7000) + chance.sample(self._others, 9000)
        for text in [*map(self._among_sentences, marked), *real]:
            yield self._untidy(text)

    def foreign(self) -> Iterator[str]:
        """Yields words of other languages, drawn by their frequency, with a few names."""
        chance = self._chance
        for language in [*vocabulary.CASED_LANGUAGES.split(), "de", "vi", "ar", "hi", "ko", "zh"]:
            zipfs = vocabulary.frequencies(language)
            words, shares = list(zipfs), list(accumulate(8**zipf for zipf in zipfs.values()))
            for _ in range(330):
                drawn = chance.choices(
                    words, cum_weights=shares, k=chance.choice([1, 2, 3, 5, 8, 18])
                )
                if language == "de":  # which gives its nouns capitals
                    drawn = [
                        w.title() if zipfs[w] < 5.5 and chance.random() < 0.5 else w for w in drawn
                    ]
                yield self._foreign_comment(drawn)
        yield from chance.sample(self._foreign_prose, 3000)
        commonest = [word for word, zipf in vocabulary.foreign().items() if zipf > 5.4]
        yield from (word.title() for word in chance.sample(commonest, 1500))
        for _ in range(300):
            yield self._inventor.comment("foreign classmate")

    def _foreign_comment(self, words: list[str]) -> str:
        chance, inventor = self._chance, self._inventor
        if chance.random() < 0.25:
            words = [fold(word) if word.islower() else word for word in words]
        # Any language has words that are names elsewhere, and not every language is listed.
        strange = chance.choice([0, 0, 0.1, 0.5]) * (len(words) > 4)
        words = [inventor.given_name().lower() if chance.random() < strange else w for w in words]
        name = inventor.given_name(any_script=True)
        guests = {
            f"{{{name}}}": 0.1,
            f"{{{name} {inventor.surname()}}}": 0.04,
            inventor.thing(): 0.1,
            chance.choice(self._dates): 0.15,
            inventor.comment("work").split()[-1]: 0.3,
            chance.choice(",.,"): 0.5,
        }
        for guest, share in guests.items():
            if chance.random() < share:
                words.insert(chance.randint(1, len(words)), guest)
        text = " ".join(words) + chance.choice(["", ".", "."])
        if chance.random() < 0.08:
            text = f"{text} {chance.choice(self._sentences)}"
        return _opened_with_a_capital(text) if chance.random() < 0.7 else text

    def _classmate(self, _: re.Match[str]) -> str:
        return f"{{{self._inventor.full_name()}}}"

    def _marked(self, text: str, *, is_review: bool = False) -> str:
        """Marks the words of an unlabelled text that could be names. A review's are teachers'."""

        def mark(word: re.Match[str]) -> str:
            key, (given, family) = fold(word[0]), vocabulary.name_forms()
            is_given = key in given or key in name_lists()["also words"]
            is_capitalised = word[0].istitle()
            if is_everyday(word[0].lower()):
                opens = text[: word.start()].rstrip()[-1:] in ".!?"
                could_be = is_given and is_capitalised and not opens
            else:
                is_strange = key in family or vocabulary.english().get(key, 0) < 2.6
                could_be = is_given or (is_capitalised and is_strange)
            is_kept = key in name_lists()["famous"] or is_review
            return ("<{}>" if is_kept else "«{}»").format(word[0]) if could_be else word[0]

        return re.sub(WORD, mark, text)

    def _among_sentences(self, text: str) -> str:
        chance = self._chance
        if chance.random() < 0.6:
            text = _opened_with_a_capital(text)
        if chance.random() < 0.25:
            text = f"{chance.choice(self._sentences)} {text}"
        if chance.random() < 0.25:
            text = f"{text.rstrip('.')}{chance.choice('..,')} {chance.choice(self._sentences)}"
        return text

    def _untidy(self, text: str) -> str:
        chance = self._chance
        if chance.random() < 0.25:
            text = re.sub(r"(?<![\w{<«])[A-Za-z]{4,}(?![\w}>»])", self._mistyped, text)
        if chance.random() < 0.15:
            text = re.sub("[,'’]", "", text)
        if chance.random() < 0.1:
            text = re.sub(
                r"\b[a-z]{4,}", lambda w: chance.choice([w[0]] * 3 + [w[0].title()]), text
            )
        case = chance.choices([str, str.lower, str.upper, _title_case], [70, 27, 2, 1])[0]
        return str(case(text))

    def _mistyped(self, word: re.Match[str]) -> str:
        text, chance = word[0], self._chance
        if chance.random() > (0.2 if word.start() else 0.7):
            return text
        at = chance.randrange(1, len(text) - 1)
        head, letter, following, tail = text[:at], text[at], text[at + 1], text[at + 2 :]
        slips = [following, following + letter, letter * 2 + following, letter * 4 + following]
        return head + chance.choice([*slips, chance.choice("aeiou") + following]) + tail


def _doubted_if_a_name(word: re.Match[str]) -> str:
    key = word[0].lower()
    is_listed = any(key in names for names in vocabulary.name_forms())
    is_common = vocabulary.foreign().get(key, 0) > 5
    return f"«{word[0]}»" if word[0].istitle() and is_listed and not is_common else word[0]


def _opened_with_a_capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _title_case(text: str) -> str:
    return re.sub(WORD, lambda word: _opened_with_a_capital(word[0]), text)
