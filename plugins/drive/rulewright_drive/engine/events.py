"""The moments of a test or check at which effects can step in."""

from rulewright.runtime import Analysis, Event, Fact, types

ROLLER = "roller"
RIVAL = "rival"

_BEARS = ("trait", "species", "skill")
_CHARACTERISTIC = types.Maybe(types.reference("characteristic"))
_DIFFICULTY = types.reference("difficulty")
_TOTAL = Fact("roll.total", types.INT, "What the dice came to.", label="roll")

_TEST = (
    Fact("test.characteristic", _CHARACTERISTIC, "The characteristic, if it was named."),
    Fact("test.difficulty", _DIFFICULTY, "The difficulty that the GM set."),
)
_TEST_TARGET = Fact("test.target", types.INT, "The most that the dice may show.")

TEST_DECLARED = Event(
    "test_declared",
    "A characteristic test is about to be rolled.",
    (ROLLER,),
    (
        *_TEST,
        _TEST_TARGET._replace(changeable=True),
        Fact("test.dice", types.DICE, "The dice to roll.", changeable=True),
    ),
    grants=True,
    bears=_BEARS,
)
TEST_ROLLED = Event(
    "test_rolled",
    "The dice of a characteristic test have been rolled.",
    (ROLLER,),
    (
        *_TEST,
        _TEST_TARGET,
        _TOTAL,
        Fact("test.success", types.BOOL, "Whether the test is passed.", changeable=True),
    ),
    bears=_BEARS,
)

_CHECK = (
    Fact("check.skill", types.Maybe(types.reference("skill")), "The skill, if it was named."),
    Fact("check.characteristic", _CHARACTERISTIC, "The characteristic, if it was named."),
    Fact("check.difficulty", _DIFFICULTY, "The difficulty that the GM set."),
    Fact("check.opposed", types.BOOL, "Whether a rival is rolling too."),
)

CHECK_DECLARED = Event(
    "check_declared",
    "A skill check is about to be rolled. In an opposed check each side is the roller in turn.",
    (ROLLER, RIVAL),
    (
        *_CHECK,
        Fact(
            "check.score",
            types.INT,
            "The characteristic's value, from which the modifier is then found.",
            changeable=True,
            label="characteristic",
        ),
        Fact("check.rank", types.INT, "The skill's rank.", changeable=True),
        Fact("check.bonus", types.INT, "Added to the total; it starts at 0.", changeable=True),
        Fact("check.dice", types.DICE, "The dice to roll.", changeable=True),
        Fact(
            "check.target",
            types.INT,
            "The target number. An opposed check does not use it.",
            changeable=True,
        ),
    ),
    grants=True,
    bears=_BEARS,
)
CHECK_ROLLED = Event(
    "check_rolled",
    "The dice of a skill check have been rolled.",
    (ROLLER, RIVAL),
    (
        *_CHECK,
        _TOTAL,
        Fact("check.total", types.INT, "Dice, rank, modifier and bonus.", changeable=True),
    ),
    bears=_BEARS,
)
CHECK_GRADED = Event(
    "check_graded",
    "A skill check's total has been compared with the target number or with the rival's total.",
    (ROLLER, RIVAL),
    (
        *_CHECK,
        _TOTAL,
        Fact("check.margin", types.INT, "The total less what it was compared with."),
        Fact(
            "check.grade",
            types.reference("grade"),
            "The grade, which decides whether an unopposed check succeeds.",
            changeable=True,
        ),
    ),
    bears=_BEARS,
)

EVENTS = (TEST_DECLARED, TEST_ROLLED, CHECK_DECLARED, CHECK_ROLLED, CHECK_GRADED)
ANALYSIS = Analysis(EVENTS)
