"""The events of N2, in the order of play: the vocabulary in which packs write effects."""

from typing import get_args

from rulewright.runtime import Analysis, Event, Fact, Verb
from rulewright.runtime.types import BOOL, INT, TEXT, ListOf, Maybe, Type, choice, reference

from .entries import Action

BANDS = ("short", "medium", "long", "maximum")

ABOUT_A_MODEL: tuple[tuple[str, Type, str], ...] = (
    ("action", choice(*get_args(Action)), "What it is doing."),
    ("active", BOOL, "Whether it is spending an Order, and not reacting."),
    ("attribute", Maybe(INT), "The attribute that it rolls against, unmodified."),
    ("weapon", Maybe(reference("weapon")), "The weapon that it attacks with, if one was named."),
    ("second_weapon", Maybe(reference("weapon")), "A second weapon that it strikes with."),
    ("attack_skill", Maybe(reference("special_skill")), "The skill that it attacks with, if any."),
    ("damage", Maybe(INT), "The damage of its attack, if that is known."),
    ("ammunition", ListOf(reference("ammunition")), "What it loaded, before any immunity."),
    ("splits", BOOL, "Whether part of its Burst goes at other targets."),
    ("distance", Maybe(INT), "Inches to the other model, rounded up."),
    ("unit_type", Maybe(reference("unit_type")), "Its unit type."),
    ("skills", ListOf(reference("special_skill")), "Its own skills, before any is suppressed."),
    ("equipment", ListOf(reference("equipment")), "Its equipment, before any is suppressed."),
    ("link", ListOf(reference("link_bonus")), "The bonuses for the size of its Linked Team."),
    ("cc", Maybe(INT), "Its CC, if its troop is known."),
    ("arm", INT, "Its ARM."),
    ("bts", INT, "Its BTS as printed: 0 or less."),
    ("ph", Maybe(INT), "Its PH."),
    ("wounds", INT, "The Wounds in its profile; 0 if it has Structure."),
    ("structure", INT, "The Structure in its profile; 0 if it has Wounds."),
    ("wounds_taken", INT, "The wounds that it had before this Order."),
    ("fallen", BOOL, "Whether those were already enough to knock it out."),
    ("cover", BOOL, "Whether it is in cover."),
)

_BEARS = ("special_skill", "equipment", "ammunition", "rule", "condition", "visibility")
_FORBID = Verb("forbid", "Refuses the action, giving the reason.", TEXT)
_PREVENT = Verb(
    "prevent", "The model's attempt comes to nothing, and a warning gives the reason.", TEXT
)
_APPLY = Verb("apply", "Leaves the target in a state.", reference("condition"), brings=True)
_SPLASH = Verb(
    "splash",
    "Gives the attacker a hit of this damage, which is Normal unless ammunition is named.",
    INT,
    {"with": Maybe(reference("ammunition"))},
    fires=("hit_landed", "save_prepared", "save_failed", "model_fell"),
)
_DRAIN = Verb(
    "drain",
    "The attacker gains this many Wounds, until it has as many as `to` says.",
    INT,
    {"to": INT},
)
_CRITICAL = Fact("hit.critical", BOOL, "Whether the hit is a critical.")


def _changeable(path: str, type: Type, description: str, label: str = "") -> Fact:
    return Fact(path, type, description, changeable=True, label=label)


def _event(
    name: str,
    description: str,
    roles: tuple[str, str],
    *facts: Fact,
    verbs: tuple[Verb, ...] = (),
    grants: bool = False,
) -> Event:
    about = (
        Fact(f"{role}.{key}", type, words) for role in roles for key, type, words in ABOUT_A_MODEL
    )
    return Event(name, description, roles, (*facts, *about), verbs, grants=grants, bears=_BEARS)


ROLLING = ("model", "enemy")
HITTING = ("attacker", "target")

ACTION_DECLARED = _event(
    "action_declared",
    "Each model in turn says what it does. Both declare at the same time.",
    ROLLING,
    _changeable("action.aimed", BOOL, "Whether cover, concealment and visibility count."),
    _changeable("action.damage", INT, "The damage of the attack; 0 if it is not yet known."),
    verbs=(_FORBID, _PREVENT),
    grants=True,
)
BURST_COUNTED = _event(
    "burst_counted",
    "An attacker's dice are counted. It is skipped when the `burst` input is given.",
    ROLLING,
    _changeable("burst.dice", INT, "At first the weapon's Burst, or 1.", "Burst"),
)
ROLL_PREPARED = _event(
    "roll_prepared",
    "The modifiers to a model's roll are gathered, and the kind of roll is settled.",
    ROLLING,
    Fact("roll.aimed", BOOL, "Whether cover, concealment and visibility count."),
    Fact("roll.band", choice(*BANDS, "unmeasured"), "The range band."),
    _changeable("roll.range", INT, "The modifier for that band.", "range modifier"),
    _changeable("roll.cover", INT, "The modifier for the enemy's cover.", "cover modifier"),
    _changeable("roll.concealment", INT, "Camouflage and the like. `cap` keeps only the worst."),
    _changeable("roll.modifier", INT, "Every other modifier."),
    _changeable("roll.opposed", BOOL, "False makes both rolls Normal Rolls.", "Face to Face"),
    _changeable("roll.first", BOOL, "It is resolved before the enemy's.", "goes first"),
    _changeable("roll.automatic", BOOL, "It succeeds without dice.", "automatic success"),
    _changeable("roll.passive", BOOL, "It is not made, and so fails.", "no roll"),
    _changeable(
        "roll.avoidable",
        BOOL,
        "A successful Dodge avoids it, although the rolls are not Face to Face.",
        "can be dodged",
    ),
    _changeable(
        "roll.blocks",
        BOOL,
        "If it goes first and succeeds, the enemy cannot answer.",
        "success prevents an answer",
    ),
    _changeable("roll.kills_self", BOOL, "If it succeeds, the model dies.", "success kills it"),
    _changeable(
        "roll.backlash",
        INT,
        "A Normal Roll that fails by this much or less is a hit from the enemy.",
        "margin within which a miss backfires",
    ),
    verbs=(_FORBID, _PREVENT),
    grants=True,
)
TARGET_NUMBER_SET = _event(
    "target_number_set",
    "The modified attribute is known, and the dice are about to be rolled.",
    ROLLING,
    Fact("roll.target_number", INT, "The modified attribute."),
    _changeable(
        "roll.critical_from",
        INT,
        "A success that shows this or more is a critical. At first none is.",
        "lowest critical die",
    ),
)
HIT_LANDED = _event(
    "hit_landed",
    "One hit arrives, before any saving roll.",
    HITTING,
    _CRITICAL,
    _changeable("hit.cancelled", BOOL, "It does nothing after all."),
    verbs=(_APPLY,),
)
SAVE_PREPARED = _event(
    "save_prepared",
    "The saving rolls against a hit are worked out. Of the attacker's ammunition, only the types "
    "that share this roll are in play.",
    HITTING,
    _CRITICAL,
    Fact("hit.contested", BOOL, "Whether the target succeeded too, but lost the Face to Face."),
    Fact("save.leading", BOOL, "False for a roll that follows the hit's roll against wounds."),
    _changeable("save.damage", INT, "What an ARM or BTS roll must beat."),
    _changeable(
        "save.attribute",
        choice("arm", "bts", "ph"),
        "ARM or BTS is added to the die. With PH, the die must not exceed it.",
        "saving attribute",
    ),
    _changeable("save.arm", INT, "The target's ARM.", "ARM"),
    _changeable("save.bts", INT, "The size of the target's BTS: 0 or more.", "BTS"),
    _changeable("save.ph", INT, "The target's PH.", "PH"),
    _changeable("save.cover", INT, "Added to an ARM or BTS roll.", "cover bonus"),
    _changeable("save.defence", INT, "Added to an ARM roll only.", "defence bonus"),
    _changeable("save.modifier", INT, "Helps any saving roll, or hinders it if negative."),
    _changeable("save.rolls", INT, "Saving rolls for each hit; at first 1.", "saves for each hit"),
    _changeable(
        "save.forfeited",
        INT,
        "How many of those fail without a die.",
        "saves lost outright",
    ),
    _changeable("save.lethal", BOOL, "False stops the rolls once the target is Unconscious."),
    _changeable("save.wounding", BOOL, "Whether a failure costs a wound.", "a failure wounds"),
)
SAVE_FAILED = _event(
    "save_failed",
    "One saving roll has failed, or was forfeited. The same ammunition is in play.",
    HITTING,
    _CRITICAL,
    _changeable("failure.wounds", INT, "At first 1, or 0 for ammunition that is not wounding."),
    _changeable("failure.kills", BOOL, "The target dies, whatever its Wounds.", "kills outright"),
    _changeable("failure.repeats", BOOL, "A living target must roll again.", "roll again"),
    verbs=(_APPLY, _SPLASH, _DRAIN),
)
MODEL_FELL = _event(
    "model_fell",
    "After all saving rolls, the target has wounds enough to be Unconscious or Dead.",
    HITTING,
    Fact("fall.dead", BOOL, "Whether it is Dead."),
    Fact("fall.outright", BOOL, "Whether a rule killed it regardless of its wounds."),
    Fact("fall.overkill", INT, "Wounds beyond those that kill it: 0, or 1 for any more."),
    _changeable("fall.ignored", BOOL, "It stays on its feet, unless it is Dead.", "stays up"),
    _changeable("fall.fatal", BOOL, "It dies instead of falling Unconscious.", "dies at once"),
    _changeable("fall.ejects", BOOL, "Its Operator takes any further wounds.", "Operator ejected"),
    verbs=(_APPLY, _SPLASH),
    grants=True,
)
HACK_PREPARED = _event(
    "hack_prepared",
    "A Hacker's roll is worked out. The enemy is the target, or the Hacker who resists.",
    ROLLING,
    Fact("hack.action", reference("hacking_action"), "What is being attempted."),
    Fact("hack.resisted", BOOL, "Whether another Hacker makes it a Face to Face Roll."),
    Fact("hack.supporters", INT, "Other Hackers who spend an Order to help."),
    _changeable("hack.bts", INT, "The size of the BTS to overcome: 0 or more.", "BTS to overcome"),
    _changeable("hack.modifier", INT, "Added to WIP."),
    _changeable("hack.successes", INT, "Rolls that must succeed in a row.", "successes needed"),
    _changeable(
        "hack.inflicts",
        Maybe(reference("condition")),
        "A state in which success leaves the target, in place of the action's usual one.",
        "state inflicted",
    ),
    verbs=(_FORBID, _PREVENT),
)
TREATMENT_PREPARED = _event(
    "treatment_prepared",
    "Healing or a repair is tried. The model bears only what it uses; the enemy is the patient.",
    ROLLING,
    Fact("treatment.means", reference("special_skill", "equipment"), "What is used."),
    Fact("treatment.overkill", INT, "The patient's wounds beyond those that kill it, or 0."),
    _changeable(
        "treatment.attribute",
        choice("wip", "ph"),
        "The helper's WIP, or the patient's PH.",
        "attribute rolled",
    ),
    _changeable("treatment.ph", INT, "The patient's PH.", "PH"),
    _changeable("treatment.modifier", INT, "Added to that attribute."),
    _changeable("treatment.heals", INT, "Wounds that success removes; at first 1.", "healing"),
    _changeable("treatment.harms", INT, "Wounds that failure adds.", "damage on a failure"),
    _changeable("treatment.fatal", BOOL, "Failure kills the patient.", "failure kills"),
    _changeable("treatment.revives", BOOL, "It works on a Dead patient.", "works on the Dead"),
    verbs=(_FORBID, _PREVENT),
)
DROP_MEASURED = _event(
    "drop_measured",
    "A model falls from a height.",
    ROLLING,
    Fact("drop.mov", ListOf(INT), "The model's MOV values, if they were given."),
    _changeable("drop.harmless", INT, "Inches that do not count.", "harmless inches"),
    verbs=(_FORBID,),
)

EVENTS = (
    ACTION_DECLARED, BURST_COUNTED, ROLL_PREPARED, TARGET_NUMBER_SET, HIT_LANDED, SAVE_PREPARED,
    SAVE_FAILED, MODEL_FELL, HACK_PREPARED, TREATMENT_PREPARED, DROP_MEASURED,
)  # fmt: skip
ANALYSIS = Analysis(EVENTS, lambda entry: getattr(entry, "includes", ()))
