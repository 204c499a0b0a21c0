"""`backrow init`"""

import sys
from typing import Any

import click
import tomli_w

from bot.admin.interview import Interview
from bot.commands.shared import say
from bot.config import CONFIG_FILE, SECRETS_FILE, home
from bot.secrets import save_secrets
from connectors.declared import EXAMPLE_PEOPLE, PLATFORMS
from domain.errors import BackrowError
from store.files import write_private

HEADER = f"# Every key is described in docs/config.md. Tokens go in {SECRETS_FILE}, not here.\n\n"
SETUPS = [platform.load_setup() for platform in PLATFORMS.values()]
SECRETS = [variable for setup in SETUPS for variable in setup.secrets]


@click.command(
    params=[option for setup in SETUPS for option in setup.options],
    epilog=f"With no terminal, the tokens come from {', '.join(SECRETS)}.",
)
@click.option("--timezone", metavar="ZONE", help="Such as Europe/London. [default: this machine's]")
@click.option("--course", "courses", multiple=True, help="A name or Moodle id. May be repeated.")
@click.option("--all-courses", is_flag=True, help="All in sight. [default, with no --course]")
@click.option("--admin", metavar="PERSON", help=f"Who hears of failures: {EXAMPLE_PEOPLE}.")
@click.option("--contact", metavar="PERSON", help="Who hears of a student at risk; not a teacher.")
@click.option("--retention-days", metavar="DAYS", help="How long to keep a comment.")
@click.option(
    "--llm-url", metavar="URL", help="An OpenAI-compatible endpoint to send sentences to."
)
@click.option("--llm-model", metavar="NAME", help="The large model to ask for there.")
@click.option("--no-input", is_flag=True, help="Ask nothing, as when there is no terminal.")
@click.option("--force", is_flag=True, help="Replace a config that exists.")
def init(no_input: bool, force: bool, **flags: Any) -> None:
    """Write config.toml, and put the tokens in secrets.env beside it.

    On a terminal it asks for what the flags leave out.
    """
    path, on_terminal = home() / CONFIG_FILE, not no_input and _on_terminal()
    if path.exists() and not force:
        if not on_terminal:
            raise BackrowError(f"{path} exists. Edit it, or add --force to replace it.")
        click.confirm(f"{path} exists. Replace it?", abort=True, err=True)
    if not (on_terminal or any(flags.values())):
        raise BackrowError("There is no terminal to ask on. Give flags: see `backrow init --help`.")
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    interview = Interview(flags, on_terminal=on_terminal)
    interview.run()
    if interview.tokens:
        save_secrets(interview.tokens)
        say(f"Saved {', '.join(interview.tokens)} in {home() / SECRETS_FILE}.")
    write_private(path, HEADER + tomli_w.dumps(interview.settings))
    say(f"Wrote {path}.")
    for setup in interview.setups.values():
        for line, where in setup.missing_tokens.items():
            say(f"Add {line}... to {home() / SECRETS_FILE}: the {where}.")
    say("Next, run `backrow doctor`, and then `backrow serve`.")


def _on_terminal() -> bool:
    return sys.stdin.isatty()
