import docx
from click.testing import CliRunner
from docx.table import Table

from bot.cli import main
from store.writing.corrections import hide
from tests.standins.course import StoredCourse, post
from tests.standins.runs import COLD, FAST, SOUND, act, answered, only_rated


def review(tmp_path):
    """Gives each paragraph and each table's row of the review as a line."""
    path = tmp_path / "Review.DOCX"
    result = CliRunner().invoke(main, ["report", "--course", "STAT101", "-o", str(path)])
    assert result.exit_code == 0, result.output
    lines = []
    for part in docx.Document(path).iter_inner_content():
        rows = part.rows if isinstance(part, Table) else []
        lines += [" | ".join(cell.text for cell in row.cells) for row in rows] or [part.text]
    return lines


def test_a_review_has_responses_questions_causes_changes_and_actions(course, home, tmp_path):
    StoredCourse(course.store, "STAT100").add(answered({SOUND: 20, COLD: 5}))
    course.add(only_rated(answered({FAST: 12}), 20), post(FAST))
    act(course, "too fast", "Cut two proofs")
    act(course, "too fast", "Added pauses")
    (home / "config.toml").write_text("[courses.STAT101]\nfollows = 'STAT100'")
    lines = review(tmp_path)
    assert {
        "Final survey | 80 | 60",
        "Forums and chat | 1 | 1",
        "The sound on recordings is poor | 20 of 60 (33%) | 0 of 80 (0%) | Gone",
        "29 Nov 2026 | Classes go too fast | Cut two proofs",
        "29 Nov 2026 | Classes go too fast | Added pauses",
        "1. Any comments?",
        f"Classes go too fast\n“{FAST}” | 12",
        "2. Rate the labs",
        "3 | 50 | 62%",
    } <= set(lines)
    assert "zebra" not in str(lines)


def test_any_text_is_written_as_text_and_a_hidden_one_is_not(course, tmp_path):
    course.add(post("The <w:br/> \x1b\uffff lab is too long."), post(COLD))
    causes = course.ask("why negative?").sections[0].causes
    hide(course.store, course.name, next(c for c in causes if "zebra" in c.label).quotes[0].ref)
    said = "\n".join(review(tmp_path))
    assert "<w:br/>" in said and "zebra" not in said


def test_a_course_with_nothing_has_a_review_that_says_so(course, tmp_path):
    course.add()
    assert "There are no responses to show yet." in review(tmp_path)
