"""Skill tests: plain, assisted and face to face."""

from __future__ import annotations

from collections.abc import Iterable
from operator import add
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import Die, Entry, Table, remembered, stage

from ..state.leaders import fire_for_leader
from ..state.parties import Party
from ..state.situation import Situation
from ..state.world import World
from ..vocabulary.entries import Skill
from ..vocabulary.events import TEST_DECLARED, TEST_RESOLVED, TEST_ROLLED

_Scores: TypeAlias = tuple[tuple[int, ...], ...]

AFTER_ROLLING = (TEST_ROLLED, TEST_RESOLVED)
TESTING = (TEST_DECLARED, *AFTER_ROLLING)


class Attempt(NamedTuple):
    """One side's test. All but the last three fields are the facts `test.NAME`."""

    skill: Skill | None
    attribute: Entry | None
    relies_on: tuple[str, ...]
    purpose: str
    usual_d20s: int
    tn: int
    focus: int
    d20s: int
    complication_range: int
    difficulty: int = 1
    action: Entry | None = None
    opposed: bool = False
    bought_d20s: int = 0
    infinity_points: int = 0
    bonus_momentum: int = 0
    rerolls: int = 0
    assistants: tuple[tuple[int, int], ...] = ()
    """Each one's TN and Focus."""
    name: str = ""
    player: bool = False

    def facts(self) -> dict[str, Any]:
        return dict(zip(_FACT_PATHS, self, strict=False))


_FACT_PATHS = tuple(f"test.{name}" for name in Attempt._fields[:-3])


class Result(NamedTuple):
    success: bool
    momentum: int
    complications: int


class Side(NamedTuple):
    """A test that is ready to roll, in a situation whose actor makes it."""

    situation: Situation
    attempt: Attempt


def attempt_by(
    party: Party, skill: Skill | None, purpose: str, tn: int | None, attribute: Entry | None = None
) -> Attempt | None:
    """The party's usual test of a skill; None if its target number is not known."""
    tester = party.tester()
    numbers = tester.game.numbers
    known = party.target_number(skill, attribute) if tn is None else tn
    if known is None:
        return None
    expertise, focus = tester.ranks(skill) if skill else (0, 0)
    from_sheet = tn is None and party.given.tn is None
    untrained = from_sheet and skill is not None and not (expertise or focus)
    return Attempt(
        skill,
        attribute or (skill.attribute if skill else None),
        skill.relies_on if skill else (),
        purpose,
        usual_d20s=party.usual_d20s(),
        tn=known,
        focus=focus if party.given.focus is None else party.given.focus,
        d20s=party.usual_d20s(),
        complication_range=numbers.complication_range + untrained * numbers.untrained_range,
        name=party.name,
        player=party.player,
    )


def best_skill(party: Party, skills: Iterable[Skill]) -> Skill | None:
    """The one with the highest target number and then Focus; the first if that does not decide."""
    tester = party.tester()
    return max(
        skills, key=lambda s: (tester.target_number(s) or 0, tester.ranks(s)[1]), default=None
    )


def make_test(table: Table, situation: Situation, attempt: Attempt) -> tuple[Result, World]:
    """A whole unopposed test."""
    side = declare(table, situation, attempt)
    (result,), world = roll_and_resolve(table, *ready((side,), side.situation.world))
    return result, world or side.situation.world


def declare(table: Table, situation: Situation, attempt: Attempt) -> Side:
    facts = attempt.facts()
    by_leader: dict[str, Any] = {}
    world = situation.world
    if world.parties[situation.seat].acting_leader():
        by_leader, world = fire_for_leader(table, world, situation.seat, TEST_DECLARED, facts)
    facts |= by_leader
    outcome, situation = situation.with_world(world).fire(table, TEST_DECLARED, facts)
    changed: dict[str, Any] = {
        path.removeprefix("test."): max(0, value)
        for path, value in (by_leader | outcome.changed(facts)).items()
    }
    return Side(situation, attempt._replace(**changed) if changed else attempt)


def ready(sides: tuple[Side, ...], world: World) -> tuple[Die, tuple[Side, ...]]:
    """The arguments for `roll_and_resolve`: one declared test, or two that are face to face."""
    if len(sides) == 2:
        sides = _face_to_face(*sides, world.game.numbers.face_to_face_difficulty)
    whole = tuple(Side(situation.with_world(world), attempt) for situation, attempt in sides)
    parts = tuple(Side(each.passive_part(AFTER_ROLLING), attempt) for each, attempt in whole)
    # What one side's effects do can change what the other side's read.
    return world.game.test_die, parts if all(part.passive for part, _ in parts) else whole


def _face_to_face(first: Side, second: Side, level: int) -> tuple[Side, Side]:
    def against(side: Side, other: Side) -> Side:
        handed_over = max(0, other.attempt.difficulty - level)
        attempt = side.attempt._replace(
            difficulty=min(side.attempt.difficulty, level),
            bonus_momentum=side.attempt.bonus_momentum + handed_over,
        )
        return Side(side.situation, attempt)

    return against(first, second), against(second, first)


def roll_and_resolve(
    table: Table, die: Die, sides: tuple[Side, ...]
) -> tuple[tuple[Result, ...], World | None]:
    """Each side's result. The world is None if no effect could have changed it."""
    world = None if sides[0].situation.passive else sides[0].situation.world
    rolled = []
    for situation, attempt in sides:
        result, situation = _roll(table, die, situation.with_world(world), attempt)
        world = world and situation.world
        rolled.append(result)
    if len(sides) == 2:
        rolled = _compare(table, sides, rolled)
    results = []
    for (situation, attempt), result in zip(sides, rolled, strict=True):
        facts = attempt.facts() | {f"test.{name}": n for name, n in result._asdict().items()}
        outcome, situation = situation.with_world(world).fire(table, TEST_RESOLVED, facts)
        world = world and situation.world
        momentum = max(0, outcome.value("test.momentum", result.momentum)) if result.success else 0
        results.append(result._replace(momentum=momentum))
    return tuple(results), world


def _roll(
    table: Table, die: Die, situation: Situation, attempt: Attempt
) -> tuple[Result, Situation]:
    if table.tracing:
        table.note(_describe(attempt, die))
    scores = _scores(die, attempt.tn, attempt.focus, attempt.complication_range)
    may_reroll = (
        not situation.optimising or "test.rerolls" in situation.forecast((TEST_ROLLED,)).changes
    )
    thrown = _throw(table, die, scores, attempt.d20s, attempt.rerolls, may_reroll)
    help = (0, 0)
    if attempt.assistants:
        help = _assist(table, die, attempt.assistants, attempt.complication_range)
    automatic = attempt.infinity_points * scores[0][0]
    successes, complications = _with_help(thrown, automatic, help)
    facts = attempt.facts() | {"test.successes": successes, "test.complications": complications}
    outcome, situation = situation.fire(table, TEST_ROLLED, facts)
    if (more := outcome.value("test.rerolls", attempt.rerolls) - attempt.rerolls) > 0:
        thrown = _rerolled(table, die, scores, thrown, more)
        successes, complications = _with_help(thrown, automatic, help)
    if attempt.assistants and not successes:
        table.note("The leader scored nothing, so the help is lost")
    successes = max(0, outcome.value("test.successes", successes))
    complications = max(0, outcome.value("test.complications", complications))
    success = successes >= attempt.difficulty
    momentum = successes - attempt.difficulty + attempt.bonus_momentum if success else 0
    result = Result(success, momentum, complications)
    if table.tracing:
        table.note(_verdict(successes, attempt, result))
    return result, situation


def _with_help(thrown: tuple[int, ...], automatic: int, help: tuple[int, int]) -> tuple[int, int]:
    """Successes and Complications. Help counts only if the leader has a success."""
    own = thrown[0] + automatic
    return own and own + help[0], thrown[1] + help[1]


@stage
def _throw(
    table: Table, die: Die, scores: _Scores, d20s: int, rerolls: int, may_reroll: bool
) -> tuple[int, ...]:
    """The sums of the scores. Failed dice are counted only if more rerolls may follow."""
    pool = table.throw(die, d20s, "test")
    if not (rerolls or may_reroll):
        return table.end_with(pool, tuple(score[:2] for score in scores), lambda sums: sums)
    thrown = _rerolled(table, die, scores, table.tally(pool, scores), rerolls)
    return thrown if may_reroll else thrown[:2]


def _rerolled(
    table: Table, die: Die, scores: _Scores, thrown: tuple[int, ...], rerolls: int
) -> tuple[int, ...]:
    """Rerolls go to failed dice, and first to those that cause a Complication."""
    successes, complications, failed, fumbled = thrown
    count, mended = min(rerolls, failed), min(rerolls, fumbled)
    kept = (successes, complications - mended, failed - count, fumbled - mended)
    return tuple(map(add, kept, table.tally(table.throw(die, count, "second test"), scores)))


@stage
def _assist(
    table: Table, die: Die, assistants: tuple[tuple[int, int], ...], complication_range: int
) -> tuple[int, int]:
    *earlier, (tn, focus) = assistants
    before = _assist(table, die, tuple(earlier), complication_range) if earlier else (0, 0)
    pool = table.throw(die, 1, f"assistant's (TN {tn})")
    successes, complications, *_ = table.tally(pool, _scores(die, tn, focus, complication_range))
    return before[0] + successes, before[1] + complications


@remembered
def _scores(die: Die, tn: int, focus: int, complication_range: int) -> _Scores:
    """Each face's successes and Complications, whether it fails, and whether it does both."""
    safe = max(die.faces) - complication_range
    scored = ((2 if face <= focus else int(face <= tn), int(face > safe)) for face in die.faces)
    return tuple((hits, bad, int(not hits), int(bad and not hits)) for hits, bad in scored)


def _compare(table: Table, sides: tuple[Side, ...], rolled: list[Result]) -> list[Result]:
    """More Momentum wins; a player character wins a tie with anyone else."""
    ranks = [
        (result.success, result.momentum, side.attempt.player)
        for side, result in zip(sides, rolled, strict=True)
    ]
    won = [rolled[i].success and ranks[i] > ranks[1 - i] for i in (0, 1)]
    if table.tracing:
        winner = sides[won.index(True)].attempt.name if any(won) else "nobody"
        tied = any(won) and ranks[0][:2] == ranks[1][:2]
        table.note(f"Face to face: {winner} wins{' the tie, as a player character' * tied}")
    return [
        result if wins else Result(False, 0, result.complications)
        for result, wins in zip(rolled, won, strict=True)
    ]


def _describe(attempt: Attempt, die: Die) -> str:
    parts = [f"TN {attempt.tn}", f"Focus {attempt.focus}", f"difficulty {attempt.difficulty}"]
    if attempt.complication_range != 1:
        parts.append(f"Complications from {max(die.faces) - attempt.complication_range + 1}")
    if attempt.infinity_points:
        parts.append(f"{attempt.infinity_points}{die.symbol} set to {die.faces[0]}")
    return f"{attempt.skill or 'Skill'} test by {attempt.name}: {', '.join(parts)}"


def _verdict(successes: int, attempt: Attempt, result: Result) -> str:
    words = f"{successes} {'success' if successes == 1 else 'successes'}: "
    words += f"passed with {result.momentum} Momentum" if result.success else "failed"
    if result.success and attempt.bonus_momentum:
        words += f" ({attempt.bonus_momentum} of it bonus)"
    if result.complications:
        words += f", and {result.complications} Complication{'s' * (result.complications > 1)}"
    return words
