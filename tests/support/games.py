"""Small games with no system, for tests of declared events and procedures."""

from fractions import Fraction
from itertools import product

from support import compile_ok, compile_pack, odds

FILES = {
    "pack.yaml": 'format: 1\nname: homebrew\nversion: "1.0.0"\n',
    "schemas/charm.schema.yaml": "type: object\nproperties: {power: {type: integer, default: 1}}",
}


def game(rules):
    return compile_ok(FILES | {"main.rules": rules})


def faulty_game(rules):
    return compile_pack(FILES | {"main.rules": rules})


def procedure(play, slots="output n: int", name="p"):
    return f"define procedure {name} {{\n{slots}\nplay {{\n{play}\n}}\n}}\n"


def chances(project, name="p", output="n", **given):
    return dict(odds(project, name, given)[output])


def by_brute_force(value, *sides):
    """The odds of `value(face, …)` over every throw of dice with these numbers of sides."""
    throws = list(product(*(range(1, each + 1) for each in sides)))
    found = {}
    for faces in throws:
        found[value(*faces)] = found.get(value(*faces), 0) + Fraction(1, len(throws))
    return found
