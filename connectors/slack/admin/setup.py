"""Slack's part in `backrow init`."""

import click

from connectors.platform.admin import Setup
from connectors.slack.admin.manifest import creation_link
from connectors.slack.declaration import APP_TOKEN, BOT_TOKEN
from domain.errors import BackrowError

# How each token starts, and where it is found.
TOKENS = {
    BOT_TOKEN: ("xoxb-", "Bot User OAuth Token, under Install App"),
    APP_TOKEN: ("xapp-", "App-level token with connections:write, under Basic Information"),
}


class SlackSetup(Setup):
    """Gives the link that creates the app, and asks for its tokens."""

    options = (
        click.Option(
            ["--slack"], is_flag=True, help="Use Slack, and print the link that creates its app."
        ),
        click.Option(
            ["--student-channel", "student_channels"],
            multiple=True,
            metavar="COURSE=ID",
            help="May be repeated.",
        ),
        click.Option(
            ["--staff-channel", "staff_channels"],
            multiple=True,
            metavar="COURSE=ID",
            help="A course's private channel.",
        ),
    )
    secrets = tuple(TOKENS)

    def after_courses(self) -> None:
        interviewer, flags = self.interviewer, self.interviewer.flags
        is_flagged = any(flags.get(option.name or "") for option in self.options)
        if not (is_flagged or interviewer.confirm("Use Slack?")):
            return
        interviewer.set("slack", {})
        interviewer.say("Create the Slack app at this link, and install it to your workspace:")
        click.echo(creation_link())
        for variable, (prefix, where) in TOKENS.items():
            interviewer.ask_token(where, variable, prefix)
            if variable not in interviewer.tokens:
                self.missing_tokens[f"{variable}={prefix}"] = where
        for pair in flags.get("student_channels", ()):
            self._add_student_channels(*_course_and_channel(pair))
        for pair in flags.get("staff_channels", ()):
            self._add_staff_channel(*_course_and_channel(pair))
        interviewer.say(
            "Once Backrow is serving, an admin who is in Slack links each course's channels there, "
            "with /backrow link COURSE."
        )

    def _add_student_channels(self, course: str, channels: str) -> None:
        earlier = self.interviewer.course_keys(course).get("student_channels", ())
        ids = [*earlier, *channels.replace(",", " ").split()]
        self.interviewer.add_course(course, student_channels=list(dict.fromkeys(ids)))

    def _add_staff_channel(self, course: str, channel: str) -> None:
        self.interviewer.add_course(course, staff_channel=channel)


def _course_and_channel(pair: str) -> tuple[str, str]:
    course, _, channel = pair.rpartition("=")
    if not course:
        raise BackrowError("Give a channel with its course, such as STAT101=C0123.")
    return course, channel
