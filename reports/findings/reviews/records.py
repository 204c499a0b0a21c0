"""The plain data that comparisons and reviews are made of."""

from dataclasses import dataclass
from typing import Literal

from domain.labels import Side
from domain.period import Period
from reports.findings.change.chance import Share
from store.reading.records import Note, Rating

Claim = Literal["gone", "smaller", "same", "larger", "new"]


@dataclass(frozen=True)
class Cohort:
    """The students on one side of a comparison: some surveys' respondents, or those who posted."""

    course: str
    surveys: list[str]
    respondents: int
    posted: Period | None = None


@dataclass(frozen=True)
class CauseChange:
    """The shares of two cohorts that make one cause. Any claim but `same` is beyond chance."""

    name: str
    side: Side
    before: Share
    now: Share
    claim: Claim
    # The course's own causes that it stands for.
    cause_ids: list[int]
    # An earlier run's note has its day and no text, which is for that run's own staff.
    note: Note | None = None


@dataclass(frozen=True)
class RatingChange:
    """How two cohorts answered one closed question."""

    before: Rating
    now: Rating
    is_beyond_chance: bool


@dataclass(frozen=True)
class Comparison:
    """Run against run, or survey against survey."""

    against: Literal["run", "survey"]
    before: Cohort
    now: Cohort
    # Those acted on come first, then those that changed, then the largest.
    causes: list[CauseChange]
    ratings: list[RatingChange]
    # Whether both cohorts wrote enough for their causes to be compared.
    has_writing: bool
    has_other_questions: bool = False
    # The problems that only students' words could name, and that are therefore not listed.
    unnamed: int = 0

    def on(self, side: Side) -> list[CauseChange]:
        """Lists the problems, or the praise."""
        return [cause for cause in self.causes if cause.side == side]

    @property
    def changed_praise(self) -> list[CauseChange]:
        return [cause for cause in self.on("praise") if cause.claim != "same"]


@dataclass(frozen=True)
class Remedy:
    """A problem that students raised, and what their teacher noted as done about it."""

    name: str
    count: int
    # The name is a student's sentence, which is not for the class to read.
    is_quotation: bool
    notes: list[Note]
