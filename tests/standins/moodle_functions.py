"""The web service functions of the invented site, with Moodle's silences and oddities."""

import random
from html import escape

from tests.standins.moodle_lti import ACTIVITY, ACTIVITY_CMID
from tests.standins.moodle_server import Refused

SITE, BOT = 1, 99
ALL_GROUPS = "moodle/site:accessallgroups"
VIEW_FORUM = "mod/forum:viewdiscussion"
VIEW_ANSWERS = "mod/forum:viewqandawithoutposting"
VIEW_TIMED = "mod/forum:viewhiddentimedposts"
VIEW_REPORTS = "mod/feedback:viewreports"


class Functions:
    def __init__(self, site):
        self.site = site

    def core_webservice_get_site_info(self):
        return {
            "userid": BOT,
            "siteid": SITE,
            "release": "4.3 (stand-in)",
            "userissiteadmin": False,
            "userprivateaccesskey": "invented-secret",
            "functions": [{"name": name} for name in self.site.functions],
        }

    def core_enrol_get_users_courses(self, userid, returnusercount):
        return [
            self._course(id)
            for id, course in self.site.courses.items()
            if self._enters(id) and userid in self._roles(course).keys() - course.suspended
        ]

    def core_message_get_user_message_preferences(self, userid):
        return {"blocknoncontacts": 2 if self.site.has_site_wide_messaging else 0}

    def core_course_get_courses_by_field(self):
        visible = [id for id, course in self.site.courses.items() if not course.hidden]
        return {"courses": [self._course(id) for id in visible], "warnings": []}

    def core_enrol_get_enrolled_users(self, courseid, options):
        options = {option["name"]: option["value"] for option in options}
        if courseid not in self.site.courses:
            raise Refused("invalidrecord")
        self._require(self._enters(courseid), "errorcoursecontextnotvalid")
        course = self.site.courses[courseid]
        self._require(course.access != "guest" and self._may("moodle/course:viewparticipants"))
        self._require("groupid" not in options or self._may(ALL_GROUPS))
        self._require("onlyactive" not in options or self._may("moodle/course:enrolreview"))
        self._require("withcapability" not in options or self._may("moodle/role:review"))
        rows = sorted(self._roles(course).items(), reverse=options.get("sortdirection") == "DESC")
        if "onlyactive" in options:
            rows = [row for row in rows if row[0] not in course.suspended]
        if capability := options.get("withcapability"):
            rows = [row for row in rows if any(self._allows(role, capability) for role in row[1])]
        users = []
        for id, roles in rows[options.get("limitfrom", 0) :][: options.get("limitnumber")]:
            user = {"id": id, "fullname": self.site.names[id]}
            if self._may("moodle/user:viewdetails") or id == BOT or "editingteacher" in roles:
                user["roles"] = [{"shortname": role} for role in roles]
                user["groups"] = [{"id": group} for group in course.groups.get(id, ())]
            if "roles" in user or self.site.lists_hidden_users:
                users.append(user)
        return users

    def core_group_get_activity_groupmode(self, cmid):
        activities = *self.site.forums.values(), *self.site.feedbacks.values()
        [activity] = [each for each in activities if each.cmid == cmid]
        return {"groupmode": [None, "separate", "visible"].index(activity.groups)}

    def core_course_get_contents(self, courseid, options):
        modules = [
            {
                "id": each.cmid,
                "modname": each.module,
                "name": each.name,
                "visible": not each.hidden,
                "uservisible": self._sees(each),
            }
            | ({"availabilityinfo": "Not yet"} if each.restricted else {})
            for each in (*self.site.forums.values(), *self.site.feedbacks.values())
            if each.course == courseid and (self._sees(each) or each.restricted)
        ]
        if self.site.lti.course == courseid:
            tool = {"modname": "lti", "name": "Backrow", "visible": False, "uservisible": True}
            modules.append({"id": ACTIVITY_CMID, "instance": ACTIVITY, **tool})
        return [{"modules": modules}]

    def core_course_get_updates_since(self, courseid, since):
        self._require(self._enters(courseid), "requireloginerror")
        news = [(self.site.forums.get(p.forum), p) for p in self.site.posts.values()]
        news += [(self.site.feedbacks.get(a.feedback), a) for a in self.site.attempts.values()]
        names = {"forum": "discussions", "feedback": "userattemptsfinished"}
        modules = {}
        for activity, record in news:
            if self._sees(activity) and activity.course == courseid and record.announced > since:
                update = {"name": names[activity.module], "itemids": []}
                modules.setdefault(activity.cmid, update)["itemids"].append(record.id)
        instances = [{"id": id, "updates": [update]} for id, update in modules.items()]
        return {"instances": instances, "warnings": []}

    def mod_forum_get_forums_by_courses(self, courseids):
        return [
            {
                "id": id,
                "course": forum.course,
                "cmid": forum.cmid,
                "type": forum.type,
                "name": forum.name,
            }
            for id, forum in self.site.forums.items()
            if forum.course in courseids and self._sees(forum) and self._may(VIEW_FORUM, forum)
        ]

    def mod_forum_get_forum_access_information(self, forumid):
        return {
            "canviewqandawithoutposting": self._may(VIEW_ANSWERS),
            "canviewhiddentimedposts": self._may(VIEW_TIMED),
        }

    def mod_forum_get_forum_discussions(self, forumid, page=0, perpage=None):
        self._require(forumid in self.site.forums, f"Unable to find forum with id {forumid}")
        self._require(self._sees(self.site.forums[forumid]), "requireloginerror")
        self._require(
            self._may(VIEW_FORUM, self.site.forums[forumid]), "noviewdiscussionspermission"
        )
        summaries = [
            {
                "id": first.id,
                "discussion": id,
                "pinned": first.pinned,
                "groupid": first.group or -1,
                "timemodified": max(post.created for post in (first, *replies)),
                "numreplies": len(replies),
            }
            for id, posts in self.site.threads().items()
            for first, *replies in [self._readable(posts)]
            if first.forum == forumid and self._shows(first)
        ]
        summaries.sort(key=lambda each: (each["pinned"], each["timemodified"]), reverse=True)
        return {"discussions": summaries[:perpage], "warnings": []}

    def mod_forum_get_discussion_posts(self, discussionid, sortby, sortdirection):
        posts = self._readable(self.site.threads().get(discussionid, ()))
        if not posts:
            raise Refused
        forum = self.site.forums[posts[0].forum]
        self._require(self._sees(forum), "requireloginerror")
        if not self._shows(posts[0]):
            posts = []
        elif forum.type == "qanda" and not self._may(VIEW_ANSWERS):
            posts = posts[:1]
        return {"posts": [self._post(post) for post in posts], "forumid": forum.id}

    def mod_feedback_get_feedbacks_by_courses(self, courseids):
        feedbacks = [
            {"id": id, "course": each.course, "name": escape(each.name), "coursemodule": each.cmid}
            for id, each in self.site.feedbacks.items()
            if each.course in courseids and self._sees(each)
        ]
        warnings = [{"itemid": id} for id in courseids if not self._enters(id)]
        return {"feedbacks": feedbacks, "warnings": warnings}

    def mod_feedback_get_items(self, feedbackid, courseid=0):
        feedback = self._feedback(feedbackid, courseid)
        if not self._may(VIEW_REPORTS):
            return {"items": [], "warnings": [{"warningcode": "nopermission"}]}
        items = [
            {"id": 500 + index, "typ": kind, "name": escape(name), "presentation": presentation}
            for index, (kind, name, presentation) in enumerate(feedback.items)
        ]
        return {"items": items, "warnings": []}

    def mod_feedback_get_responses_analysis(self, feedbackid, courseid=0, page=0, perpage=None):
        feedback = self._feedback(feedbackid, courseid)
        self._require(self._may(VIEW_REPORTS, feedback))
        self._require(feedback.groups != "separate" or self._may(ALL_GROUPS), "notingroup")
        one_group = feedback.groups == "visible" and not self._may(ALL_GROUPS)
        named, anonymous = [], []
        for attempt in self.site.attempts.values():
            elsewhere = courseid and attempt.course != courseid
            if attempt.feedback != feedbackid or elsewhere or (one_group and attempt.group != 1):
                continue
            answers = [
                {
                    "id": 500 + index,
                    "name": f"{name[:9]}...",
                    "rawval": attempt.values.get(index, ""),
                }
                for index, (kind, name, _) in enumerate(feedback.items)
                if kind not in ("label", "pagebreak")
            ]
            row = {"id": attempt.id, "courseid": attempt.course, "responses": answers}
            if attempt.author:
                who = {"userid": attempt.author, "fullname": self.site.names[attempt.author]}
                named.append(row | who | {"timemodified": attempt.announced})
            else:
                anonymous.append(row)
        random.Random(len(anonymous)).shuffle(anonymous)
        return {
            "attempts": named[:perpage],
            "totalattempts": len(named),
            "anonattempts": [row | {"number": n} for n, row in enumerate(anonymous[:perpage], 1)],
            "totalanonattempts": len(anonymous),
        }

    def core_message_send_instant_messages(self, messages):
        self._require(len(messages) == 1, "formatnotsupported")
        to, text = messages[0]["touserid"], messages[0]["text"]
        if len(text.encode()) > 4096 or not self._reaches(to):
            return [{"msgid": -1, "errormessage": f"No message for {self.site.names.get(to)}."}]
        id = self.site.message_bot(text, by=BOT, format=messages[0]["textformat"])
        self.site.chats[-1].recipient = to
        return [{"msgid": id}]

    def core_message_get_messages(self, useridto, useridfrom, type, read, newestfirst, limitnum=0):
        self._require(useridto in self.site.names, "invaliduser")
        chats = [
            chat
            for chat in self.site.chats[:: -1 if newestfirst else 1]
            if chat.recipient == useridto and useridfrom in (0, chat.sender)
        ]
        messages = [
            {
                "id": chat.id,
                "useridfrom": chat.sender,
                "smallmessage": chat.body,
                "fullmessage": chat.body,
                "fullmessageformat": chat.format,
            }
            for chat in chats[: limitnum or None]
            if read in (2, chat.read)
        ]
        return {"messages": messages, "warnings": []}

    def core_message_mark_message_read(self, messageid):
        self._require(not self.site.chats[messageid - 1].read, "invalidrecordunknown")
        self.site.chats[messageid - 1].read = True
        return {"messageid": messageid, "warnings": []}

    def core_message_get_member_info(self, referenceuserid, userids, includeprivacyinfo=False):
        names = self.site.names
        return [
            {"id": id, "fullname": names.get(id, ""), "canmessage": self._reaches(id)}
            for id in userids
        ]

    def _may(self, capability, activity=None):
        """Tells whether the account has a capability. A role of its own may be prohibited it."""
        prohibited = activity.prohibited.get(capability, ()) if activity else ()
        return capability not in self.site.denied and not self.site.account_roles & set(prohibited)

    def _allows(self, role, capability):
        archetype = self.site.archetypes.get(role, role)
        if capability in self.site.role_lacks.get(role, ()):
            return False
        if capability == ALL_GROUPS:
            return archetype in ("editingteacher", "manager")
        return capability == VIEW_FORUM or archetype in ("editingteacher", "teacher", "manager")

    def _require(self, condition, code="nopermissions"):
        if not condition:
            raise Refused(code)

    def _enters(self, course_id):
        course = self.site.courses.get(course_id)
        return bool(course and course.access and (self.site.sees_hidden or not course.hidden))

    def _sees(self, activity):
        if not activity or not self._enters(activity.course):
            return False
        if activity.hidden and not self.site.sees_hidden:
            return False
        if activity.restricted and not self._may("moodle/course:ignoreavailabilityrestrictions"):
            return False
        return activity.module == "forum" or self._may("mod/feedback:view")

    def _shows(self, first):
        in_time = not first.expired or self._may(VIEW_TIMED)
        return in_time and (not first.group or self._may(ALL_GROUPS))

    def _reaches(self, user):
        return user in self.site.names and user not in self.site.contacts_only

    def _roles(self, course):
        own = {BOT: self.site.account_roles} if course.access == "enrolled" else {}
        return {id: {role} for id, role in course.roles.items()} | own

    def _course(self, id):
        course = self.site.courses[id]
        public = {
            "id": id,
            "visible": int(not course.hidden),
            "shortname": escape(course.shortname),
            "fullname": escape(course.fullname),
            "enrollmentmethods": ["guest"] if course.access == "guest" else ["manual"],
        }
        dates = {"startdate": course.starts, "enddate": course.ends}
        return public | (dates if self._enters(id) else {})

    def _feedback(self, id, course_id):
        self._require(id in self.site.feedbacks, "invalidrecord")
        feedback = self.site.feedbacks[id]
        self._require(self._sees(feedback), "requireloginerror")
        unmapped = feedback.mapped and course_id and course_id not in feedback.mapped
        self._require(not unmapped, "cannotaccess")
        return feedback

    def _readable(self, posts):
        return [p for p in posts if not p.private or self._may("mod/forum:readprivatereplies")]

    def _post(self, post):
        name = self.site.names[post.author]
        link = f"{self.site.url}/mod/forum/discuss.php?d={post.discussion}#p{post.id}"
        return {
            "id": post.id,
            "subject": escape(post.subject),
            "message": "Nothing is left of this post." if post.erased else post.html,
            "author": {"id": post.author, "fullname": name, "isdeleted": post.erased},
            "hasparent": post.parent is not None,
            "timecreated": None if post.erased else post.created,
            "isdeleted": post.erased,
            "isprivatereply": post.private,
            "capabilities": {"view": True},
            "urls": {"view": link},
        }
