"""`backrow init`"""

import shlex
import sys
from typing import Any

import click
import tomli_w

from bot.admin.interview import SLACK_TOKENS, Flags, Interview
from bot.commands.shared import say
from bot.config import CONFIG_FILE, SECRETS_FILE, home, saved_secrets
from domain.errors import BackrowError
from store.database import write_private

HEADER = f"# Every key is described in docs/config.md. Tokens go in {SECRETS_FILE}, not here.\n\n"
CHANNEL: dict[str, Any] = {"multiple": True, "metavar": "COURSE=ID"}


@click.command()
@click.option("--timezone", metavar="ZONE", help="Such as Europe/London. [default: this machine's]")
@click.option("--moodle-url", metavar="URL", help="Its token is read from BACKROW_MOODLE_TOKEN.")
@click.option("--allow-http", is_flag=True, help="Accept a Moodle address with no encryption.")
@click.option("--course", "courses", multiple=True, help="A name or Moodle id. May be repeated.")
@click.option("--all-courses", is_flag=True, help="All in Moodle. [default, with no --course]")
@click.option("--slack", is_flag=True, help="Use Slack, and print the link that creates its app.")
@click.option("--student-channel", "student_channels", **CHANNEL, help="May be repeated.")
@click.option("--staff-channel", "staff_channels", **CHANNEL, help="A course's private channel.")
@click.option("--admin", metavar="PERSON", help="Who hears of failures: slack:U0456 or moodle:2.")
@click.option("--contact", metavar="PERSON", help="Who hears of a student at risk; not a teacher.")
@click.option("--retention-days", metavar="DAYS", help="How long to keep a comment.")
@click.option("--no-input", is_flag=True, help="Ask nothing, as when there is no terminal.")
@click.option("--force", is_flag=True, help="Replace a config that exists.")
def init(no_input: bool, force: bool, **flags: Any) -> None:
    """Write config.toml, and put the tokens in secrets.env beside it.

    On a terminal it asks for what the flags leave out. Otherwise the tokens come from
    BACKROW_MOODLE_TOKEN, SLACK_BOT_TOKEN and SLACK_APP_TOKEN.
    """
    path, on_terminal = home() / CONFIG_FILE, not no_input and _on_terminal()
    if path.exists() and not force:
        if not on_terminal:
            raise BackrowError(f"{path} exists. Edit it, or add --force to replace it.")
        click.confirm(f"{path} exists. Replace it?", abort=True, err=True)
    if not (on_terminal or any(flags.values())):
        raise BackrowError("There is no terminal to ask on. Give flags: see `backrow init --help`.")
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    interview = Interview(Flags(**flags), on_terminal=on_terminal)
    interview.run()
    if interview.tokens:
        tokens = saved_secrets() | interview.tokens
        lines = (f"{variable}={shlex.quote(token)}\n" for variable, token in tokens.items())
        write_private(home() / SECRETS_FILE, "".join(lines))
        say(f"Saved {', '.join(interview.tokens)} in {home() / SECRETS_FILE}.")
    write_private(path, HEADER + tomli_w.dumps(interview.settings))
    say(f"Wrote {path}.")
    if "slack" in interview.settings:
        for variable, (prefix, where) in SLACK_TOKENS.items():
            if variable not in interview.tokens:
                say(f"Add {variable}={prefix}... to {home() / SECRETS_FILE}: the {where}.")
    say("Next, run `backrow doctor`, and then `backrow serve`.")


def _on_terminal() -> bool:
    return sys.stdin.isatty()
