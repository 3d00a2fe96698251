"""Playing a procedure once, on seeded or scripted dice."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, Protocol, TypeVar, runtime_checkable

from . import limits
from .dice import Die, die_symbol, spell_face
from .entries import Entry
from .errors import ScriptError, TooLargeError
from .spelling import listing
from .table import Pool, Scores, Step, Table, Then

R = TypeVar("R")


class Paused(BaseException):
    """Play stops until someone answers a prompt. Not an `Exception`, so no engine catches it."""

    def __init__(self, prompt: Mapping[str, object]) -> None:
        self.prompt = prompt
        self.trace: tuple[Step, ...] = ()
        """What has happened so far."""


@runtime_checkable
class DiceSource(Protocol):
    def draw(self, die: Die, count: int, purpose: str) -> tuple[int, ...]:
        """Face positions, from 1."""

    def finish(self) -> None:
        """Called when play ends."""


class SeededDice:
    def __init__(self, seed: int | None) -> None:
        from random import Random  # Odds never need it, and it is slow to import.

        self._random = Random(seed)

    def draw(self, die: Die, count: int, purpose: str) -> tuple[int, ...]:
        return tuple(self._random.randint(1, len(die.faces)) for _ in range(count))

    def finish(self) -> None:
        pass


class ScriptedDice:
    """One queue of face positions for each die. A missing or leftover die is an error."""

    def __init__(self, script: Mapping[str, Iterable[int]]) -> None:
        self._queues: dict[str, deque[int]] = {}
        if not isinstance(script, Mapping) or not all(
            isinstance(p, Iterable) for p in script.values()
        ):
            raise ScriptError("scripted dice are a list for each die", 'such as {"d20": [4, 18]}')
        for name, positions in script.items():
            self._queues.setdefault(name.casefold().replace("d%", "d100"), deque()).extend(
                positions
            )

    def draw(self, die: Die, count: int, purpose: str) -> tuple[int, ...]:
        queue = self._queues.get(die.id, deque())
        if len(queue) < count:
            raise ScriptError(
                f"the {purpose} roll needs {count} {die.symbol}, and the script has "
                f"{len(queue)} left",
                f"add {count - len(queue)} more to `{die.symbol}`",
            )
        positions = tuple(queue.popleft() for _ in range(count))
        for position in positions:
            if type(position) is not int or not 1 <= position <= len(die.faces):
                raise ScriptError(
                    f"a {die.symbol} cannot show {position!r}",
                    f"script face positions, from 1 to {len(die.faces)}",
                )
        return positions

    def finish(self) -> None:
        unused = [
            f"{die_symbol(name)}: {', '.join(map(str, queue))}"
            for name, queue in sorted(self._queues.items())
            if queue
        ]
        if unused:
            raise ScriptError(f"scripted dice were left over ({'; '.join(unused)})")


class RolledTable(Table):
    """Plays one way through, keeping the outputs and a trace."""

    tracing = True

    def __init__(self, dice: DiceSource) -> None:
        self.outputs: dict[str, Hashable] = {}
        self.trace: list[Step] = []
        self.warnings: dict[tuple[str, str | None], None] = {}
        self.steps = 0
        self.spares_dice = False
        self._dice = dice
        self._section = ""

    def split(self, pool: Pool, positions: Collection[int]) -> tuple[Pool, Pool]:
        def part(wanted: bool) -> Pool:
            shown = tuple(p for p in pool.shown if (p in positions) == wanted)
            possible = tuple(p for p in pool.possible if (p in positions) == wanted)
            return Pool(len(shown), possible, shown)

        return part(True), part(False)

    def tally(self, pool: Pool, scores: Scores) -> tuple[int, ...]:
        return tuple(sum(scores[p - 1][i] for p in pool.shown) for i in range(len(scores[0])))

    def report(self, output: str, value: Hashable) -> None:
        if output in self.outputs:
            raise RuntimeError(f"the procedure reported `{output}` twice")
        self.outputs[output] = value

    def note(self, text: str, rule: Entry | None = None) -> None:
        self.trace.append(Step(text, rule, self._section))

    def section(self, title: str) -> None:
        self._section = title

    def warn(self, message: str, hint: str | None = None) -> None:
        self.warnings[message, hint] = None

    def spare_dice(self) -> None:
        self.spares_dice = True

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.ROLL_STEPS:
            raise self._too_long(f"this roll takes more than {limits.ROLL_STEPS:,} steps")

    def play(self, function: Callable[..., R | Then[R]], *args: Any) -> R:
        """`run`, for the start of a roll."""
        try:
            return self.run(function, args)
        except Paused as pause:
            pause.trace = tuple(self.trace)
            raise
        except RecursionError:
            raise self._too_long("this roll has too many steps inside one another") from None

    def _too_long(self, message: str) -> TooLargeError:
        """A refusal that names the rules which appear most in the trace."""
        busiest = Counter(step.rule.name for step in self.trace if step.rule).most_common(3)
        names = listing((name for name, _ in busiest), "and")
        return TooLargeError(
            message, f"rules that set each other off cause this; look at {names}" if names else None
        )

    def run(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> R:
        result: R | Then[R] = Then(function, args)
        while isinstance(result, Then):
            self.count_steps(1)
            result = result.function(self, *result.args)
        return result

    def _throw(self, die: Die, count: int, purpose: str) -> Pool:
        shown = self._dice.draw(die, count, purpose)
        if shown:
            faces = ", ".join(spell_face(die, position) for position in shown)
            self.note(f"{purpose[:1].upper()}{purpose[1:]} roll, {count}{die.symbol}: {faces}")
        return Pool(count, tuple(range(1, len(die.faces) + 1)), shown)
