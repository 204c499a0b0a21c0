"""Ranks the causes among some points, names each, and chooses its quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from lexicons.stems import stems
from nlp.vectors import unit_vectors
from reports.findings import Action, Cause, Section, Trend
from reports.quotes import is_bare_verdict, label, quote
from reports.selection import Selection
from store.reading import CourseReader, Excerpt, Note, Period, Point

POINTS_READ = 60
# With no more than this many comments, every point is listed.
FEW = 8
DAYS_AROUND_AN_ACTION = 28


def section(
    kind: str,
    points: Sequence[Point],
    selection: Selection,
    reader: CourseReader,
    *,
    limit: int | None,
    quotes: int | None = 2,
    trends: Mapping[int, Trend] | None = None,
) -> Section:
    """With no `limit`, every cause; with no number of `quotes`, every comment's."""
    comments, trends = selection.comments, trends or {}
    groups = defaultdict(list)
    for point in points:
        groups[point.cause_id or -point.id].append(point)
    everyone = {point.comment_id for point in points}
    if limit and limit > 2 and len(everyone) <= FEW:
        limit = None

    students = {id: len({comments[p.comment_id].person for p in at}) for id, at in groups.items()}
    candidates = sorted(groups, key=lambda id: (id not in trends, -students[id], id))
    if limit:
        # Bare verdicts will drop down, and ties are settled by what is said, so read past the cut.
        shared = [id for id in candidates if students[id] > 1]
        candidates = shared[: 3 * limit + 6] if len(shared) >= min(limit, 3) else candidates[:200]

    ranked = []
    for id in candidates:
        members = groups[id]
        read = _sample(members, selection) if quotes else members
        if excerpts := reader.excerpts(point.id for point in read):
            cause, is_bare, merit = _cause(members, excerpts, selection, quotes)
            cause = replace(cause, trend=trends.get(id))
            ranked.append(
                ((is_bare, -cause.students, -cause.count, -merit, cause.label), id, cause)
            )
    ranked.sort(key=lambda entry: entry[0])
    # A cause that is changing is never cut, whatever its rank.
    kept = set(sorted((id for _, id, _ in ranked), key=lambda id: id not in trends)[:limit])

    rest = everyone - {point.comment_id for id in kept for point in groups[id]}
    withheld = sum(not comments[id].quotable for id in rest)
    causes = [cause for _, id, cause in ranked if id in kept]
    return Section(kind, len(everyone), causes, len(rest), withheld)


def _sample(points: list[Point], selection: Selection) -> list[Point]:
    """The latest, since a quote should show how things stand."""
    comments = selection.comments
    quotable = [point for point in points if comments[point.comment_id].quotable]
    return sorted(quotable, key=lambda point: -comments[point.comment_id].day)[:POINTS_READ]


def _cause(
    points: list[Point], excerpts: dict[int, Excerpt], selection: Selection, quotes: int | None
) -> tuple[Cause, bool, float]:
    """The cause, whether it is a bare verdict, and how well its best quote speaks for it."""
    read = sorted((p for p in points if p.id in excerpts), key=lambda p: excerpts[p.id].ref)
    said = [excerpts[point.id] for point in read]
    vectors = unit_vectors([excerpt.vector for excerpt in said])
    bare = list(map(is_bare_verdict, said))
    typical = [
        centrality + 0.3 * excerpt.confidence - 0.2 * is_bare
        for centrality, excerpt, is_bare in zip(
            (vectors @ vectors.mean(0)).tolist(), said, bare, strict=True
        )
    ]
    labels = [
        label(excerpt, is_question=point.kind == "question")
        for point, excerpt in zip(read, said, strict=True)
    ]
    name = max(zip(typical, labels, strict=True), key=lambda t: t[0] - _misfit(t[1], 4, 8))[1]
    merits = [t - _misfit(e.sentence, 7, 24) / 3 for t, e in zip(typical, said, strict=True)]

    chosen, heard = [], set[object]()
    for at in sorted(range(len(read)), key=lambda at: -merits[at]):
        comment = selection.comments[read[at].comment_id]
        voice = {("person", comment.person), stems(said[at].sentence)} if quotes else {comment.id}
        if not voice & heard:
            heard |= voice
            chosen.append(quote(said[at]))
        if len(chosen) == quotes:
            break

    comment_ids = {point.comment_id for point in points}
    students = len({selection.comments[id].person for id in comment_ids})
    topic = Counter(point.topic for point in read).most_common(1)[0][0]
    cause = Cause(points[0].cause_id, name, len(comment_ids), students, topic, chosen)
    return cause, sum(bare) > len(bare) / 2, max(merits)


def _misfit(text: str, fewest: int, most: int) -> float:
    words = len(text.split())
    return 0.05 * max(0, fewest - words) + 0.025 * max(0, words - most) + 0.06 * (": " in text)


def with_actions(
    causes: Iterable[Cause], notes: Mapping[int, Note], history: Selection, until: date
) -> list[Cause]:
    return [
        replace(cause, action=_action(cause.id, notes[cause.id], history, until))
        if cause.id in notes and notes[cause.id].day <= until + timedelta(7)
        else cause
        for cause in causes
    ]


def _action(cause_id: int, note: Note, history: Selection, until: date) -> Action:
    raised = [history.comments[p.comment_id] for p in history.points if p.cause_id == cause_id]

    def weekly(period: Period) -> float:
        first, last = period.since.toordinal(), period.until.toordinal()
        return (
            7
            * len({comment.id for comment in raised if first <= comment.day <= last})
            / period.days
        )

    opened = min(comment.day for comment in history.comments.values())
    days_before = min(DAYS_AROUND_AN_ACTION, max(7, note.day.toordinal() - opened + 1))
    after = Period(note.day + timedelta(1), until)
    before = weekly(Period.ending(note.day, days_before))
    return Action(note, before, weekly(after) if after.days >= 3 else None)
