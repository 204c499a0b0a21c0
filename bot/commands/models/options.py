"""The option that chooses models."""

import click

from bot.config import home, load_config


def _or_configured(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    return given or tuple(load_config(home()).models)


model_option = click.option(
    "--model",
    "models",
    multiple=True,
    metavar="DIR",
    callback=_or_configured,
    help="A trained model's folder, or `lexicon`, in front of the shipped model. May be repeated.",
)
