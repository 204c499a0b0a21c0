"""The `backrow` command. Each subcommand is imported only when it runs, to start quickly."""

import gc
import sys
from importlib import import_module

import click

# Each is the function of its name in the module of its name, under bot/commands.
COMMANDS = {
    "demo": "Run the whole job on an invented course.",
    "import": "Read and analyse an exported survey, forum or Slack workspace.",
    "ask": "Answer a question about a course.",
    "digest": "Print or send a course's latest digest.",
    "report": "Write a course's HTML report.",
    "export": "Write a course's comments and opinions as a table.",
    "init": "Write a config by asking.",
    "doctor": "Check every connection and permission.",
    "serve": "Run the bot and its schedule.",
    "sync": "Read Moodle and Slack once, and analyse what is new.",
    "status": "Show what is stored and what is failing.",
    "erase": "Remove an author or a course.",
    "backup": "Copy the database, even while it is in use.",
    "analyze": "Analyse JSON Lines without storing them.",
    "explain": "Show how one text is scored.",
    "train": "Train a model on your own labels.",
    "evaluate": "Measure a model on labelled corpora.",
}


class Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        name = "import_file" if name == "import" else name
        command: click.Command = getattr(import_module(f"bot.commands.{name}"), name)
        return command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, context: click.Context) -> object:
        from bot.failures import describe, log_to_standard_error

        # An answer makes some 50,000 rows, which the default would search for cycles many times.
        gc.set_threshold(100_000)
        log_to_standard_error(timed="serve" in sys.argv[1:2])
        try:
            return super().invoke(context)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            raise click.ClickException(describe(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="backrow")
def main() -> None:
    """Reads what students write, and tells their teachers what is wrong and why.

    BACKROW_HOME names the folder that holds config.toml and backrow.db.
    """
