"""Alphabetical order, where a language has letters of its own."""

import re
from functools import cache

from ....model.language import ENGLISH, Language
from ....runtime.spelling import alphabetical

_NUMBER = re.compile("[0-9]+")
_NORDIC, _SWEDISH = "zæøå", "zåäö"
_OWN_LETTERS = {
    "cs": "cč rř sš zž",
    "da": _NORDIC,
    "es": "nñ",
    "fi": _SWEDISH,
    "gl": "nñ",
    "hu": "oö uü",
    "nb": _NORDIC,
    "nn": _NORDIC,
    "no": _NORDIC,
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "ru": "ий",
    "sv": _SWEDISH,
    "tr": "cç gğ oö sş uü",
}
"""Each group is a letter, and then those that follow it. Other accents are ignored."""


def natural(name: str, language: Language = ENGLISH) -> str:
    """A key that files Équipe under E, Model 9 before Model 10, and in Spanish Ñu after Nube."""
    if not name.isascii():
        name = name.lower().translate(_own_letters(language.code))
    return _NUMBER.sub(lambda digits: digits[0].zfill(9), alphabetical(name)[0])


def initial(name: str, language: Language) -> str:
    """The letter that an index lists it under."""
    first = name[:1].lower()
    if len(first) != 1 or ord(first) not in _own_letters(language.code):
        first = natural(name)[:1]
    return first.upper() if first.isalpha() else "#"


@cache
def _own_letters(code: str) -> dict[int, str]:
    groups = _OWN_LETTERS.get(code.partition("-")[0], "").split()
    return {
        ord(letter): group[0] + chr(0xF000 + place)
        for group in groups
        for place, letter in enumerate(group[1:])
    }
