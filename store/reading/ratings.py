"""The answers to closed questions, in batches from which no one student's can be worked out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from domain.period import Period
from store.reading.records import OptionCount, Rating, SurveyQuestion
from store.reading.scope import CourseScope
from store.writing.releases import FEWEST_STUDENTS

OPTIONS = """surveys s JOIN questions q ON survey_id = s.id JOIN options o ON question_id = q.id"""
RELEASED_PICKS = f"""{OPTIONS} JOIN picks ON option_id = o.id
    WHERE course_id = :course AND day IS NOT NULL"""


@dataclass
class Answered:
    """The answers to one question that came out on one day."""

    day: str
    responses: int = 0
    # By label: how many picked it or, in a ranking, put it first; and the sum of its places.
    picks: Counter[str] = field(default_factory=Counter)
    places: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Answered") -> "Answered":
        """Returns the two as one, on the other's day."""
        responses = self.responses + other.responses
        return Answered(other.day, responses, self.picks + other.picks, self.places + other.places)


@dataclass(frozen=True)
class ClosedQuestion:
    """A question and its options, as a `Rating` with no answers yet, and its batches of answers."""

    blank: Rating
    # The labels that its form offers, which are shown even where nobody picked them.
    offered: set[str]
    batches: list[Answered]

    def within(self, period: Period) -> Rating | None:
        """Sums up the batches in the period, if there are any."""
        since, until = period.since.isoformat(), period.until.isoformat()
        total = sum((b for b in self.batches if since <= b.day <= until), Answered(""))
        if not total.responses:
            return None
        options = [
            option._replace(count=total.picks[option.label])
            for option in self.blank.options
            if total.places[option.label] or option.label in self.offered
        ]
        if self.blank.kind == "ranking":
            options.sort(key=lambda option: (-option.count, total.places[option.label]))
        rating = replace(self.blank, count=total.responses, options=tuple(options))
        if rating.kind == "scale" and (scores := rating.scores):
            return replace(rating, count=len(scores), mean=sum(scores) / len(scores))
        return rating


def closed_questions(
    scope: CourseScope, questions: dict[int, SurveyQuestion]
) -> list[ClosedQuestion]:
    """Reads the released answers of those questions that have any, in their order."""
    days = _released(scope)
    options, offered, blanks = defaultdict(list), defaultdict[int, set[str]](set), {}
    for id, label, score, agrees, is_offered, kind, low, high, good_end, *ends in scope.select(
        f"""SELECT q.id, label, iif(kind IN ('scale', 'number'), score, NULL) AS counted, agrees,
            offered, kind, low, high, good_end, low_label, high_label
        FROM {OPTIONS} WHERE course_id = :course ORDER BY counted IS NULL, counted, position"""
    ):
        options[id].append(OptionCount(label, 0, score, bool(agrees)))
        offered[id] |= {label} if is_offered else set()
        if id in days and id in questions:
            blanks[id] = Rating(questions[id], 0, None, low, high, kind, good_end, tuple(ends))
    return [
        ClosedQuestion(
            replace(
                blanks[id],
                options=tuple(options[id]),
                of_agreement=any(option.agrees for option in options[id]),
            ),
            offered[id],
            _by_fives(days[id]),
        )
        for id in questions
        if id in blanks
    ]


def _released(scope: CourseScope) -> dict[int, list[Answered]]:
    """Reads each question's answers, day by day."""
    answered = {
        (id, day): Answered(day, responses)
        for id, day, responses in scope.select(
            f"""SELECT q.id, day, count(DISTINCT response_id) FROM {RELEASED_PICKS}
            GROUP BY q.id, day ORDER BY day"""
        )
    }
    for id, day, label, firsts, places in scope.select(
        f"""SELECT q.id, day, label, sum(place = 1), sum(place) FROM {RELEASED_PICKS}
        GROUP BY o.id, day"""
    ):
        answered[id, day].picks[label], answered[id, day].places[label] = firsts, places
    days = defaultdict(list)
    for (id, _), batch in answered.items():
        days[id].append(batch)
    return days


def _by_fives(days: list[Answered]) -> list[Answered]:
    """Joins a day that deletions have left with few answers to another, lest it show them."""
    batches, thin = [], Answered("")
    for day in days:
        thin += day
        if thin.responses >= FEWEST_STUDENTS:
            batches.append(thin)
            thin = Answered("")
    if batches:
        batches[-1] = thin + batches[-1]
    return batches
