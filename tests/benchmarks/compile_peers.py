"""`compile_peers.py textx|yaml FOLDER`: check a catalogue, and export it as JSON.

Both do what the CUE schema asks and give the JSON that CUE gives. Like CUE, they know only the
catalogue: Rulewright also compiles and exports the whole game that the catalogue requires.
"""

import json
import sys
from pathlib import Path
from typing import Any

from catalogue import QUALITIES, RANGES, SIZES

GRAMMAR = r"""
File: kinds*=Kind weapons*=Weapon;
Kind: 'quality' name=Words;
Weapon: 'weapon' id=ID name=STRING '{'
    'range:' range=Words
    'damage:' flat=INT '+' dice=INT 'CD'
    'burst:' burst=INT
    'size:' size=Words
    ('qualities:' qualities+=Quality[','])?
    ('text:' text=STRING)?
'}';
Quality: kind=[Kind:Words] rank=INT;
Words: /[A-Z][a-z]+( [A-Z][a-z]+)*/;
"""


def _record(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def with_textx(folder: Path) -> dict[str, Any]:
    from textx import metamodel_from_str

    language, weapons = metamodel_from_str(GRAMMAR), {}
    kinds = language.model_from_str("\n".join(f"quality {name}" for name in QUALITIES)).kinds
    named = {kind.name: kind for kind in kinds}
    # textX's own lookup walks the whole file for each reference, and is several times slower.
    language.register_scope_providers({"Quality.kind": lambda _, __, ref: named.get(ref.obj_name)})
    for path in sorted(folder.glob("*.rules")):
        for each in language.model_from_file(str(path)).weapons:
            known = each.range in RANGES and each.size in SIZES and each.id not in weapons
            bounded = min(each.flat, each.dice, each.burst) >= 0 and each.dice <= 100
            if not (known and bounded and all(quality.rank >= 1 for quality in each.qualities)):
                raise ValueError(each.id)
            weapons[each.id] = {
                "name": each.name,
                "range": each.range,
                "damage": {"flat": each.flat, "dice": each.dice},
                "burst": each.burst,
                "size": each.size,
                "qualities": [{"name": q.kind.name, "rank": q.rank} for q in each.qualities],
                "text": each.text,
            }
    return weapons


def with_yaml(folder: Path) -> dict[str, Any]:
    """The round-trip loader, since only it keeps the positions that messages need."""
    from jsonschema import Draft202012Validator
    from ruamel.yaml import YAML

    count = {"type": "integer", "minimum": 0}
    quality = _record(name={"enum": QUALITIES}, rank=count | {"minimum": 1})
    weapon = _record(
        name={"type": "string"},
        range={"enum": RANGES},
        damage=_record(flat=count, dice=count | {"maximum": 100}),
        burst=count,
        size={"enum": SIZES},
        qualities={"type": "array", "items": quality},
        text={"type": "string"},
    )
    validator = Draft202012Validator({"type": "object", "additionalProperties": weapon})
    weapons: dict[str, Any] = {}
    for path in sorted(folder.glob("*.yaml")):
        data = YAML().load(path)
        validator.validate(data)
        if twice := data.keys() & weapons.keys():
            raise ValueError(twice)
        weapons |= data
    return weapons


if __name__ == "__main__":
    read = {"textx": with_textx, "yaml": with_yaml}[sys.argv[1]]
    print(json.dumps({"weapons": read(Path(sys.argv[2]))}))
