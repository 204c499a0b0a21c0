"""What may be sent to a large model, and the names that it has written."""

from domain.analysis import FoundPoint, Passage, Sentence
from domain.assignment import KnownProposal, Unassigned
from lexicons.catalogue import catalogue
from store.courses import find_course_id
from store.database import Store
from store.reading.scope import COUNTED, QUOTABLE, CourseScope

# In characters. A longer comment could fill a request, and is left to the small model.
LONGEST_SENT = 12_000
MOST_KNOWN = 200
# What a source keeps from some of the staff must shape no name that they all see.
UNASSIGNED = f"""NOT is_assigned AND {COUNTED} AND {QUOTABLE} AND c.audience IS NULL
    AND length(c.text) <= {LONGEST_SENT}
    AND EXISTS (SELECT 1 FROM sentences WHERE comment_id = c.id)"""
# The name of a proposal `o`, while every comment behind it may be quoted.
NAME = f"""iif(EXISTS (SELECT 1 FROM assignments CROSS JOIN comments c ON c.id = comment_id
    WHERE proposal_id = o.id AND is_behind_name AND ({COUNTED} AND {QUOTABLE}) IS NOT TRUE),
    NULL, o.name)"""


def count_unassigned(store: Store) -> dict[str, int]:
    """Counts the comments that wait for the large model, in each course that has any."""
    query = f"SELECT count(*) FROM comments c INDEXED BY comments_unassigned WHERE {UNASSIGNED}"
    counts = {
        name: CourseScope(store, course_id).select(query).fetchone()[0]
        for course_id, name in store.execute("SELECT id, name FROM courses ORDER BY id DESC")
    }
    return {name: count for name, count in counts.items() if count}


def next_part(store: Store, course: str, characters: int) -> list[Unassigned]:
    """Returns about this much of a course's waiting text."""
    scope, part = CourseScope(store, find_course_id(store, course)), []
    # An order that mixes questions, dates and writers, and is the same in any home.
    rows = scope.select(
        f"""SELECT c.id, c.digest, c.text, source, q.text
        FROM comments c INDEXED BY comments_unassigned {scope.question_join}
        WHERE {UNASSIGNED} ORDER BY length(c.text) % 16, c.text, q.text"""
    )
    for id, digest, text, source, question in rows:
        passage, sentences = Passage(text, source, question), _sentences(store, id)
        part.append(Unassigned(id, digest, passage, sentences, _problems(store, id)))
        if (characters := characters - len(text) - 10 * len(sentences)) <= 0:
            break
    rows.close()
    return part


def is_unassigned(store: Store, course_id: int, comment: Unassigned) -> bool:
    """Tells whether a comment is still as it was when it was given out."""
    query = f"SELECT 1 FROM comments c WHERE id = :id AND digest = :digest AND {UNASSIGNED}"
    rows = CourseScope(store, course_id).select(query, id=comment.id, digest=comment.digest)
    return bool(rows.fetchone())


def known_proposals(store: Store, course: str) -> list[KnownProposal]:
    """Lists a course's largest proposals, each under its own name or else its statement's."""
    rows = CourseScope(store, find_course_id(store, course)).select(
        f"""SELECT id, {NAME}, statement FROM proposals o WHERE course_id = :course
        ORDER BY (SELECT count(*) FROM assignments WHERE proposal_id = o.id) DESC, id
        LIMIT {MOST_KNOWN}"""
    )
    return [
        KnownProposal(id, name or catalogue()[statement].name)
        for id, name, statement in rows
        if name or statement
    ]


def proposed_name(scope: CourseScope, cause_id: int) -> str | None:
    """Returns the name that a large model gave a cause, if that may be shown."""
    query = f"""SELECT {NAME} FROM causes JOIN proposals o ON o.id = causes.proposal_id
        WHERE causes.id = :cause AND is_screened"""
    name: str | None = (scope.select(query, cause=cause_id).fetchone() or [None])[0]
    return name


def _sentences(store: Store, comment_id: int) -> list[Sentence]:
    rows = store.execute(
        """SELECT text, start, coalesce(vector, x'') FROM sentences
        LEFT JOIN sentence_vectors ON sentence_id = id WHERE comment_id = :id ORDER BY start""",
        {"id": comment_id},
    )
    return [Sentence(text, start, start + len(text), blend=blend) for text, start, blend in rows]


def _problems(store: Store, comment_id: int) -> list[FoundPoint]:
    rows = store.execute(
        """SELECT kind, start, end, vector, side FROM points JOIN vectors ON point_id = id
        WHERE comment_id = :id AND side = 'problem' ORDER BY start""",
        {"id": comment_id},
    )
    return [FoundPoint(*row) for row in rows]
