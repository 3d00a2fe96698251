"""The inputs and outputs of `attack`."""

from rulewright.runtime import FrozenMap, Input, Output, limits
from rulewright.runtime.types import BOOL, INT, Maybe, OneOf, choice, reference

from ...state.parties import STATES
from ...vocabulary.facts import ARMS
from ...vocabulary.verbs import LOCATION
from ..costly_inputs import costliest_of_attack
from ..definition import Play, procedure
from ..outputs import CONDITIONS, COUNTERS, ENTRIES, SPEND_OUTPUTS, STATE, TABLE_OUTPUTS
from ..party_inputs import party_inputs
from ..test_inputs import (
    COMPLICATIONS,
    DIFFICULTY,
    FROM_POOL,
    MOMENTUM,
    SPENDS,
    TEST_INPUTS,
    count_input,
)
from .declaration import supplied_to_attack
from .play import EVENTS, play
from .weapon_choice import attack_damage_type, rules_in_use

_STATE = "has harms counters size count leader player reactions"
ATTACKER = party_inputs("attacker", prefixed=_STATE, player=True)
TARGET = party_inputs(
    "target",
    "armour cover stress bts morale morale_dice security interference_dice",
    f"tn focus weapon {_STATE}",
    player=False,
)

_ACTION = Maybe(reference("action"))
_INPUTS = (
    Input(
        "weapon", Maybe(ARMS), "The weapon, technique or program; the attacker's first by default."
    ),
    Input(
        "ammunition",
        Maybe(reference("ammunition")),
        "What it is loaded with; the first in the attacker's loadout by default.",
    ),
    Input(
        "using",
        Maybe(reference("weapon")),
        "The grenade that a launcher fires, or the weapon behind a technique.",
    ),
    *TEST_INPUTS,
    Input("range", Maybe(reference("range")), "The range to the target; the weapon's by default."),
    count_input("reloads", "Reloads spent for extra dice."),
    Input("exploit", BOOL, "Whether the attack exploits a weakness.", False),
    Input("braced", BOOL, "Whether the weapon is braced.", False),
    Input("one_handed", BOOL, "Whether the weapon is held in one hand.", False),
    Input("engaged", BOOL, "Whether some enemy is within the attacker's Reach.", False),
    Input(
        "bonus_dice",
        Maybe(INT),
        "Extra damage dice: the sheet's damage bonus, or 0.",
        minimum=0,
        maximum=limits.POOL_DICE,
    ),
    Input(
        "spend",
        Maybe(OneOf((choice("best"), reference("spend"), SPENDS))),
        "Spends to buy in turn, each as often as is allowed and affordable; or `best`, for "
        "whatever gives the most harms on average once the damage dice are seen.",
    ),
    FROM_POOL,
    Input(
        "reroll",
        Maybe(choice("blanks", "all_but_effects", "best", "none")),
        "Which damage dice to roll again when a rule allows it; `blanks` by default.",
    ),
    Input("aim", Maybe(LOCATION), "Where a called shot goes; the least armoured by default."),
    Input("single_out", BOOL, "Whether to pay to hit a squad's leader, if affordable.", False),
    Input("harm_effect", Maybe(reference("harm_effect")), "What the attacker makes of a harm."),
    Input("action", _ACTION, "The action, if it is not a plain attack: a Reaction, say."),
    Input("defence", _ACTION, "The target's Reaction, which makes the test face to face."),
    Input("target_difficulty", DIFFICULTY, "That test's difficulty before modifiers.", 1, 0, 1000),
    count_input("target_bought_d20s", "Extra d20s that the target buys for it."),
    count_input("target_infinity_points", "Infinity points that the target spends on it."),
)
_OUTPUTS = (
    Output("hit", BOOL, "Whether the attack hit.", False),
    MOMENTUM,
    Output("damage", INT, "Damage of the attack's type after Soak, not capped by stress.", 0),
    Output("harms", INT, "The harms of that type; for a mob, how many fall.", 0),
    COMPLICATIONS,
    *SPEND_OUTPUTS,
    Output("location", Maybe(LOCATION), "Where it struck.", in_odds=False),
    Output("other_damage", INT, "Damage of other types that the target took.", 0),
    Output("other_harms", INT, "Harms of other types that the target took.", 0),
    Output("state", STATE, "Whether harms have put the target out of action.", STATES[0]),
    Output("target_conditions", CONDITIONS, "The target's conditions afterwards.", ()),
    Output("rounds", INT, "The rounds left of the longest of them that runs out.", 0),
    Output("target_counters", COUNTERS, "The target's counters afterwards.", FrozenMap()),
    Output("target_discarded", ENTRIES, "What the target has lost for good.", ()),
    Output("cover_worn", BOOL, "Whether the target's cover loses a die.", False, in_odds=False),
    Output("secondary_damage", INT, "What a secondary target takes before its Soak.", 0),
    Output("crew_damage", INT, "Damage that a vehicle's crew took in its place.", 0),
    Output("crew_harms", INT, "The harms that they took.", 0),
    Output("attacker_damage", INT, "Damage of any type that the attacker took.", 0),
    Output("attacker_harms", INT, "The harms that the attacker took.", 0),
    Output("attacker_conditions", CONDITIONS, "The attacker's conditions afterwards.", ()),
    Output("attacker_counters", COUNTERS, "The attacker's counters afterwards.", FrozenMap()),
    Output("attacker_discarded", ENTRIES, "What the attacker has lost for good.", ()),
    Output("burst", INT, "The most Reloads that could have been spent.", 0, in_odds=False),
    Output("reloads_used", INT, "The Reloads used up.", 0, in_odds=False),
    *TABLE_OUTPUTS,
)

ATTACK = procedure(
    "attack",
    "An attack of any type, from its declaration to the harm that it causes.",
    _INPUTS,
    _OUTPUTS,
    Play(
        (ATTACKER, TARGET),
        play,
        EVENTS,
        (0,),
        1,
        attack_damage_type,
        rules_in_use,
        supplies=supplied_to_attack,
    ),
    blame=costliest_of_attack,
)
