"""A game system small enough to compile in a few milliseconds, for tests of files and plugins."""

PLUGIN_HEAD = "from rulewright.plugin import *\nRULEWRIGHT_API = 1\n"

TOY_SYSTEM = f"""{PLUGIN_HEAD}
from rulewright.runtime import Input, Output, Procedure, standard_die, types

def play(table, rules, given):
    if given["target"] == 13:
        raise ZeroDivisionError("unlucky")
    table.report("hit", table.roll(standard_die(6), 1, "test").total >= given["target"])

PROCEDURES = {{
    "throw": Procedure(
        "throw",
        "Roll a die.",
        (Input("target", types.INT, "The least that hits."),),
        (Output("hit", types.BOOL, "Whether it hit."),),
        play,
    )
}}

@hook
def rulewright_systems():
    return [System("toy", "Toy", [], __name__, PROCEDURES)]
"""

GADGET_SCHEMA = """\
type: object
properties:
  cost: {type: integer, default: 1}
  needs: {$ref: "rulewright:reference", x-kind: gadget}
"""


def toy_pack(name: str = "homebrew", more: str = "") -> dict[str, str]:
    """The files of a root pack that declares the kind `gadget`."""
    return {
        "pack.yaml": f'format: 1\nname: {name}\nversion: "1.0.0"\nsystem: toy\n{more}',
        "schemas/gadget.schema.yaml": GADGET_SCHEMA,
    }
