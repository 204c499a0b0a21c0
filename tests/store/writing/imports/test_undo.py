import pytest

from domain.errors import BackrowError
from store.writing.imports.records import imports, undo
from tests.standins.course import StoredCourse, post, survey
from tests.store.writing.imports.test_recognition import SHAPES, students, table

TABLES = "surveys questions options responses picks comments staff_posts aliases repeats imports"


def everything(course):
    count = "SELECT count(*) FROM {}"
    sizes = [course.store.execute(count.format(name)).fetchone() for name in TABLES.split()]
    return sizes, list(course.reader.export()), course.says("ratings")


def test_undoing_each_import_in_turn_retraces_every_step(course):
    course.add(post("Live"), survey(["Fine"] * 5, closed=True))
    rows, steps = students(1, 18), []
    for file in (table(rows[:6]), table(students(2)), table(rows, [*SHAPES[0], "more"])):
        steps.append((everything(course), course.add_file(file).id))
    for before, number in reversed(steps):
        assert undo(course.store, number) == []
        assert everything(course) == before


def test_what_a_later_file_also_has_stays_until_that_is_undone(course):
    rows = students(1, 12)
    first, second = course.add_file(table(rows[:7])).id, course.add_file(table(rows[1:])).id
    assert [heir.id for heir in undo(course.store, first)] == [second]
    assert sorted(course.texts()) == sorted(row["text"] for row in rows[1:])
    undo(course.store, second)
    assert (course.texts(), imports(course.store)) == ([], [])


def test_too_few_that_remain_are_held_back_again(course):
    rows = students(1, 6)
    course.add_file(table(rows[:3]))
    undo(course.store, course.add_file(table(rows)).id)
    assert course.texts() == []
    assert "five students" in course.says("ratings")


def test_posts_that_a_sync_has_read_outlive_the_import(course):
    before, after, only = post("Synced before"), post("Synced after"), post("Only in the file")
    course.add(before)
    course.add(before, after, only, post("Welcome", by_staff=True), imported=True)
    number = course.imported.id
    course.add(after)
    undo(course.store, number)
    assert course.texts() == ["Synced after", "Synced before"]
    assert course.store.execute("SELECT count(*) FROM staff_posts").fetchone() == (0,)
    assert course.add(only) == 1


def test_an_import_is_undone_once_and_only_through_its_own_course(course):
    number = course.add_file(table(students(1))).id
    StoredCourse(course.store, "CS110").add(post("Hello"))
    with pytest.raises(BackrowError, match="no import"):
        undo(course.store, number, "CS110")
    undo(course.store, number, course.name)
    assert course.add_file(table(students(1))).responses.new == 12
    with pytest.raises(BackrowError, match="undone already"):
        undo(course.store, number)
