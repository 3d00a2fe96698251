"""Skill checks, against the target number or against a rival."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rulewright.runtime import (
    Borne,
    Dice,
    FrozenMap,
    InPlay,
    Outcome,
    Output,
    Procedure,
    Rulebook,
    RuleError,
    Table,
    Then,
    in_play,
    stage,
    types,
    weigh,
)

from .entries import Grade, Numbers, core_numbers
from .events import CHECK_DECLARED, CHECK_GRADED, CHECK_ROLLED, RIVAL, ROLLER
from .rollers import CHECK_INPUTS, Roller, read_roller, roll_total
from .unused_inputs import warn_of_unused

_ACTOR = "actor"
_EVENTS = (CHECK_DECLARED, CHECK_ROLLED, CHECK_GRADED)


class Check(NamedTuple):
    """One side's check, declared and ready to roll."""

    rules: InPlay
    facts: FrozenMap[str, Any]
    dice: Dice
    added: int
    target: int
    purpose: str


class Rolled(NamedTuple):
    dice: int
    total: int


def modifier(core: Numbers, score: int) -> int:
    """The table's row for a characteristic, continued in equal bands beyond the last row."""
    ends = [row.max for row in core.modifiers if row.max is not None]
    if len(ends) < len(core.modifiers) or score <= max(ends):
        return core.modifiers.at(score)
    bands_beyond = (score - max(ends) - 1) // core.modifier_step + 1
    return core.modifiers.at(max(ends)) + bands_beyond


def _declare(
    table: Table, core: Numbers, roller: Roller, rival: Roller | None, purpose: str
) -> tuple[Check, Outcome]:
    own = [Borne(ROLLER, entry) for entry in roller.rules]
    in_play(own).note_table_rulings(table)
    rules = in_play(own + [Borne(RIVAL, entry) for entry in (rival.rules if rival else ())])
    facts = {
        "check.skill": roller.skill,
        "check.characteristic": roller.characteristic,
        "check.difficulty": roller.difficulty,
        "check.opposed": rival is not None,
    }
    dice = roller.difficulty.check_dice
    table.note(f"roll {dice}", roller.difficulty)
    numbers = {
        "check.score": roller.score,
        "check.rank": roller.rank,
        "check.bonus": 0,
        "check.target": core.target,
    }
    declared = rules.fire(table, CHECK_DECLARED, {**facts, **numbers, "check.dice": dice})
    score, rank, bonus, target = (declared.value(path, base) for path, base in numbers.items())
    score = max(score, 0)
    from_score = modifier(core, score)
    table.note(
        f"{roller.characteristic or 'a characteristic of'} {score} gives {from_score:+}", core
    )
    table.note(f"rank {rank} gives {rank:+}" if roller.skill else f"Rank {rank}", roller.skill)
    dice = declared.value("check.dice", dice)
    added = from_score + rank + bonus
    return Check(declared.in_play, FrozenMap(facts), dice, added, target, purpose), declared


def _with_changes(check: Check, by_rival: Outcome) -> Check:
    """The check, with what was granted and suppressed while the other side was the roller."""

    def swapped(items: Iterable[Borne]) -> list[Borne]:
        return [each._replace(role=RIVAL if each.role == ROLLER else ROLLER) for each in items]

    borne = (*check.rules.borne, *swapped(by_rival.granted))
    suppressed = (*check.rules.suppressed, *swapped(by_rival.suppressed))
    return check._replace(rules=in_play(borne, suppressed))


@stage
def _roll(table: Table, check: Check) -> Rolled:
    dice = roll_total(table, check.dice, check.purpose)
    total = dice + check.added
    table.note(f"Total: {dice} {'-' if check.added < 0 else '+'} {abs(check.added)} = {total}")
    facts = {**check.facts, "roll.total": dice, "check.total": total}
    return Rolled(dice, check.rules.fire(table, CHECK_ROLLED, facts).value("check.total", total))


def _grade(table: Table, core: Numbers, check: Check, rolled: Rolled, target: int) -> Grade:
    margin = rolled.total - target
    grade = core.grades.at(margin)
    table.note(f"{rolled.total} against {target} is a margin of {margin:+}", grade)
    facts = {**check.facts, "roll.total": rolled.dice, "check.margin": margin, "check.grade": grade}
    return check.rules.fire(table, CHECK_GRADED, facts).value("check.grade", grade)


def _play_unopposed(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    core = core_numbers(rules)
    check, _ = _declare(table, core, read_roller(rules, inputs), None, "check")
    warn_of_unused(table, rules, inputs, _EVENTS, {"": ROLLER})
    rolled = _roll(table, check)
    grade = _grade(table, core, check, rolled, check.target)
    table.report("success", grade.succeeds)
    table.report("grade", grade)
    table.report("margin", rolled.total - check.target)


@stage
def _roll_until_unequal(
    table: Table, actor: Check, rival: Check
) -> tuple[Rolled, Rolled] | Then[tuple[Rolled, Rolled]]:
    first, second = _roll(table, actor), _roll(table, rival)
    if first.total != second.total:
        return first, second
    table.note(f"Both have {first.total}, so both roll again")
    return _roll_until_unequal.then(actor, rival)


def _refuse_certain_tie(table: Table, *checks: Check) -> None:
    totals = {each.total for check in checks for each in weigh(_roll.then(check), table).results}
    if len(totals) == 1:
        raise RuleError(f"both sides always total {totals.pop()}, so the tie can never be broken")


def _play_opposed(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    core = core_numbers(rules)
    actor, rival = (read_roller(rules, inputs, f"{side}.") for side in (_ACTOR, RIVAL))
    warn_of_unused(table, rules, inputs, _EVENTS * 2, {f"{_ACTOR}.": None, f"{RIVAL}.": None})
    table.section("Actor")
    actors_check, by_actor = _declare(table, core, actor, rival, "actor's")
    table.section("Rival")
    rivals_check, by_rival = _declare(table, core, rival, actor, "rival's")
    actors_check = _with_changes(actors_check, by_rival)
    rivals_check = _with_changes(rivals_check, by_actor)
    _refuse_certain_tie(table, actors_check, rivals_check)

    table.section("Contest")
    first, second = _roll_until_unequal(table, actors_check, rivals_check)
    table.report("success", first.total > second.total)
    table.report("margin", first.total - second.total)
    table.section("Actor's result")
    table.report("actor.grade", _grade(table, core, actors_check, first, second.total))
    table.section("Rival's result")
    table.report("rival.grade", _grade(table, core, rivals_check, second, first.total))


_GRADE = types.reference("grade")

SKILL_CHECK = Procedure(
    "skill_check",
    "Add a rank and a characteristic's modifier to the difficulty's dice, against the target.",
    CHECK_INPUTS,
    (
        Output("success", types.BOOL, "Whether the check succeeds."),
        Output("grade", _GRADE, "How well or badly it went."),
        Output("margin", types.INT, "The total less the target number."),
    ),
    _play_unopposed,
)

OPPOSED_CHECK = Procedure(
    "opposed_check",
    "Two skill checks, each against the other's total. Ties are rolled again.",
    tuple(
        each._replace(name=f"{side}.{each.name}")
        for side in (_ACTOR, RIVAL)
        for each in CHECK_INPUTS
    ),
    (
        Output("success", types.BOOL, "Whether the actor wins."),
        Output("margin", types.INT, "The actor's total less the rival's."),
        Output("actor.grade", _GRADE, "The actor's grade, against the rival's total."),
        Output("rival.grade", _GRADE, "The rival's grade, against the actor's total."),
    ),
    _play_opposed,
)
