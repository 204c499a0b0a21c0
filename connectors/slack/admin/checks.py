"""What `backrow doctor` checks in Slack."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from connectors.slack.admin.manifest import SCOPES
from connectors.slack.client import LET_POST, SlackError, explained, scope_advice
from connectors.slack.declaration import SlackKeys, student_channels
from connectors.slack.members import SHARED, private, shared
from connectors.slack.messages import Json
from connectors.slack.workspace import Slack
from domain.check import Check
from domain.errors import BackrowError
from domain.person import Person

_NEW_APP_TOKEN = (
    "Under Basic Information > App-Level Tokens, make a token with the scope connections:write "
    "and set SLACK_APP_TOKEN to it (it starts with xapp-). Socket Mode must be on."
)


async def check(
    slack: Slack, app_token: str | None, courses: Mapping[str, SlackKeys]
) -> list[Check]:
    """Checks the tokens, each scope and each course's channels."""
    try:
        await check_app_token(slack, app_token)
        app = Check("Slack app token")
    except BackrowError as error:
        app = Check("Slack app token", str(error))
    try:
        granted = await _granted_scopes(slack)
    except SlackError as error:
        return [Check("Slack bot token", str(error)), app]

    checks = [Check("Slack bot token"), app]
    for scope, use in SCOPES.items():
        problem = f"Without it Backrow cannot {use}. {scope_advice(scope)}"
        checks.append(Check(f"Slack scope {scope}", None if scope in granted else problem))
    read = student_channels(courses)
    for name, course in courses.items():
        if staff := course.staff_channel:
            problem_found = await staff_problem(slack, staff, read)
            checks.append(Check(f"{name}: staff channel {staff}", problem_found))
        for channel in course.student_channels:
            problem_found = await student_problem(slack, channel, course)
            checks.append(Check(f"{name}: student channel {channel}", problem_found))
    return checks


async def check_app_token(slack: Slack, app_token: str | None) -> None:
    """Refuses a token that cannot open a socket, which Bolt would try again for ever."""
    if not app_token:
        raise BackrowError(f"SLACK_APP_TOKEN is not set. {_NEW_APP_TOKEN}")
    doing = "connect to Slack with the app token"
    try:
        with explained(doing):
            await slack.client.apps_connections_open(app_token=app_token)
    except SlackError as error:
        if error.may_pass:
            raise
        raise SlackError(doing, error.code, _NEW_APP_TOKEN) from None


async def is_reachable(slack: Slack, person: Person) -> bool:
    """Tells whether this is a person with an active account."""
    user = await slack.directory.user(person)
    return user is not None and not (user.get("deleted") or user.get("is_bot"))


async def _granted_scopes(slack: Slack) -> set[str]:
    with explained("sign in to Slack"):
        answer = await slack.client.auth_test()
    if not answer.get("bot_id"):
        advice = "Set SLACK_BOT_TOKEN to the Bot User OAuth Token, which starts with xoxb-."
        raise SlackError("sign in to Slack as a bot", "not_a_bot_token", advice)
    return {scope.strip() for scope in answer.headers.get("x-oauth-scopes", "").split(",")}


async def staff_problem(slack: Slack, channel: str, read: Collection[str]) -> str | None:
    """Says why a channel is unfit for findings, if it is."""
    if channel in read:
        return "It is also a student channel. Choose a channel for staff alone."
    try:
        info = await _readable(slack, channel)
    except SlackError as error:
        return str(error)
    if not info.get("is_private"):
        return "It is public, so students could read findings. Make it private in its settings."
    if not private(info):
        return "It is shared with another organisation. Choose one that is not."
    if info.get("is_archived"):
        return "It is archived. Unarchive it, or choose another."
    return None if await _may_post(slack, info) else f"No digest can be posted. {LET_POST}"


async def student_problem(slack: Slack, channel: str, course: SlackKeys) -> str | None:
    """Says why a channel cannot be read, if it cannot."""
    try:
        info = await _readable(slack, channel)
    except SlackError as error:
        return str(error)
    if shared(info):
        return f"It is not read. {SHARED}"
    if course.ends and course.ends < datetime.now(UTC).date():
        return None
    no_notice = "No notice or pulse can be posted, and it is not read without a notice."
    if info.get("is_archived"):
        return f"It is archived. {no_notice} Unarchive it, or take it out of student_channels."
    return None if await _may_post(slack, info) else f"{no_notice} {LET_POST}"


async def _may_post(slack: Slack, info: Json) -> bool:
    """Tells whether the bot may post in the channel, as far as Slack shows its permissions."""
    allowed = info.get("properties", {}).get("posting_restricted_to") or {}
    if info.get("is_read_only"):
        return False
    if not allowed or set(allowed.get("type", ())) - {"admin", "owner"}:
        return True
    return (await slack.directory.identity())["user_id"] in allowed.get("user", ())


async def _readable(slack: Slack, channel: str) -> Json:
    """The channel's details, once its history and its latest thread have been read."""
    with explained(f"read Slack channel {channel}"):
        page = await slack.client.conversations_history(channel=channel, limit=15)
        if threads := [message for message in page["messages"] if message.get("reply_count")]:
            await slack.client.conversations_replies(channel=channel, ts=threads[0]["ts"], limit=1)
        return (await slack.client.conversations_info(channel=channel))["channel"]
