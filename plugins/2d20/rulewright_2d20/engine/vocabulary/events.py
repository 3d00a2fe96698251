"""The events of the 2d20 system, in the order of play."""

from rulewright.runtime import Event, Fact

from .facts import EVERYWHERE, offered, party_facts
from .verbs import FORBID, REQUESTS, VERBS

COMBAT = ("attacker", "target")
PERSONAL = ("actor", "rival")

_BORNE = ("quality", "condition", "talent", "equipment", "armour", "rule", "size", "spend")


def _event(
    name: str,
    description: str,
    roles: tuple[str, str],
    facts: tuple[Fact, ...] = (),
    *,
    grants: bool = False,
    forbids: bool = False,
    acts: bool = True,
) -> Event:
    verbs = (FORBID, *VERBS) if forbids else VERBS
    return Event(
        name,
        description,
        roles,
        (*facts, *party_facts(roles[0]), *party_facts(roles[1]), *EVERYWHERE),
        verbs if acts else (),
        REQUESTS if acts else (),
        grants=grants,
        bears=_BORNE,
    )


_DECLARED = "declared.action declared.type declared.reactions"
_TEST = (
    "test.skill test.attribute test.relies_on test.purpose test.action test.opposed "
    "test.usual_d20s test.bought_d20s test.infinity_points"
)
_TEST_NUMBERS = (
    "test.tn test.focus test.difficulty test.d20s test.complication_range test.bonus_momentum "
    "test.rerolls"
)
_CHOSEN = (
    "attack.direct attack.weapon attack.type attack.ammunition attack.defence attack.range "
    "attack.bands_beyond attack.bands_short attack.engaged attack.one_handed attack.braced "
    "attack.exploited attack.reloads attack.base_dice attack.damage_type"
)
_ATTACK = f"{_CHOSEN} attack.dice"
_THROWN = f"{_ATTACK} attack.location roll.count roll.total roll.effects"
_DICE = "roll.faces roll.blanks"
_ROLLED = f"{_THROWN} attack.damage attack.soak_ignored"
_DEALT = f"{_ROLLED} attack.dealt attack.harm_threshold attack.stress_left"

ACTION_DECLARED = _event(
    "action_declared",
    "Someone sets out to take an action, an attack or Reaction included, and learns its cost.",
    PERSONAL,
    offered(_DECLARED, "declared.heat declared.momentum declared.infinity_points"),
    forbids=True,
)
ACTION_TAKEN = _event(
    "action_taken",
    "An action other than an attack, or some other deed, has been paid for and takes effect. "
    "An effect that makes the action's test itself gives the result here.",
    PERSONAL,
    offered("test.action test.skill", "test.success test.momentum test.complications"),
    forbids=True,
)
ATTACK_CHOSEN = _event(
    "attack_chosen",
    "What sort of attack this is gets settled, so that `attack_declared` can read it.",
    COMBAT,
    offered(_CHOSEN, "attack.exploited attack.braced attack.burst attack.skill attack.damage_type"),
    grants=True,
    forbids=True,
)
ATTACK_DECLARED = _event(
    "attack_declared",
    "An attack is about to be tested.",
    COMBAT,
    offered(
        _CHOSEN,
        "attack.difficulty attack.d20s attack.dice attack.bonus_momentum "
        "attack.complication_range attack.burst attack.reloads_used attack.skill "
        "attack.damage_type attack.cancelled",
    ),
    grants=True,
    forbids=True,
)
SPEND_OFFERED = _event(
    "spend_offered",
    "The price of one Momentum spend is worked out, before the test.",
    PERSONAL,
    offered("offer.spend offer.damage_type", "offer.cost offer.most offer.available"),
    acts=False,
)
TEST_DECLARED = _event(
    "test_declared",
    "Any skill test is about to be rolled: a task, an attack, a defence or one called by a rule.",
    PERSONAL,
    offered(_TEST, _TEST_NUMBERS),
    grants=True,
    forbids=True,
)
TEST_ROLLED = _event(
    "test_rolled",
    "The d20s of a test have been counted. More rerolls can still be given; changes to the "
    "successes and Complications follow them.",
    PERSONAL,
    offered(f"{_TEST} {_TEST_NUMBERS}", "test.successes test.complications test.rerolls"),
)
TEST_RESOLVED = _event(
    "test_resolved",
    "A test has passed or failed.",
    PERSONAL,
    offered(f"{_TEST} {_TEST_NUMBERS} test.complications test.success", "test.momentum"),
)
ATTACK_MISSED = _event("attack_missed", "An attack's test has failed.", COMBAT, offered(_ATTACK))
DICE_ROLLED = _event(
    "dice_rolled",
    "The damage dice have been thrown. Changes to the total and Effects follow any rerolls.",
    COMBAT,
    offered(f"{_THROWN} {_DICE}", "roll.total roll.effects roll.rerolls"),
    grants=True,
)
DAMAGE_ROLLED = _event(
    "damage_rolled",
    "The damage dice are final, and the damage is added up.",
    COMBAT,
    offered(
        f"{_THROWN} {_DICE} attack.aim",
        "attack.damage attack.soak_ignored attack.extra_locations attack.secondary_targets "
        "attack.location attack.damage_type",
    ),
    grants=True,
)
SOAK_GATHERED = _event(
    "soak_gathered",
    "The target finds which Soak counts and how many dice it rolls.",
    COMBAT,
    offered(
        _ROLLED, "soak.layers soak.cover_dice soak.morale_dice soak.interference_dice soak.rerolls"
    ),
)
SOAK = _event(
    "soak",
    "The Soak dice have been rolled. A layer that does not count is 0, whatever is done to it.",
    COMBAT,
    offered(
        f"{_ROLLED} soak.layers cover_roll.total cover_roll.effects",
        "soak.armour soak.cover soak.morale soak.security soak.bts attack.soak_ignored "
        "attack.harm_threshold",
    ),
)
HARM_COUNTED = _event(
    "harm_counted",
    "The edition's harm rule turns damage into harms, starting from 0.",
    COMBAT,
    offered(_DEALT, "attack.harms"),
    acts=False,
)
DAMAGE_DEALT = _event(
    "damage_dealt",
    "The target has lost its stress, even if no damage got through.",
    COMBAT,
    offered(_DEALT, "attack.harms"),
)
HARM_DEALT = _event(
    "harm_dealt",
    "The target is about to suffer one or more harms, which can still be cancelled or replaced.",
    COMBAT,
    offered(_DEALT, "attack.harms"),
)
MOMENTUM_SPENT = _event(
    "momentum_spent",
    "The actor has bought at least one spend. Those that need no damage roll now take effect.",
    PERSONAL,
)
ATTACK_ENDED = _event(
    "attack_ended",
    "An attack is over, hit or miss, and any harms have been suffered.",
    COMBAT,
    offered(f"{_ATTACK} attack.hit attack.dealt attack.harms"),
)
CONDITION_GAINED = _event(
    "condition_gained",
    "Someone has gained a condition that they did not have.",
    PERSONAL,
    offered("change.condition"),
)
CONDITION_LOST = _event(
    "condition_lost",
    "A condition has been removed or has run out. It hears this itself.",
    PERSONAL,
    offered("change.condition"),
)
TURN_STARTED = _event("turn_started", "The actor's turn begins.", PERSONAL)
TURN_ENDED = _event("turn_ended", "The actor's turn ends, before durations count down.", PERSONAL)
ROUND_ENDED = _event("round_ended", "A round ends; everyone hears it as the actor.", PERSONAL)
SCENE_ENDED = _event("scene_ended", "A scene ends; everyone hears it as the actor.", PERSONAL)
FALLEN = _event(
    "fallen",
    "The actor lands after a fall.",
    PERSONAL,
    offered("fall.zones fall.deliberate fall.reacts"),
)

EVENTS = (
    ACTION_DECLARED, ACTION_TAKEN, ATTACK_CHOSEN, ATTACK_DECLARED, SPEND_OFFERED, TEST_DECLARED,
    TEST_ROLLED, TEST_RESOLVED, ATTACK_MISSED, DICE_ROLLED, DAMAGE_ROLLED, SOAK_GATHERED, SOAK,
    HARM_COUNTED, DAMAGE_DEALT, HARM_DEALT, MOMENTUM_SPENT, ATTACK_ENDED, CONDITION_GAINED,
    CONDITION_LOST, TURN_STARTED, TURN_ENDED, ROUND_ENDED, SCENE_ENDED, FALLEN,
)  # fmt: skip
