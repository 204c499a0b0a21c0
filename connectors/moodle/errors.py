"""What each of Moodle's failures means, and the setting that cures it."""

from connectors.retrying import PassingError
from domain.errors import BackrowError

SERVICES = "Site administration > Server > Web services"
ROLES = "Site administration > Users > Permissions > Define roles"
ACCOUNT = "Site administration > Users > Browse list of users"
NEW_TOKEN = (
    f'Create one under {SERVICES} > Manage tokens, with a later "Valid until" than the default '
    "30 days, and put it in BACKROW_MOODLE_TOKEN."
)
WEB_SERVICES_OFF = (
    'Tick "Enable web services" under Site administration > General > Advanced features, and '
    f"enable REST under {SERVICES} > Manage protocols."
)
NO_COURSE_ACCESS = (
    "The course is hidden, does not exist, or is closed to Backrow's account. Check "
    "`moodle_course`; enrol the account, or give it its role on the category with "
    "moodle/course:view; for a hidden course, allow moodle/course:viewhiddencourses."
)
CAPABILITY_OF_FUNCTION = {
    "core_enrol_get_enrolled_users": "moodle/course:viewparticipants",
    "core_message_send_instant_messages": "moodle/site:sendmessage",
    "mod_feedback_get_items": "mod/feedback:viewreports",
    "mod_feedback_get_responses_analysis": "mod/feedback:viewreports",
}
# What asking for an activity gives when it was deleted, and when it is only out of sight.
GONE = ("invalidrecord", "activityisscheduledfordeletion")
HIDDEN = ("requireloginerror", "invalidmoduleid")
# What a Feedback's responses give where a role, a group or a mapping to courses bars them.
NOT_PERMITTED = ("nopermissions", "notingroup", "cannotaccess", *HIDDEN)
# A deleted discussion makes PHP itself fail, which leaves no code.
DISCUSSION_GONE = ("", *GONE)
ACCOUNT_BLOCKED = ("sitepolicynotagreed", "forcepasswordchangenotice", "usernotfullysetup")


def allow(capability: str) -> str:
    """Words the advice to allow a capability."""
    return f"Allow {capability} for Backrow's role, under {ROLES}."


ADVICE = {
    "invalidtoken": f"The token is wrong or has expired. {NEW_TOKEN}",
    "accessexception": (
        f"Moodle gives this one answer for six causes. Under {SERVICES} > External services, check "
        'that the service is "Enabled", that its "Functions" include this one, and that the '
        'account is among its "Authorised users". Under Manage tokens, check that the token has '
        'not expired and that its "IP restriction" admits this server. Check that the account '
        "has a System role with webservice/rest:use."
    ),
    "notingroup": f"The activity has separate groups. {allow('moodle/site:accessallgroups')}",
    "noviewdiscussionspermission": allow("mod/forum:viewdiscussion"),
    "requireloginerror": (
        "The activity or its course is hidden or restricted. Show it, or allow Backrow's role "
        "moodle/course:viewhiddenactivities, moodle/course:ignoreavailabilityrestrictions or "
        "moodle/course:viewhiddencourses."
    ),
    "errorcoursecontextnotvalid": NO_COURSE_ACCESS,
    "cannotaccess": 'Add the course under the feedback\'s "Map feedback to courses".',
    "sitepolicynotagreed": "Log in once as Backrow's account and accept the site policy.",
    "forcepasswordchangenotice": f'Untick the account\'s "Force password change" under {ACCOUNT}.',
    "usernotfullysetup": f"Fill in the account's required profile fields under {ACCOUNT}.",
    "wsaccessusersuspended": f'Untick the account\'s "Suspended account" under {ACCOUNT}.',
    "wsaccessusernologin": (
        f'Change the account\'s authentication method from "No login" to "Manual accounts" under '
        f"{ACCOUNT}."
    ),
    "sitemaintenance": (
        "The site is in maintenance mode. Wait, or end it under Site administration > Server > "
        "Maintenance mode."
    ),
    "disabled": (
        'Tick "Enable site messaging system" under Site administration > General > Advanced '
        "features."
    ),
    "invalidparameter": "The call's parameters do not suit this Moodle. Use 4.1 or later.",
    **dict.fromkeys(
        DISCUSSION_GONE, "What was asked for does not exist or was deleted. Check `moodle_course`."
    ),
}


class MoodleError(BackrowError):
    """Moodle could not be read or written to."""


class Unavailable(MoodleError, PassingError):
    """Moodle is busy, failing or out of reach."""


class Refusal(MoodleError):
    """An error that Moodle sent. Its own message can name people, so is left out."""

    def __init__(self, function: str, code: str) -> None:
        self.code = "invalidrecord" if code.startswith("Unable to find forum") else code
        advice = ADVICE.get(self.code, "The web server's error log on the Moodle host says why.")
        if code == "nopermissions":
            advice = allow(CAPABILITY_OF_FUNCTION.get(function, "the function's capabilities"))
        super().__init__(f"Moodle refused {function} ({self.code or 'no error code'}). {advice}")

    @property
    def is_about_one_activity(self) -> bool:
        """Tells whether the activity is gone or closed, with nothing wrong with the account."""
        return self.code in (*GONE, *NOT_PERMITTED, "noviewdiscussionspermission")
