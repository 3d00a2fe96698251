"""The inputs that describe a model, shared by all procedures, and reading one from them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulewright.runtime import Entry, Input, InputError, Rulebook
from rulewright.runtime.types import (
    BOOL,
    DECIMAL,
    INT,
    TEXT,
    ListOf,
    Maybe,
    Type,
    choice,
    reference,
)

from .models import Model, carried, link_bonuses, of_kind

MOST_WOUNDS = 20
MOST_DICE = 20


def _optional(name: str, type: Type, description: str) -> Input:
    return Input(name, Maybe(type), description)


def _number(name: str, description: str, least: int | None = 0, most: int | None = None) -> Input:
    return Input(name, Maybe(INT), description, minimum=least, maximum=most)


def _several(name: str, description: str, *kinds: str) -> Input:
    return Input(name, ListOf(reference(*kinds)), description, ())


_INPUTS = {
    each.name: each
    for each in (
        _optional("troop", reference("troop"), "A profile, which supplies what is not given."),
        _optional(
            "action",
            choice("shoot", "cc", "dodge", "template", "none", "resist"),
            "By default the weapon's; without one, `shoot` if an attribute is given, else `none`.",
        ),
        _number("attribute", "The BS, CC or PH that the action rolls against."),
        _number("wip", "Will Power."),
        Input("modifier", INT, "Any modifier that the rules in play do not apply themselves.", 0),
        _optional("weapon", reference("weapon"), "Supplies ranges, Burst, damage and ammunition."),
        _optional("second_weapon", reference("weapon"), "A second close combat weapon."),
        _optional("mode", TEXT, "One of the weapon's other modes, by name."),
        Input("distance", Maybe(DECIMAL), "Inches between the models.", minimum=0),
        _number("burst", "Dice to roll, used as given. By default the rules decide.", 0, MOST_DICE),
        _number("shots", "In a split Burst, the dice aimed at this enemy.", 1, MOST_DICE),
        _number("damage", "What a saving roll must beat; by default the weapon's."),
        _several("ammunition", "Types fired together. With a weapon, picks a mode.", "ammunition"),
        _number("arm", "Armour; by default 0."),
        _number("bts", "Biotechnological Shield, such as -3. Only its size counts.", None),
        _number("ph", "Physique."),
        _number("wounds", "The Wounds in its profile; by default 1.", 1, MOST_WOUNDS),
        _number("structure", "Its Structure, in place of Wounds.", 1, MOST_WOUNDS),
        Input("wounds_taken", INT, "Wounds or Structure already lost.", 0, minimum=0),
        _number("operator_wounds", "The Wounds of an Operator who can eject.", 1, MOST_WOUNDS),
        Input("cover", BOOL, "Whether this model is in cover.", False),
        _optional("unit_type", reference("unit_type"), "Such as LI, HI, REM or TAG."),
        _several(
            "skills",
            "Special skills, each at its level. Equipment may be listed here too.",
            "special_skill",
            "equipment",
            "characteristic",
        ),
        _several("equipment", "Equipment, each at its level.", "equipment"),
        _several(
            "conditions",
            "States that it or its army is already in, such as Camouflaged.",
            "condition",
            "army_state",
        ),
        _several(
            "using",
            "Skills that shape the attack, such as Suppression Fire or Forward Observer.",
            "action",
            "special_skill",
        ),
        _number("link", "The size of its Linked Team.", None),
        _optional("visibility", reference("visibility"), "A zone that lies between the models."),
    )
}
TRAITS = ("troop", "unit_type", "skills", "equipment", "conditions")
HEALTH = ("wounds", "structure", "wounds_taken")


def model_inputs(prefix: str, *names: str) -> tuple[Input, ...]:
    return tuple(_INPUTS[name]._replace(name=prefix + name) for name in names)


class Given:
    """One model's inputs, with its troop's profile behind them."""

    def __init__(self, inputs: Mapping[str, Any], prefix: str = "") -> None:
        self.prefix = prefix
        self._inputs = inputs
        self.troop = self.own("troop")

    def own(self, name: str) -> Any:
        return self._inputs.get(self.prefix + name)

    def __getitem__(self, name: str) -> Any:
        value = self.own(name)
        return getattr(self.troop, name, None) if value is None else value

    def required(self, name: str) -> Any:
        if self[name] is None:
            raise InputError(f"`{self.prefix}{name}` is needed", f"or give `{self.prefix}troop`")
        return self[name]

    def traits(self) -> list[Entry]:
        """Its troop's skills and so on, and those that are listed besides."""
        fields = ("skills", "equipment", "characteristics", "conditions", "using")
        return [
            entry
            for name in fields
            for entry in (*getattr(self.troop, name, ()), *(self.own(name) or ()))
        ]


def read_model(
    rules: Rulebook, given: Given, name: str, more: Iterable[Entry | None] = ()
) -> Model:
    """A model that is doing nothing yet. `more` holds any further rules that it carries."""
    wounds, structure = _endurance(given)
    link = link_bonuses(rules, given.own("link"), f"{given.prefix}link")
    own = carried(rules, *given.traits())
    wounds_taken = given.own("wounds_taken") or 0
    if any(getattr(entry, "out_of_wounds", False) for entry in own):
        wounds_taken = max(wounds_taken, wounds or structure)
    profile = (given.troop, getattr(given.troop, "classification", None))
    with_effects = (entry for entry in profile if entry and entry.handlers)
    return Model(
        name=name,
        prefix=given.prefix,
        rules=carried(rules, given["unit_type"], *given.traits(), *with_effects, *link, *more),
        skills=of_kind("special_skill", own),
        equipment=of_kind("equipment", own),
        link=of_kind("link_bonus", link),
        cc=given["cc"],
        modifier=given.own("modifier") or 0,
        unit_type=given["unit_type"],
        arm=given["arm"] or 0,
        bts=-abs(given["bts"] or 0),
        ph=given["ph"],
        wounds=wounds,
        structure=structure,
        wounds_taken=wounds_taken,
        operator_wounds=given.own("operator_wounds") or 0,
        cover=bool(given.own("cover")),
    )


def rolling_wip(model: Model, given: Given, **changes: Any) -> Model:
    return replace(model, attribute=given.required("wip"), attribute_name="WIP", **changes)


def _endurance(given: Given) -> tuple[int, int]:
    wounds, structure = given.own("wounds"), given.own("structure")
    if wounds and structure:
        raise InputError(
            f"`{given.prefix}wounds` and `{given.prefix}structure` are both given",
            "a model has one or the other",
        )
    if not wounds and not structure:
        wounds, structure = given["wounds"], given["structure"]
    return (0, structure) if structure else (wounds or 1, 0)
