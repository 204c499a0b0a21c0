"""What to offer when a question finds nothing."""

from collections import Counter

from rapidfuzz import fuzz

from domain.period import ALL_TIME
from domain.query import Subject
from lexicons.stems import stems
from lexicons.subjects import known_subjects
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Alternatives
from reports.findings.quotes import PRONOUN
from reports.findings.selection import Selection

SUGGESTED, NEAREST, LEAST_LIKENESS = 6, 3, 65
DETERMINERS = ("the", "this", "these", "my", "our", "a", "an", "his", "her")


def alternatives(inquiry: Inquiry) -> Alternatives:
    """Says what the course has in all its time, and when the subject did come up."""
    reader, query = inquiry.reader, inquiry.query
    if reader.latest_day() != reader.latest_day(inquiry.period.until):
        inquiry = Inquiry.open(reader, query, ALL_TIME)
    raised = len(inquiry.history.comments) if query.is_on_something else 0
    return Alternatives(
        comments=len(inquiry.everything.comments),
        period=inquiry.everything.span(),
        subjects=_subjects(inquiry.everything, query.subject),
        raised=raised,
        raised_in=inquiry.history.span() if raised else None,
    )


def _subjects(everything: Selection, asked: Subject | None) -> list[str]:
    """Suggests subjects: those spelt most like the one asked for, then the commonest."""
    named = {(_bare(p.target), p.comment_id) for p in everything.points if p.target}
    targets = Counter(target for target, _ in named if not PRONOUN.match(target))
    common = sorted(targets, key=lambda target: (-targets[target], target))[:300]
    topics = {point.topic for point in everything.points}
    known = [subject.name for subject in known_subjects() if subject.name in topics]
    wanted = asked.name.lower() if asked else ""
    likeness = {name: fuzz.ratio(wanted, name) for name in common + known}
    alike = [name for name in likeness if likeness[name] >= LEAST_LIKENESS]
    nearest = sorted(alike, key=lambda name: -likeness[name])[:NEAREST]

    # Asking about "the course" is asking about everything.
    chosen, heard = [], [stems(wanted), stems("course")]
    for name in nearest + [target for target in common if targets[target] > 1] + known:
        if not any(earlier in stems(name) for earlier in heard):
            chosen.append(name)
            heard.append(stems(name))
        if len(chosen) == SUGGESTED:
            break
    return chosen


def _bare(target: str) -> str:
    first, _, rest = target.lower().partition(" ")
    return rest if rest and first in DETERMINERS else target.lower()
