"""The verbs and requests that effects may use. `steps.verb_handlers` carries them out."""

from rulewright.runtime import FrozenMap, Request, Verb
from rulewright.runtime.types import (
    BOOL,
    DICE,
    DURATION,
    INT,
    PARTY,
    TEXT,
    ListOf,
    Maybe,
    Member,
    OneOf,
    Record,
    Type,
    choice,
    reference,
)

DURATION_UNITS = ("round", "scene")
LAYER = choice("armour", "cover", "morale", "morale_dice", "security", "bts", "interference")
LOCATION = reference("hit_location", "vehicle_location")

_RESOURCE = choice("momentum", "heat", "infinity_points", "reloads")
_CONDITION = reference("condition")
_COUNTER = reference("counter")
_WHO = Maybe(PARTY)
_TYPE = Maybe(reference("damage_type"))


_TESTING = ("test_declared", "test_rolled", "test_resolved")
_DAMAGING = (
    "dice_rolled", "damage_rolled", "soak_gathered", "soak", "harm_counted", "damage_dealt",
    "harm_dealt",
)  # fmt: skip


def _verb(name: str, description: str, subject: Type, **clauses: Type) -> Verb:
    prepositions = FrozenMap({word.rstrip("_"): wanted for word, wanted in clauses.items()})
    return Verb(name, description, subject, prepositions)


# In the order in which they are carried out when several effects of one event use them.
VERBS = (
    _verb("gain", "Gains a resource. Heat goes into the pool.", INT, as_=_RESOURCE, to=_WHO),
    _verb(
        "pay",
        "Pays a resource. A player character pays Heat into the pool, and others out of it.",
        INT,
        as_=_RESOURCE,
        from_=_WHO,
    ),
    _verb(
        "deal",
        "Deals separate damage, which has only the qualities after `with`. `against` lists the "
        "Soak that counts (`[]` for none) and `by` fixes the hit location.",
        OneOf((INT, DICE)),
        to=_WHO,
        as_=_TYPE,
        with_=Maybe(ListOf(reference("quality"))),
        against=Maybe(ListOf(LAYER)),
        by=Maybe(LOCATION),
    )._replace(fires=_DAMAGING),
    _verb("inflict", "Causes harms directly, with no damage.", INT, to=_WHO, as_=_TYPE),
    _verb("heal", "Gives back stress, up to the track's size.", INT, to=_WHO, as_=_TYPE),
    _verb("mend", "Removes harms.", INT, to=_WHO, as_=_TYPE),
    _verb("remove", "Ends a condition, at any rating.", _CONDITION, from_=_WHO)._replace(
        rated=False, fires=("condition_lost",)
    ),
    _verb("discard", "Takes an item or talent away for good.", reference(), from_=_WHO)._replace(
        rated=False
    ),
    _verb(
        "apply",
        "Gives a condition, until it is removed if there is no `for`.",
        _CONDITION,
        to=_WHO,
        for_=Maybe(DURATION),
    )._replace(brings=True, fires=("condition_gained",)),
    _verb(
        "extend", "Lengthens a condition that has a duration.", _CONDITION, to=_WHO, for_=DURATION
    )._replace(rated=False, fires=("condition_lost",)),
    _verb("clear", "Sets a counter back to 0.", _COUNTER, from_=_WHO),
    _verb("mark", "Adds to a counter: 1 if there is no `by`.", _COUNTER, by=Maybe(INT), to=_WHO),
)
FORBID = Verb("forbid", "Refuses what was declared, giving the reason.", TEXT)

_TEST_RESULT = Record(
    "TestResult",
    (
        Member("success", BOOL, "Whether it passed."),
        Member("momentum", INT, "The Momentum that it made."),
        Member("complications", INT, "The Complications that it caused."),
    ),
)
REQUESTS = (
    Request(
        "test",
        "A skill test. For someone with no sheet and no TN it is left to the table, counts as "
        "passed, and is listed in the output `unrolled`.",
        (
            Member("skill", reference("skill"), "The skill."),
            Member("difficulty", INT, "Before modifiers; 1 if not given.", required=False),
            Member("party", PARTY, "Who tests; the bearer if not given.", required=False),
            Member("d20s", INT, "Bonus d20s.", required=False),
        ),
        _TEST_RESULT,
        fires=_TESTING,
    ),
    Request(
        "choose",
        "A yes-or-no choice. The inputs `accept` and `decline` overrule the usual answer.",
        (
            Member("question", TEXT, "What is asked."),
            Member("usually", BOOL, "The answer that rolls and odds assume."),
        ),
        BOOL,
    ),
)
