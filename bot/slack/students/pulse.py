"""A pulse survey: its questions, its days, and its answers as a batch."""

from dataclasses import dataclass
from datetime import date, timedelta

from connectors.questions.scales import closed_question
from domain.batch import Batch
from domain.survey import Question, Response, Survey
from lexicons.locales.formats import day
from lexicons.locales.messages import _

# Under a quiet week. Answers that came after a survey's last release would be too few to show.
DAYS_OPEN = 6


def scale() -> dict[str, str]:
    """Gives the options of the closed question, by their values."""
    return {"1": _("1 (badly)"), "2": "2", "3": "3", "4": "4", "5": _("5 (very well)")}


def questions() -> list[Question]:
    """Gives a pulse's questions, which are stored in the language that they are asked in."""
    return [
        closed_question(_("How is the course going for you?"), scale().values()),
        Question(_("What is working well?")),
        Question(_("What should change?")),
    ]


@dataclass(frozen=True)
class Pulse:
    """One pulse survey of one course."""

    course: str
    opened: date

    @property
    def key(self) -> str:
        """Names the pulse in settings, buttons and ballots."""
        return f"{self.opened}/{self.course}"

    @classmethod
    def parse(cls, key: str) -> "Pulse":
        """Reads a pulse from its key."""
        opened, _, course = key.partition("/")
        return cls(course, date.fromisoformat(opened))

    @property
    def last_day(self) -> date:
        """Gives the last day on which it takes answers."""
        return self.opened + timedelta(DAYS_OPEN - 1)

    def batch(self, responses: list[Response], *, closed: bool = False) -> Batch:
        """Wraps responses as a batch of this pulse's survey."""
        title = _("Pulse of {day}", day=day(self.opened))
        return Batch(surveys=[Survey(f"pulse/{self.key}", title, questions(), responses, closed)])
