"""For each system: which entries carry the random effects, and which questions are asked."""

from collections.abc import Callable
from typing import NamedTuple

from homebrew.chains import chain
from homebrew.generator import Name, changeable_numbers


class Case(NamedTuple):
    rules: str
    procedure: str
    inputs: dict
    spends: tuple[str, ...] = ()
    """Those that `spend=best` must do at least as well as."""
    same_as: tuple[dict, ...] = ()
    """Other inputs, which must give the same numbers."""


class Game(NamedTuple):
    pack: str
    house_rules: str
    known: dict[str, list[Name]]
    case: Callable


def _names(**ids):
    return {kind: [Name(kind, id) for id in each.split()] for kind, each in ids.items()}


def _given(name):
    return f"{name.id} 1" if name.rated else name.id


def _events(writer, words):
    """The named events, or now and then all of the system's."""
    every = [event.name for event in writer.system.events]
    named = words.split()
    assert set(named) <= set(every), "a misspelt event would never be tried"
    return every if writer.random.random() < 0.15 else named


_ATTACK = (
    "action_declared attack_chosen attack_declared spend_offered test_declared test_rolled "
    "test_resolved attack_missed dice_rolled dice_rolled dice_rolled damage_rolled damage_rolled "
    "damage_rolled damage_rolled soak_gathered soak soak condition_gained harm_counted "
    "damage_dealt damage_dealt harm_dealt momentum_spent attack_ended"
)
_TEST = "test_declared test_rolled test_resolved momentum_spent condition_gained damage_rolled"
_TURN = (
    "turn_started turn_ended turn_ended round_ended dice_rolled damage_rolled soak damage_dealt "
    "condition_gained condition_lost scene_ended"
)
_ACT = "action_declared test_declared test_rolled action_taken fallen damage_rolled damage_dealt"


def _case_2d20(writer, prefix):
    random = writer.random
    procedure = random.choice(["attack"] * 14 + ["face_to_face", "skill_test", "turns"] * 2)
    procedure = random.choice(["act", "fall", "damage"]) if random.random() < 0.06 else procedure
    events = {"attack": _ATTACK, "turns": _TURN, "damage": _TURN, "act": _ACT, "fall": _ACT}
    kinds = ["quality", "talent", "spend", *random.choices(["quality", "condition"], k=3)]

    def fields(name, later):
        implied = [each.id for each in later if each.kind == "condition" and not each.rated]
        if name.kind == "condition" and implied and random.random() < 0.3:
            return f"implies: {implied[0]}"
        repeatable = random.choice(["true", "false"])
        bought = f"cost: 1; repeatable: {repeatable}; needs: {prefix}_quality_0"
        return bought if name.kind == "spend" else ""

    if procedure == "attack" and random.random() < 0.1:
        return _granted_or_suppressed(writer, prefix)
    happening = _events(writer, events.get(procedure, _TEST))
    names, text = chain(writer, prefix, kinds, happening, fields, starts=(0, 0, 2))
    quality, talent = names[:2]
    if procedure == "attack":
        return _attack(random, prefix, text, names)
    inputs = {"has": [quality.id, talent.id, _given(names[3])], "tn": 2, "focus": 1}
    inputs |= {
        "face_to_face": {"rival_tn": 2, "rival_has": [_given(names[4])]},
        "turns": {"turns": 2, "stress": 3, "rounds": random.randint(2, 4)},
        "damage": {"amount": "1+1CD", "armour": "Plates", "qualities": [_given(quality)]},
        "act": {"action": "Sprint", "difficulty": 1},
        "fall": {"zones": 0},
    }.get(procedure, {})
    if procedure.endswith(("test", "face")):
        inputs["spend"] = random.choice(["Change Stance", None])
    return Case(text, procedure, inputs)


def _granted_or_suppressed(writer, prefix):
    """A rule that is granted early acts as if it were held, and a suppressed one as if not."""
    random, order = writer.random, _ATTACK.split()
    by_name = {event.name: event for event in writer.system.events}
    damage_starts = order.index("dice_rolled")
    early = [by_name[name] for name in order[:damage_starts]]
    late = [by_name[name] for name in order[damage_starts:]]
    first = random.choice([event for event in early if event.grants])
    later = random.choice([event for event in late if changeable_numbers(event)])
    seat, grants = random.randrange(2), random.random() < 0.5
    rule, role = f"{prefix}_talent_0", first.roles[seat]
    change = f"grant talent.{rule} to {role}" if grants else f"suppress talent.{rule} from {role}"
    text = f"""talent {rule} {{\n{writer.reading(later, later.roles[seat])}}}
talent {prefix}_talent_1 {{ on {first.name} as {first.roles[0]} {{ {change} }} }}
quality {prefix}_quality_2 {{ on damage_dealt when attack.direct {{ deal 1+1CD to target }} }}
weapon {prefix} {{ range: Close; damage: 1+1CD; qualities: {prefix}_quality_2 }}
"""
    base = {"weapon": prefix, "tn": 2, "stress": 3, "armour": 1, "target_tn": 2}
    base |= {"defence": "Dodge"} if seat == 0 and random.random() < 0.3 else {}

    def inputs(holds, changes):
        held = {"attacker_has": [f"{prefix}_talent_1"] * changes, "target_has": []}
        held[("attacker_has", "target_has")[seat]] += [rule] * holds
        return base | held

    return Case(text, "attack", inputs(not grants, True), same_as=(inputs(grants, False),))


def _attack(random, prefix, text, names):
    quality, talent, spend = names[:3]
    bundled = ["Vicious 1", "Armour Piercing 1", "Stun", "Shock", "Expert 1", "Spread 1"]
    qualities = ", ".join([quality.id, *random.sample(bundled, random.choice([0, 0, 1, 2]))])
    damage = f"{random.randint(0, 2)}+{random.choice([1, 1, 2])}CD"
    text += f"weapon {prefix} {{ range: Close; damage: {damage}; qualities: {qualities} }}\n"
    spends = ("Bonus Damage", "Penetration", "Re-Roll Damage", spend.id)
    inputs = {
        "weapon": prefix,
        "tn": random.choice([2, 3]),
        "focus": random.choice([1, 2]),
        "difficulty": random.choice([0, 1]),
        "target_tn": 2,
        "armour": random.choice([0, 1, "Plates"]),
        "cover": random.choice([0, 0, 0, 1]),
        "stress": random.choice([None, 1, 3, 5]),
        random.choice(["attacker_has", "target_has"]): [talent.id],
        "spend": random.choice([None, "best", "best", *spends, spends[-1], list(spends[::-1])]),
    }
    inputs |= random.choice(
        [{}] * 8
        + [
            {"defence": "Dodge"},
            {"target": "grunt", "target_count": 2},
            {"target": "grunt", "target_leader": "boss", "single_out": random.random() < 0.5},
            {"from_pool": 1, "momentum_pool": 2},
        ]
    )
    return Case(text, "attack", inputs, spends if inputs["spend"] == "best" else ())


# Small dice, so that every way they can fall can be played out; and fewer spends for `best` to try.
_HOUSE_2D20 = """
patch die cd { faces: 2, 0, 0; effect_on: 3 }
patch core numbers {
  test_dice: 1d3
  harm_threshold: 3
  hit_locations: { 1: Head; 2: Torso; 3..: Left Leg }
}
quality never_held { }
patch spend confidence { needs: never_held }
patch spend defend { needs: never_held }
patch spend disarm { needs: never_held }
patch spend swift_action { needs: never_held }
patch spend turn_the_tide { needs: never_held }
patch spend withdraw { needs: never_held }
armour plates { head: 1; torso: 2; legs: 1; bts: 1 }
counter tally { lasts: for_good }
talent bodyguard {
  on soak as target { soak.armour += roll.total + cover_roll.effects }
  on damage_dealt as target when attack.location == head { attack.harms += attacker.momentum }
}
adversary grunt extends long_zi_wo_gangster { vigour: 2 }
adversary boss extends long_zi_wo_gangster { category: Elite; talents: Bodyguard }
"""
_N2_EVENTS = (
    "action_declared action_declared burst_counted roll_prepared roll_prepared target_number_set "
    "hit_landed save_prepared save_prepared save_failed model_fell"
)


_N2_OTHER_EVENTS = {
    "hack": "action_declared action_declared hack_prepared hack_prepared target_number_set",
    "guts": "action_declared roll_prepared target_number_set",
    "discover": "action_declared roll_prepared roll_prepared target_number_set",
    "doctor": "action_declared treatment_prepared treatment_prepared target_number_set model_fell",
    "engineer": "action_declared treatment_prepared target_number_set model_fell",
    "fall": "action_declared drop_measured hit_landed save_prepared save_failed model_fell",
}


def _other_n2_inputs(random, procedure, first, second):
    hack = random.choice(["Hacking HI", "Anti-Hacker Protocols", "Possessing a T.A.G."])
    patient = {"wip": 12, "patient.skills": [first, second], "patient.ph": 10}
    return {
        "guts": {"wip": 12, "skills": [first, second]},
        "discover": {"wip": 12, "distance": 10, "skills": [first], "target.skills": [second]},
        "hack": {"action": hack, "wip": 13, "skills": [first], "target.skills": [second]}
        | {"defender.wip": random.choice([None, None, 3])},
        "doctor": patient | {"means": random.choice([None, "MediKit", "Regeneration"])},
        "engineer": patient | {"patient.structure": 2},
        "fall": {"height": random.randint(1, 5), "skills": [first, second]},
    }[procedure]


def _case_n2(writer, prefix):
    random = writer.random
    procedure = random.choice(["exchange"] * 14 + ["hack", *_N2_OTHER_EVENTS])
    events = _N2_OTHER_EVENTS.get(procedure, _N2_EVENTS)
    kinds = ["special_skill", "special_skill", "equipment", "condition", "special_skill"]
    names, text = chain(writer, prefix, kinds, _events(writer, events), lambda *_: "")
    first, second = names[0].id, names[1].id
    if procedure != "exchange":
        return Case(text, procedure, _other_n2_inputs(random, procedure, first, second))
    inputs = {
        "active.attribute": random.randint(2, 5),
        "active.damage": random.randint(8, 14),
        "active.ammunition": random.choice([[], [], ["AP"], ["Shock"], ["E/M"], ["Fire"]]),
        "active.conditions": random.choice([[], [], [], ["Camouflaged"]]),
        "active.skills": [first],
        "active.ph": 10,
        "reactive.skills": [second, *random.choice([[], [], [], ["NWI"], ["Explode"], ["Poison"]])],
        "reactive.arm": random.randint(0, 3),
        "reactive.ph": 10,
        "reactive.wounds": random.randint(1, 2),
        "reactive.cover": random.random() < 0.2,
    }
    reaction = random.choice(["none"] * 5 + ["dodge", "shoot", "cc"])
    if reaction != "none":
        inputs |= {"active.attribute": 2, "reactive.attribute": 1, "reactive.action": reaction}
    if reaction in ("shoot", "cc"):
        inputs |= {"active.action": reaction, "reactive.damage": 10}
    return Case(text, procedure, inputs)


def _case_drive(writer, prefix):
    random = writer.random
    procedure = random.choice(["characteristic_test"] * 3 + ["skill_check"] * 6 + ["opposed_check"])
    start = "test" if procedure == "characteristic_test" else "check"
    events = [event.name for event in writer.system.events if event.name.startswith(start)]
    names, text = chain(writer, prefix, ["trait"] * 4, events, lambda *_: "")
    inputs = {"characteristic": random.randint(2, 12), "traits": [names[0].id, names[1].id]}
    if procedure == "opposed_check":
        inputs = {f"actor.{name}": value for name, value in inputs.items()}
        inputs |= {"rival.characteristic": 7, "rival.traits": [_given(names[2])]}
    return Case(text, procedure, inputs)


GAMES = {
    "2d20": Game(
        "infinity-beta",
        _HOUSE_2D20,
        _names(
            condition="prone dazed",
            quality="stun shock",
            counter="tally",
            damage_type="physical mental",
            hit_location="head torso",
            skill="athletics",
            spend="bonus_damage",
            range="close",
        ),
        _case_2d20,
    ),
    "n2": Game(
        "infinity-n2",
        "",
        _names(condition="prone disabled", unit_type="heavy_infantry", ammunition="shock"),
        _case_n2,
    ),
    "drive": Game("infinity-drive", "", _names(grade="success failure"), _case_drive),
}
