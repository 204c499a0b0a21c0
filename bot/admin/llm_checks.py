"""What `backrow doctor` checks of the large model. It sends only invented sentences."""

from collections.abc import Callable
from datetime import datetime

from bot.admin.home_checks import attempt
from bot.database import Database
from bot.service.llm.asking import Asker
from connectors.llm.settings import LlmSettings
from domain.analysis import FoundPoint, Passage, Sentence
from domain.assignment import Unassigned
from domain.check import Check
from nlp.causes.llm.request import Request

COMPLAINTS = (
    "The lectures go too fast.",
    "Please slow down in class.",
    "I cannot hear the recordings.",
    "The sound on the videos is poor.",
    "Marks come back too late.",
)


async def check_llm(
    settings: LlmSettings, db: Database, now: Callable[[], datetime]
) -> list[Check]:
    """Says where text goes, and has the model read a few complaints."""
    advice = f"{settings.disclosure}. Your notice to students must say so."
    checks = [Check("Where text goes", advice, advisory=True)]
    comments = [_complaint(id, text) for id, text in enumerate(COMPLAINTS)]
    subject = f"Large model ({settings.model})"
    with attempt(checks, subject):
        await Asker(settings, db, now).ask(Request(comments, known=[]))
        checks.append(Check(subject))
    return checks


def _complaint(id: int, text: str) -> Unassigned:
    problem = FoundPoint("complaint", 0, len(text), b"", "problem")
    return Unassigned(id, b"", Passage(text), [Sentence(text, 0, len(text))], [problem])
