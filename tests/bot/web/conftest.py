import pytest

from bot.web.door import Visitor
from domain.person import OPERATOR, Person
from tests.standins.page import served_site


@pytest.fixture
async def site(course, home, keyword_model):
    async with served_site(home) as site:
        site.door.visitors |= {
            "teacher": Visitor(Person("moodle", "3"), ["STAT101"]),
            "other": Visitor(Person("moodle", "4"), ["HIST200"]),
            "student": Visitor(Person("moodle", "5"), []),
            "operator": Visitor(OPERATOR, ["STAT101"], may_add_courses=True),
        }
        yield site
