"""The `backrow` command. Each subcommand is imported only when it runs, to start quickly."""

import gc
import os
import sys
from importlib import import_module
from typing import NamedTuple

import click


class Subcommand(NamedTuple):
    """Where a subcommand is found, and its line in the help."""

    # Under bot/commands. It holds a function of its own name.
    module: str
    summary: str


COMMANDS = {
    "demo": Subcommand("courses.demo", "Run the whole job on an invented course."),
    "import": Subcommand(
        "courses.import_file", "Read and analyse an exported survey, forum or Slack workspace."
    ),
    "imports": Subcommand("courses.imports", "List the files that were imported."),
    "undo": Subcommand("courses.undo", "Remove what one import added."),
    "ask": Subcommand("courses.ask", "Answer a question about a course."),
    "digest": Subcommand("courses.digest", "Print or send a course's latest digest."),
    "subjects": Subcommand("courses.subjects", "Name the subjects that digests follow."),
    "web": Subcommand("courses.web", "Open your courses as a page, on this computer."),
    "report": Subcommand("courses.report", "Write a course's HTML report."),
    "export": Subcommand("courses.export", "Write a course's comments and opinions as a table."),
    "moodle-setup": Subcommand("server.moodle_setup", "Write the script that prepares Moodle."),
    "init": Subcommand("server.init", "Write a config by asking."),
    "doctor": Subcommand("server.doctor", "Check every connection and permission."),
    "serve": Subcommand("server.serve", "Run the bot and its schedule."),
    "sync": Subcommand("server.sync", "Read Moodle and Slack once, and analyse what is new."),
    "status": Subcommand("server.status", "Show what is stored and what is failing."),
    "concerns": Subcommand("server.concerns", "Show the signs of risk that have reached nobody."),
    "erase": Subcommand("server.erase", "Remove an author or a course."),
    "backup": Subcommand("server.backup", "Copy the database, even while it is in use."),
    "analyze": Subcommand("models.analyze", "Analyse JSON Lines without storing them."),
    "explain": Subcommand("models.explain", "Show how one text is scored."),
    "train": Subcommand("models.train", "Train a model on your own labels."),
    "evaluate": Subcommand("models.evaluate", "Measure a model on labelled corpora."),
}


class Commands(click.Group):
    """Lists the subcommands without importing them, and words any failure safely."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module = COMMANDS[name].module
        function = module.rpartition(".")[2]
        command: click.Command = getattr(import_module(f"bot.commands.{module}"), function)
        return command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.summary) for name, command in COMMANDS.items()])

    def invoke(self, context: click.Context) -> object:
        # Backrow's matrices are small, and on a busy machine threads that wait for each other make
        # them several times slower. This must come before numpy is imported.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
