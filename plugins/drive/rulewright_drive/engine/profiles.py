"""A character's characteristics as one hexadecimal word: `76A5877`."""

import re
from collections.abc import Iterable

from rulewright.runtime import InputError, Rulebook

from .entries import Characteristic, characteristics

_VALUE = re.compile(r"([0-9A-Fa-f])|\(([0-9A-Fa-f]{1,8})\)")


def spell_profile(values: Iterable[int]) -> str:
    return "".join(f"{value:X}" if value < 16 else f"({value:X})" for value in values)


def read_digits(profile: str, count: int) -> list[int]:
    """The `count` values of a profile. Spaces and letter case are ignored."""
    text = "".join(profile.split())
    stray = _VALUE.sub("", text)
    if stray:
        raise InputError(
            f"the profile `{profile}` is not hexadecimal: `{stray[0]}` is out of place",
            "write each value as 0 to 9 or A to F, and one above 15 in brackets, as in `(12)`",
        )
    values = [int(digit or digits, 16) for digit, digits in _VALUE.findall(text)]
    if len(values) != count:
        raise InputError(
            f"the profile `{profile}` should have {count} values, and has {len(values)}",
            "give one digit for each characteristic, with A for 10, B for 11 and C for 12",
        )
    return values


def read_profile(profile: str, rules: Rulebook) -> dict[Characteristic, int]:
    order = characteristics(rules)
    return dict(zip(order, read_digits(profile, len(order)), strict=True))
