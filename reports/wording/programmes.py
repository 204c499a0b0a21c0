"""Words a programme for its leads."""

from itertools import islice

from reports.findings.reviews.programme import CourseOutline, ProgrammeFinding, Recurring
from reports.wording import changes
from reports.wording.closed_questions import rating_lines, unstated_ends
from reports.wording.document import Document, Line, led_by, note, plain, quoted
from reports.wording.phrases import count

RECURRING_LISTED, COURSES_NAMED, COURSES_LISTED = 8, 6, 15
CAUSES_IN_A_LINE, RATINGS_LISTED = 3, 12
NO_RANKING = "Backrow ranks neither courses nor teachers, and this is not for appraisal."
NO_WORDS = (
    "It has only the causes that Backrow's catalogue names. Students' words are for each course's "
    "own staff."
)


def programme_document(finding: ProgrammeFinding, *, in_full: bool = False) -> Document:
    """Words what recurs, and then each course. Of very many, it lists those that have changed."""
    if finding.is_one_course:
        return _one_course(finding.name, finding.courses[0], in_full)
    heard = [course for course in finding.courses if course.comments]
    head = led_by(f"Across {finding.name}", f" · {count(len(finding.courses), 'course')}")
    if not heard:
        return [[head, plain("None of its courses has comments to show yet.")]]
    recurring = [
        line
        for number, cause in enumerate(
            finding.recurring[: None if in_full else RECURRING_LISTED], 1
        )
        for line in (
            led_by(f"{number}. {cause.name}", f" · {reach(cause)}"),
            _where(cause, in_full),
        )
    ]
    listed, lead = (
        heard,
        "Course by course, from A to Z, with how many students raise each problem.",
    )
    if len(heard) > COURSES_LISTED and not in_full:
        listed = [course for course in heard if course.changes][:COURSES_LISTED]
        lead = (
            f"Changed since their last run: {count(sum(bool(c.changes) for c in heard), 'course')}."
        )
    closing = "Name a course for more of it."
    if silent := len(finding.courses) - len(heard):
        closing = f"With no comments yet: {count(silent, 'course')}. {closing}"
    return [
        [head, note(NO_RANKING)],
        recurring or [plain("No problem comes up in more than one course.")],
        [plain(lead), *(line for course in listed for line in _in_brief(course))],
        [note(f"{closing} {NO_WORDS}")],
    ]


def reach(cause: Recurring) -> str:
    """Says how far a problem goes."""
    return f"{count(len(cause.courses), 'course')} · {count(cause.students, 'student')}"


def change_lines(course: CourseOutline) -> list[str]:
    """Words each change since a course's last run."""
    if course.compared_with and not course.changes:
        return [f"No clear change since {course.compared_with}."]
    return [
        f"{changes.CLAIMS[cause.claim]} since the last run: {cause.name} · {changes.shares(cause)}"
        for cause in course.changes
    ]


def _where(cause: Recurring, in_full: bool) -> Line:
    named = cause.courses[: None if in_full else COURSES_NAMED]
    rest = len(cause.courses) - len(named)
    return quoted(", ".join(named) + (f" and {rest} more" if rest else ""))


def _in_brief(course: CourseOutline) -> list[Line]:
    top = islice(course.problems.items(), CAUSES_IN_A_LINE)
    problems = "; ".join(f"{name} ({students})" for name, students in top)
    return [
        led_by(course.name, f" · {count(course.comments)}"),
        quoted(problems or "No problem of the catalogue's is raised by several students."),
        *map(quoted, change_lines(course)[:CAUSES_IN_A_LINE]),
    ]


def _one_course(programme: str, course: CourseOutline, in_full: bool) -> Document:
    document = [[led_by(course.name, f" · in {programme} · {count(course.comments)}")]]
    for heading, causes in (("Problems", course.problems), ("Liked", course.praise)):
        lines = [quoted(f"{name} · {count(n, 'student')}") for name, n in causes.items()]
        document.append([led_by(heading), *lines] if lines else [])
    document.append([plain(line) for line in change_lines(course)])
    wordings = [rating.question.text for rating in course.ratings]
    moved = [change for change in course.rating_changes if change.is_beyond_chance]
    document.append([line for change in moved for line in changes.rating_lines(change, wordings)])
    ratings = course.ratings if in_full else course.ratings[-RATINGS_LISTED:]
    document.append([*rating_lines(ratings, changes.LONGEST_QUESTION), *unstated_ends(ratings)])
    if rest := len(course.ratings) - len(ratings):
        document[-1].append(plain(f"And {count(rest, 'more closed question')}."))
    document.append([note(f"{NO_RANKING} {NO_WORDS}")])
    return [paragraph for paragraph in document if paragraph]
