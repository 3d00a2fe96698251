"""One invented catalogue of weapons, written as a pack and for each peer."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PER_FILE = 100
RANGES = ("Close", "Medium", "Long")
SIZES = ("One Handed", "Two Handed", "Unbalanced", "Unwieldy", "Mounted")
QUALITIES = (
    "Armour Piercing", "Backlash", "Expert", "Hidden", "Incendiary", "Parry", "Spread", "Subtle",
    "Toxic", "Unforgiving", "Vicious",
)  # fmt: skip
_PATTER = (
    "sold on every frontier dock this plain sturdy arm asks little care and seldom jams in dust"
)


class Weapon(NamedTuple):
    id: str
    name: str
    range: str
    flat: int
    dice: int
    burst: int
    size: str
    qualities: list[tuple[str, int]]
    text: str


def weapons(count: int) -> list[Weapon]:
    chance, words = random.Random(20), _PATTER.split()
    return [
        Weapon(
            f"pattern_{number}",
            f"Pattern {number}",
            chance.choice(RANGES),
            chance.randint(1, 2),
            chance.randint(3, 8),
            chance.randint(1, 3),
            chance.choice(SIZES),
            [(name, chance.randint(1, 3)) for name in chance.sample(QUALITIES, 2)],
            f"The **Pattern {number}** is {' '.join(chance.choices(words, k=30))}.",
        )
        for number in range(count)
    ]


def as_rules(weapon: Weapon) -> str:
    return f"""weapon {weapon.id} "{weapon.name}" {{
  range: {weapon.range}
  damage: {weapon.flat}+{weapon.dice}CD
  burst: {weapon.burst}
  size: {weapon.size}
  qualities: {", ".join(f"{name} {rank}" for name, rank in weapon.qualities)}
  text: "{weapon.text}"
}}

"""


def _fields(weapon: Weapon) -> list[str]:
    """Lines that CUE and YAML both read."""
    qualities = ", ".join(f'{{name: "{name}", rank: {rank}}}' for name, rank in weapon.qualities)
    return [
        f'name: "{weapon.name}"',
        f'range: "{weapon.range}"',
        f"damage: {{flat: {weapon.flat}, dice: {weapon.dice}}}",
        f"burst: {weapon.burst}",
        f'size: "{weapon.size}"',
        f"qualities: [{qualities}]",
        f'text: "{weapon.text}"',
    ]


def as_cue(weapon: Weapon) -> str:
    return "\n  ".join([f"weapons: {weapon.id}: {{", *_fields(weapon)]) + "\n}\n"


def as_yaml(weapon: Weapon) -> str:
    return "\n  ".join([f"{weapon.id}:", *_fields(weapon)]) + "\n"


def _cue_schema(*, tuned: bool) -> str:
    """The tuned schema matches a quality's name with one pattern, not with a disjunction."""
    ranges, sizes, names = (" | ".join(map(json.dumps, x)) for x in (RANGES, SIZES, QUALITIES))
    quality = f'=~"^({"|".join(QUALITIES)})$"' if tuned else names
    return f"""package catalogue
#Quality: {{name: {quality}, rank: int & >=1}}
#Weapon: {{
  name!: string
  range!: {ranges}
  damage!: {{flat!: int & >=0, dice!: int & >=0 & <=100}}
  burst!: int & >=0
  size!: {sizes}
  qualities?: [...#Quality]
  text?: string
}}
weapons: [string]: #Weapon
"""


def write_catalogue(folder: Path, count: int) -> None:
    """Fill the folders `pack`, `cue`, `cue-tuned` and `yaml`."""
    every = weapons(count)

    def write(name: str, suffix: str, spell: Callable[[Weapon], str], heading: str = "") -> Path:
        (folder / name).mkdir(parents=True)
        for start in range(0, count, PER_FILE):
            text = heading + "".join(map(spell, every[start : start + PER_FILE]))
            (folder / name / f"weapons_{start // PER_FILE:03}.{suffix}").write_text(text, "utf-8")
        return folder / name

    manifest = 'format: 1\nname: catalogue\nversion: "1.0.0"\nrequires: {infinity-beta: ">=1.0"}\n'
    (write("pack", "rules", as_rules) / "pack.yaml").write_text(manifest, "utf-8")
    write("yaml", "yaml", as_yaml)
    for name in ("cue", "cue-tuned"):
        schema = write(name, "cue", as_cue, "package catalogue\n") / "schema.cue"
        schema.write_text(_cue_schema(tuned=name == "cue-tuned"), "utf-8")
