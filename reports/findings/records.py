"""What Backrow has found, as plain data: one type for each kind of answer, and the digest."""

from dataclasses import dataclass, field
from datetime import date

from domain.query import Query
from reports.findings.parts import (
    Alternatives,
    Cause,
    Concept,
    Faults,
    Followed,
    Overview,
    Participation,
    Quotes,
    Ratings,
    Section,
    Stance,
    Tally,
    Verdict,
    Week,
)
from reports.findings.reviews.records import Comparison, Remedy
from store.reading.records import SurveyQuestion


@dataclass(frozen=True)
class BaseFinding:
    """The course and the question that a finding is for."""

    course: str
    query: Query


@dataclass(frozen=True)
class Help(BaseFinding):
    """No answer: examples of what to ask, or the query's notice of why it cannot be answered."""


@dataclass(frozen=True)
class SurveyOutline(BaseFinding):
    """The surveys' questions, where they are asked for, or one that is not among them."""

    questions: list[SurveyQuestion]


@dataclass(frozen=True)
class RatingsAnswer(BaseFinding):
    """How the class rated what was asked about."""

    ratings: Ratings
    # Where none matches, the questions that do have ratings.
    other_questions: list[str]


@dataclass(frozen=True)
class Changes(BaseFinding):
    """Run against run or survey against survey or, with neither, the causes that were acted on."""

    comparison: Comparison | None
    acted_on: list[Cause]
    in_full: bool = False


@dataclass(frozen=True)
class YouSaid(BaseFinding):
    """The makings of a "you said, we did"."""

    sources: list[str]
    responses: list[Remedy]


@dataclass(frozen=True)
class ParticipationAnswer(BaseFinding):
    """How many students have responded or posted."""

    places: list[Participation]


@dataclass(frozen=True)
class OnComments(BaseFinding):
    """A finding that counts the comments of a period, which is filled in on its `query`."""

    overview: Overview

    @property
    def tally(self) -> Tally:
        """The comments, counted by polarity."""
        return self.overview.tally


@dataclass(frozen=True)
class NoCommentsYet(OnComments):
    """The course has no comment to show at all. It may have ratings."""

    ratings: Ratings
    # Where none matches, the questions that do have ratings.
    other_questions: list[str]


@dataclass(frozen=True)
class NoMatch(OnComments):
    """The course has comments, but none on this subject in this period."""

    alternatives: Alternatives
    verdict: Verdict | None
    ratings: Ratings


@dataclass(frozen=True)
class CausesAnswer(OnComments):
    """What students say: one kind of point, or for a summary both complaints and praise."""

    sections: list[Section]
    # Mentioned in one line each.
    asides: list[Section]
    # From comments that are on the subject and under no cause.
    other_sentences: Quotes
    ratings: Ratings
    # For a question on one point.
    stance: Stance | None = None
    # For a question on what is confusing.
    concepts: list[Concept] = field(default_factory=list)


@dataclass(frozen=True)
class TrendAnswer(OnComments):
    """Whether things are getting better or worse, week by week and cause by cause."""

    verdict: Verdict | None
    weeks: list[Week]
    section: Section
    asides: list[Section]
    ratings: Ratings


@dataclass(frozen=True)
class UnansweredPosts(OnComments):
    """Students' questions that no member of staff has replied to."""

    posts: Quotes


@dataclass(frozen=True)
class FaultsAnswer(OnComments):
    """What students report to be broken or wrong."""

    faults: Faults


@dataclass(frozen=True)
class UrgentAnswer(OnComments):
    """What waits for a reply, and the problems that lead."""

    faults: Faults
    unanswered: Quotes
    problems: Section


@dataclass(frozen=True)
class Digest(OnComments):
    """A course's week, or the survey that fills it."""

    problems: Section
    acted_on: Section
    praise: Section
    weeks: list[Week]
    ratings: Ratings
    unanswered: Quotes
    # Sources that have not been read since the given day.
    stale: dict[str, date]
    open_faults: Faults = field(default_factory=Faults)
    followed: list[Followed] = field(default_factory=list)


Answer = (
    Help
    | SurveyOutline
    | RatingsAnswer
    | Changes
    | YouSaid
    | NoCommentsYet
    | NoMatch
    | CausesAnswer
    | TrendAnswer
    | UnansweredPosts
    | FaultsAnswer
    | UrgentAnswer
    | ParticipationAnswer
)
Finding = Answer | Digest


@dataclass(frozen=True)
class Evidence:
    """What a finding of any kind shows of students' comments and ratings."""

    overview: Overview = field(default_factory=Overview)
    sections: list[Section] = field(default_factory=list)
    asides: list[Section] = field(default_factory=list)
    # Those that are under no cause.
    quotes: Quotes = field(default_factory=Quotes)
    ratings: Ratings = field(default_factory=Ratings)
    faults: Faults = field(default_factory=Faults)


def evidence(finding: Finding) -> Evidence:
    """Gathers a finding's counts, causes and ratings, for code that treats every kind alike."""
    match finding:
        case Help() | SurveyOutline() | Changes() | YouSaid() | ParticipationAnswer():
            return Evidence()
        case RatingsAnswer():
            return Evidence(ratings=finding.ratings)
        case NoCommentsYet() | NoMatch():
            return Evidence(finding.overview, ratings=finding.ratings)
        case CausesAnswer():
            return Evidence(
                finding.overview,
                finding.sections,
                finding.asides,
                finding.other_sentences,
                finding.ratings,
            )
        case TrendAnswer():
            return Evidence(
                finding.overview, [finding.section], finding.asides, ratings=finding.ratings
            )
        case UnansweredPosts():
            return Evidence(finding.overview, quotes=finding.posts)
        case FaultsAnswer():
            reports = Quotes([r.quote for r in finding.faults.shown], finding.faults.total)
            return Evidence(finding.overview, quotes=reports, faults=finding.faults)
        case UrgentAnswer():
            return Evidence(
                finding.overview,
                [finding.problems],
                quotes=finding.unanswered,
                faults=finding.faults,
            )
        case Digest():
            sections = [finding.problems, finding.acted_on]
            asides = [finding.praise]
            return Evidence(
                finding.overview,
                sections,
                asides,
                finding.unanswered,
                finding.ratings,
                finding.open_faults,
            )
