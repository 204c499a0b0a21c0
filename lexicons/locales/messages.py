"""Translates a message, and fills its `{placeholders}`. A whole number is written as one."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from lexicons.locales import formats
from lexicons.locales.speaking import ENGLISH, FOLDER, MESSAGES, spoken_language


def _(message: str, /, **values: object) -> str:
    """Words a message in the language that is being spoken."""
    return filled(translations().gettext(message), values)


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    """Words a message in the form that agrees with a number, which fills `{n}`."""
    return filled(translations().ngettext(one, several, n), {"n": n} | values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Words a message whose translation depends on where it stands."""
    return filled(translations().pgettext(context, message), values)


def npgettext(context: str, one: str, several: str, n: int, /, **values: object) -> str:
    """Words a message that depends both on a number and on where it stands."""
    return filled(translations().npgettext(context, one, several, n), {"n": n} | values)


def N_(message: str) -> str:
    """Marks a constant for translation. Pass it to `_` where it is used."""
    return message


def filled(message: str, values: dict[str, object]) -> str:
    """Puts values in the places of a translated message."""
    if not values:
        return message
    written = {
        name: formats.number(value) if isinstance(value, int) else value
        for name, value in values.items()
    }
    if spoken_language() != ENGLISH:
        for name, value in written.items():
            if str(value).endswith("."):  # the stop of "2. Nov." also ends its sentence
                message = type(message)(str(message).replace(f"{{{name}}}.", f"{{{name}}}"))
    return message.format(**written)


def translations() -> NullTranslations:
    """Gives the translations of the language that is being spoken."""
    return _translations(spoken_language())


@cache
def _translations(language: str) -> NullTranslations:
    """Compiles a language's messages in memory, so that there is nothing to build."""
    if language == ENGLISH:
        return NullTranslations()
    # English does without Babel, which is slow to import.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (FOLDER / language / MESSAGES).open("rb") as file:
        write_mo(compiled := BytesIO(), read_po(file), use_fuzzy=False)
    return GNUTranslations(BytesIO(compiled.getvalue()))
