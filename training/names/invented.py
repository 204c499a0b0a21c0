"""Invents marked comments from patterns. {A classmate} is to be masked, and <anyone else> kept."""

import random
import re
from pathlib import Path

from lexicons.english import english_words, parts_of_speech
from lexicons.names import fold, name_lists
from nlp.privacy.contacts import CONTACT
from nlp.privacy.masking import PARTICLES
from training.names import vocabulary

PATTERNS = Path(__file__).with_name("patterns.txt")
CHOICE = re.compile(r"\(([^()]*)\)")
SLOT = re.compile(r"\$([A-Z]|[a-z_]+)")


class Inventor:
    def __init__(self, chance: random.Random) -> None:
        self.chance, self.pick = chance, chance.choice
        self._patterns = _read_patterns()
        lists, english = name_lists(), vocabulary.english()
        everyday = english_words() - lists["first names"]
        self._given = [
            [n for n in ns if n.lower() not in everyday] for ns in vocabulary.given_names()
        ]
        self._latin = [names for names in self._given if fold(names[0]).isascii()]
        self._surnames = [names for names in vocabulary.surnames() if fold(names[0]).isascii()]
        self._syllables = sorted(name for name in lists["first names"] if len(name) <= 4)
        # The commoner the word, the more practice it takes to see it as a name.
        self._wordlike = [
            name
            for name in sorted(lists["also words"])
            for _ in range(8 if english.get(name, 0) > 4.5 else 1)
        ]
        self._famous, self._things = sorted(lists["famous"]), sorted(lists["not names"])
        self._common = [word for word in english if word in everyday and 3.3 < english[word] < 5]
        names = set.union(*vocabulary.name_forms())
        self._rare = [
            word
            for word, zipf in english.items()
            if zipf < 3.8 and word not in names and (zipf > 3 or len(word) > 7)
        ]
        taken = everyday | names
        self._peoples = [
            word
            for word, tag in parts_of_speech().items()
            if tag == "JJ" and word.istitle() and word.lower() not in taken
        ]
        self._places = [
            city
            for _, addresses in vocabulary.mimesis_files("address")
            for city in addresses.get("city", [])[:300]
            if city.isascii() and city.isalpha()
        ]

    def comment(self, heading: str) -> str:
        """Fills in one of the patterns under a heading."""
        text = re.sub(r" +(?=[ ,.!?;])", "", self._expand(heading)).strip()
        return text.translate(str.maketrans("[]", "()")).replace("%", CONTACT).replace("\\n", "\n")

    def given_name(self, *, any_script: bool = False) -> str:
        """Picks a given name. Some are made up, as no list holds every student's."""
        names, luck = self.pick(self._given if any_script else self._latin), self.chance.random()
        first, second = self.pick(names), self.pick(names)
        if luck < 0.2:
            return first[: self.chance.randint(2, 4)] + second[self.chance.randint(1, 3) :].lower()
        if luck < 0.26:
            joint = self.pick(["", "", "", "-", " "])
            return joint.join(self.chance.sample(self._syllables, 2)).title()
        return first

    def surname(self) -> str:
        return self.pick(self.pick(self._surnames))

    def full_name(self) -> str:
        """Names a person in one of the ways in which a comment would."""
        given, surname = self.given_name(), self.surname()
        forms = {
            given: 70,
            self.pick(self._wordlike).title(): 9,
            f"{given} {surname}": 14,
            f"{self.pick(self._wordlike).title()} {surname}": 1,
            f"{given} {self.given_name()} {self.surname()}": 2,
            f"{given} {self.pick(PARTICLES)} {surname}": 1,
            f"{given} {surname[0]}": 4,
            f"{given[0]}. {surname}": 1,
        }
        return self.chance.choices(list(forms), list(forms.values()))[0]

    def thing(self) -> str:
        made_up = self.pick(self._common)[:5] + self.pick(
            ["ly", "io", "ify", "Hub", self.pick(self._common)]
        )
        name = self.pick(
            [*self.chance.sample(self._things, 3), made_up, *self.chance.sample(self._rare, 2)]
        )
        return name[0].upper() + name[1:]

    def _expand(self, heading: str) -> str:
        text = self.pick(self._patterns[heading])
        while CHOICE.search(text):
            text = CHOICE.sub(lambda choice: self.pick(choice[1].split("|")), text)
        return SLOT.sub(lambda slot: self._fill(slot[1]), text)

    def _fill(self, slot: str) -> str:
        fillers = {
            "C": lambda: f"{{{self.full_name()}}}",
            "S": lambda: f"<{self.full_name()}>",
            "L": lambda: f"<{self.surname()}>",
            "F": lambda: f"<{self.pick(self._famous).title()}>",
            "P": lambda: f"<{self.pick(self._places)}>",
            "N": lambda: self.pick([" ", "-"]).join(
                self.chance.sample(self._peoples, self.pick([1, 1, 2]))
            ),
            "T": self.thing,
            "W": lambda: self.pick(self._common),
            "J": lambda: self.pick(self._rare),
        }
        return fillers[slot]() if slot in fillers else self._expand(slot)


def _read_patterns() -> dict[str, list[str]]:
    _, *parts = re.split(r"(?m)^\[(.+)\]$", PATTERNS.read_text("utf-8"))
    bodies = [body.strip().splitlines() for body in parts[1::2]]
    return dict(zip(parts[::2], bodies, strict=True))
