"""Words a programme for its leads."""

from itertools import islice

from lexicons.locales.messages import N_, _, ngettext
from lexicons.locales.names import called
from reports.findings.reviews.programme import CourseOutline, ProgrammeFinding, Recurring
from reports.wording import changes, phrases
from reports.wording.closed_questions import rating_lines, unstated_ends
from reports.wording.document import Document, Line, led_by, note, plain, quoted

RECURRING_LISTED, COURSES_NAMED, COURSES_LISTED = 8, 6, 15
CAUSES_IN_A_LINE, RATINGS_LISTED = 3, 12
NO_RANKING = N_("Backrow ranks neither courses nor teachers, and this is not for appraisal.")
NO_WORDS = N_(
    "It has only the causes that Backrow's catalogue names. Students' words are for "
    "each course's own staff."
)
SINCE_THE_LAST_RUN = {
    "gone": N_("Gone since the last run: {cause}"),
    "smaller": N_("Smaller since the last run: {cause}"),
    "same": N_("No clear change since the last run: {cause}"),
    "larger": N_("Larger since the last run: {cause}"),
    "new": N_("New since the last run: {cause}"),
}


def programme_document(finding: ProgrammeFinding, *, in_full: bool = False) -> Document:
    """Words what recurs, and then each course. Of very many, it lists those that have changed."""
    if finding.is_one_course:
        return _one_course(finding.name, finding.courses[0], in_full)
    heard = [course for course in finding.courses if course.comments]
    head = led_by(
        _("Across {programme}", programme=called(finding.name)),
        f" · {_courses(len(finding.courses))}",
    )
    if not heard:
        return [[head, plain(_("None of its courses has comments to show yet."))]]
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
        _("Course by course, from A to Z, with how many students raise each problem."),
    )
    if len(heard) > COURSES_LISTED and not in_full:
        listed = [course for course in heard if course.changes][:COURSES_LISTED]
        changed = _courses(sum(bool(course.changes) for course in heard))
        lead = _("Changed since their last run: {courses}.", courses=changed)
    closing = _("Name a course for more of it.")
    if silent := len(finding.courses) - len(heard):
        closing = _("With no comments yet: {courses}.", courses=_courses(silent)) + f" {closing}"
    return [
        [head, note(_(NO_RANKING))],
        recurring or [plain(_("No problem comes up in more than one course."))],
        [plain(lead), *(line for course in listed for line in _in_brief(course))],
        [note(f"{closing} {_(NO_WORDS)}")],
    ]


def reach(cause: Recurring) -> str:
    """Says how far a problem goes."""
    return f"{_courses(len(cause.courses))} · {phrases.students(cause.students)}"


def change_lines(course: CourseOutline) -> list[str]:
    """Words each change since a course's last run."""
    if course.compared_with and not course.changes:
        return [_("No clear change since {course}.", course=course.compared_with)]
    return [
        _(SINCE_THE_LAST_RUN[cause.claim], cause=cause.name) + f" · {changes.shares(cause)}"
        for cause in course.changes
    ]


def _where(cause: Recurring, in_full: bool) -> Line:
    named = cause.courses[: None if in_full else COURSES_NAMED]
    rest = len(cause.courses) - len(named)
    listed = ", ".join(named)
    if rest:
        listed = ngettext("{courses} and {n} more", "{courses} and {n} more", rest, courses=listed)
    return quoted(listed)


def _in_brief(course: CourseOutline) -> list[Line]:
    top = islice(course.problems.items(), CAUSES_IN_A_LINE)
    problems = "; ".join(f"{name} ({students})" for name, students in top)
    return [
        led_by(course.name, f" · {phrases.comments(course.comments)}"),
        quoted(problems or _("No problem of the catalogue's is raised by several students.")),
        *map(quoted, change_lines(course)[:CAUSES_IN_A_LINE]),
    ]


def _one_course(programme: str, course: CourseOutline, in_full: bool) -> Document:
    place = _("in {programme}", programme=called(programme))
    document = [[led_by(course.name, f" · {place} · {phrases.comments(course.comments)}")]]
    for heading, causes in ((_("Problems"), course.problems), (_("Liked"), course.praise)):
        lines = [quoted(f"{name} · {phrases.students(n)}") for name, n in causes.items()]
        document.append([led_by(heading), *lines] if lines else [])
    document.append([plain(line) for line in change_lines(course)])
    wordings = [rating.question.text for rating in course.ratings]
    moved = [change for change in course.rating_changes if change.is_beyond_chance]
    document.append([line for change in moved for line in changes.rating_lines(change, wordings)])
    ratings = course.ratings if in_full else course.ratings[-RATINGS_LISTED:]
    document.append([*rating_lines(ratings, changes.LONGEST_QUESTION), *unstated_ends(ratings)])
    if rest := len(course.ratings) - len(ratings):
        document[-1].append(changes.more_closed_questions(rest))
    document.append([note(f"{_(NO_RANKING)} {_(NO_WORDS)}")])
    return [paragraph for paragraph in document if paragraph]


def _courses(number: int) -> str:
    return ngettext("{n} course", "{n} courses", number)
