"""A small invented Moodle site that a test can change.

    async with FakeMoodle() as site, Moodle(site.url, site.token) as moodle:
        first = site.post("The lectures go too fast.", at=datetime(2027, 2, 1, tzinfo=UTC))
        site.post("I will slow down.", by=TEACHER, reply_to=first)
        site.respond({RATING: 1, COMMENT: "More examples, please."})

It starts with course COURSE, taught by TEACHER and TUTOR to STUDENTS, which has an empty forum,
FORUM, and an empty anonymous feedback, FEEDBACK. `denied` holds the capabilities that the account
lacks and `functions` those in its service. `fail`, `calls` and `requests` are the server's.
"""

import itertools
import time
from dataclasses import dataclass, field
from html import escape

from connectors.html import html_to_text
from tests.standins.moodle_functions import BOT, SITE, Functions
from tests.standins.moodle_server import MoodleServer, Refused

COURSE, FORUM, FEEDBACK = 2, 1, 1
TEACHER, TUTOR = 3, 4
STUDENTS = tuple(range(6, 14))
RATING, COMMENT = 0, 1
NAMES = {
    TEACHER: "Greta Vandersloot",
    TUTOR: "Osei Brankovic",
    6: "Ilse Tamura",
    7: "Joaquin Pell",
    8: "Nadira Kovalenko",
    9: "Tobiah Mensah",
    10: "Wren Castellano",
    11: "Yusra Lindgren",
    12: "Dario Achebe",
    13: "Maeve Zielinski",
    BOT: "Backrow Bot",
}
ITEMS = (
    ("multichoicerated", "How good is the course?", "r>>>>>5####A|4####B|3####C|2####D|1####E"),
    ("textarea", "What do you think of the course?", "30|5"),
)


@dataclass
class Course:
    shortname: str
    fullname: str
    roles: dict
    starts: int = 0
    ends: int = 0
    hidden: bool = False
    # How the account gets in: "enrolled", "category", "guest" or None.
    access: str | None = "enrolled"
    suspended: set = field(default_factory=set)
    # The ids of each user's groups.
    groups: dict = field(default_factory=dict)


@dataclass
class Activity:
    """`type` is a forum's. `items` and, at site level, `mapped` are a feedback's."""

    id: int
    module: str
    cmid: int
    course: int
    name: str = "Talk"
    type: str = "general"
    items: tuple = ()
    mapped: tuple = ()
    hidden: bool = False
    restricted: bool = False
    groups: str | None = None
    # The roles that each capability is prohibited to.
    prohibited: dict = field(default_factory=dict)


@dataclass
class ForumPost:
    id: int
    forum: int
    discussion: int
    parent: int | None
    author: int
    subject: str
    html: str
    created: int
    announced: int
    group: int = 0
    private: bool = False
    erased: bool = False
    pinned: bool = False
    expired: bool = False

    @property
    def key(self):
        return f"moodle/forum/{self.forum}/{self.discussion}/{self.id}"


@dataclass
class Attempt:
    id: int
    feedback: int
    values: dict
    author: int | None
    course: int
    announced: int
    group: int = 0


@dataclass
class Chat:
    id: int
    sender: int
    recipient: int
    body: str
    format: int
    read: bool = False


class FakeMoodle(MoodleServer):
    def __init__(self):
        super().__init__(now=int(time.time()))
        self.names = dict(NAMES)
        self.courses = {SITE: Course("site", "Invented College", {}, access="category")}
        self.forums, self.feedbacks, self.posts, self.attempts, self.chats = {}, {}, {}, {}, []
        self.denied = set()
        self.account_roles = {"editingteacher", "teacher"}
        # Of custom roles, and the capabilities that a role has been denied.
        self.archetypes, self.role_lacks = {}, {}
        self.sees_hidden = self.lists_hidden_users = False
        self.contacts_only, self.has_site_wide_messaging = set(), False
        self.functions = {name for name in vars(Functions) if name.startswith(("core_", "mod_"))}
        self._ids = itertools.count(101)
        self._threads = None
        self.add_course("STAT101", "Statistics & Chance")
        self.forums[FORUM] = Activity(FORUM, "forum", 51, COURSE)
        self.feedbacks[FEEDBACK] = Activity(
            FEEDBACK, "feedback", 52, COURSE, "Mid-term survey", items=ITEMS
        )

    def answer(self, function, params):
        if function not in self.functions:
            raise Refused("accessexception")
        return getattr(Functions(self), function)(**params)

    def add_course(self, shortname, fullname="A course", *, roles=None, **settings):
        if roles is None:
            roles = {TEACHER: "editingteacher", TUTOR: "teacher"}
            roles |= dict.fromkeys(STUDENTS, "student")
        id = max(self.courses) + 1
        self.courses[id] = Course(shortname, fullname, roles, **settings)
        return id

    def add_forum(self, course=COURSE, **settings):
        id = next(self._ids)
        self.forums[id] = Activity(id, "forum", next(self._ids), course, **settings)
        return id

    def add_feedback(self, name="Survey", items=ITEMS, course=COURSE, **settings):
        """Each item is (type, name, presentation). Course SITE makes it site-level."""
        id, cmid = next(self._ids), next(self._ids)
        self.feedbacks[id] = Activity(id, "feedback", cmid, course, name, items=items, **settings)
        return id

    def post(self, html, *, by=6, reply_to=None, forum=FORUM, subject="", at=None, **flags):
        """Returns the post. To edit it, which Moodle does not announce, set its `html`."""
        id = next(self._ids)
        if reply_to:
            thread = reply_to.forum, reply_to.discussion, reply_to.id
            subject = f"Re: {reply_to.subject}"
        else:
            thread = forum, next(self._ids), None
        created = int(at.timestamp() if at else time.time())
        self.posts[id] = ForumPost(id, *thread, by, subject, html, created, self.now, **flags)
        self._threads = None
        return self.posts[id]

    def respond(self, answers, *, by=None, feedback=FEEDBACK, course=0, group=0):
        """Answers are by item index: text, or an option's position from 1. No `by`: anonymous."""
        values = {
            index: escape(str(value)).replace("\n", "\r\n") if value is not None else None
            for index, value in answers.items()
        }
        earlier = (a.id for a in self.attempts.values() if (a.feedback, a.author) == (feedback, by))
        id = (by and next(earlier, None)) or next(self._ids)
        self.attempts[id] = Attempt(id, feedback, values, by, course, self.now, group)
        return self.attempts[id]

    def delete(self, record):
        """Deletes a response, or a post with its replies."""
        del (self.attempts if isinstance(record, Attempt) else self.posts)[record.id]
        self._threads = None
        for reply in [post for post in self.posts.values() if post.parent == record.id]:
            self.delete(reply)

    def reset(self, course=COURSE):
        """Does what "Select default" does: posts, responses and students go."""
        for post in list(self.posts.values()):
            if post.id in self.posts and self.forums[post.forum].course == course:
                self.delete(post)
        for attempt in list(self.attempts.values()):
            if self.feedbacks[attempt.feedback].course == course:
                self.delete(attempt)
        roles = self.courses[course].roles
        self.courses[course].roles = {id: role for id, role in roles.items() if role != "student"}

    def threads(self):
        if self._threads is None:
            self._threads = {}
            for post in self.posts.values():
                self._threads.setdefault(post.discussion, []).append(post)
        return self._threads

    def message_bot(self, text, *, by=TEACHER, format=0):
        self.chats.append(Chat(len(self.chats) + 1, by, BOT, text, format))
        return self.chats[-1].id

    def sent(self, to=TEACHER):
        """What the bot has sent this user, as they read it."""
        return [html_to_text(chat.body) for chat in self.chats if chat.recipient == to]
