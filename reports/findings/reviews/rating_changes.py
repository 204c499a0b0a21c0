"""The closed questions that two samples have in common."""

from domain.period import ALL_TIME
from reports.findings.change.chance import Share, discoveries, means_chance, shares_chance
from reports.findings.parts import is_same_question
from reports.findings.reviews.cohorts import Sample, yearless
from reports.findings.reviews.records import RatingChange
from store.reading.records import Rating


def rating_changes(before: Sample, now: Sample) -> list[RatingChange]:
    """Sets each question beside its last asking, in the same survey if it can. Changes go first."""
    is_one_run = before.reader is now.reader
    earlier, later = (_ratings(sample, whole_run=not is_one_run) for sample in (before, now))
    pairs = []
    for rating in {(yearless(r.question), r.question.text): r for r in later}.values():
        alike = [r for r in earlier if r.kind == rating.kind and is_same_question(r, rating)]
        namesakes = [r for r in alike if yearless(r.question) == yearless(rating.question)]
        if alike:
            pairs.append(((namesakes or alike)[-1], rating))
    changed = discoveries({at: _chance(*pair) for at, pair in enumerate(pairs)})
    found = [RatingChange(*pair, at in changed) for at, pair in enumerate(pairs)]
    return sorted(found, key=lambda change: not change.is_beyond_chance)


def _ratings(sample: Sample, *, whole_run: bool) -> list[Rating]:
    asked = set(sample.questions)
    return [r for r in sample.reader.ratings(ALL_TIME) if whole_run or r.question in asked]


def _chance(before: Rating, now: Rating) -> float:
    """Judges scores by their means, and choices by the option that moved most."""
    if before.scores and now.scores:
        return means_chance(before.scores, now.scores)
    then, since = ({o.label: o.count for o in rating.options} for rating in (before, now))
    # An option that only one of them has may not have been offered by the other.
    shared = then.keys() & since.keys()
    chances = [
        shares_chance(Share(then[label], before.count), Share(since[label], now.count))
        for label in shared
    ]
    return min(1.0, len(shared) * min(chances)) if chances else 1.0
