"""Slack's names for emoji, as the characters that they stand for."""

import re
import unicodedata

import emoji

CODE = r":[a-z0-9_+-]+:(?::skin-tone-[2-6](?:-[2-6])?:)?"
# Those that carry a feeling, and follow from no rule.
_OWN_NAMES = {
    "simple_smile": "slightly_smiling_face",
    "smiling_face_with_3_hearts": "smiling_face_with_hearts",
    "the_horns": "sign_of_the_horns",
}
_GENDERS = {"male": "man", "female": "woman"}
_FLAG_A, _SKIN_TONE_2, _AS_PICTURE = 0x1F1E6, 0x1F3FB, "\ufe0f"


def to_emoji(code: str) -> str:
    """Turns `:+1::skin-tone-3:` into its characters. A workspace's own emoji stays as typed."""
    name, _, tone = code.strip(":").partition("::skin-tone-")
    shown = _find(name.replace("-", "_"))
    if not emoji.is_emoji(shown):
        return code
    if not tone:
        return shown
    # The tone follows the person, who is the first of an emoji's characters.
    toned = shown[0] + _skin_tone(tone[0]) + shown[1:].removeprefix(_AS_PICTURE)
    return toned if emoji.is_emoji(toned) else shown


def _find(name: str) -> str:
    if country := re.fullmatch(r"flag_([a-z]{2})", name):
        return "".join(chr(_FLAG_A + ord(letter) - ord("a")) for letter in country[1])
    if tone := re.fullmatch(r"skin_tone_([2-6])", name):
        return _skin_tone(tone[1])
    first, *rest = name.split("_")
    spellings = (_OWN_NAMES.get(name, name), "_".join([_GENDERS.get(first, first), *rest]))
    for spelling in spellings:
        if emoji.is_emoji(found := emoji.emojize(f":{spelling}:", language="alias")):
            return found
    try:
        return unicodedata.lookup(name.replace("_", " "))
    except KeyError:
        return ""


def _skin_tone(number: str) -> str:
    return chr(_SKIN_TONE_2 + int(number) - 2)
