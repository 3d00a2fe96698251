"""What a model has suffered, and the state that this leaves it in."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from rulewright.runtime import Entry, InputError, Outcome, Table
from rulewright.runtime.types import choice

from .declaration import Encounter
from .entries import Core
from .events import HITTING, MODEL_FELL
from .models import Model

State: TypeAlias = Literal["unhurt", "wounded", "unconscious", "dead"]
STATE = choice(*get_args(State))


class Harm(NamedTuple):
    wounds: int
    """With those from before. They are counted to one more than it takes to kill."""
    killed: bool = False
    conditions: frozenset[Entry] = frozenset()
    splashes: tuple[int, ...] = ()
    """The damage of each hit that these wounds give the attacker."""

    def after(self, outcome: Outcome) -> "Harm":
        """With the verbs of an event carried out."""
        if not outcome.actions:
            return self
        applied = {action.subject for action in outcome.actions if action.verb == "apply"}
        splashes = [action.subject for action in outcome.actions if action.verb == "splash"]
        return self._replace(
            conditions=self.conditions | applied,
            splashes=tuple(sorted((*self.splashes, *splashes))),
        )


class Fate(NamedTuple):
    state: State
    conditions: tuple[Entry, ...]

    @property
    def is_down(self) -> bool:
        return self.state in ("unconscious", "dead")


def fatal_wounds(core: Core, model: Model) -> int:
    return model.endurance + core.wounds_to_die


def harm_so_far(core: Core, model: Model) -> Harm:
    if model.wounds_taken >= fatal_wounds(core, model):
        raise InputError(
            f"`{model.prefix}wounds_taken` is {model.wounds_taken}, so the {model.name} is "
            "already dead",
            f"it dies at {fatal_wounds(core, model)}",
        )
    return Harm(model.wounds_taken)


def fate_of(table: Table, core: Core, model: Model, harm: Harm, attacker: Model) -> Fate:
    """The attacker's rules have a say only if it wounded the model."""
    overkill = harm.wounds - fatal_wounds(core, model)
    dead = harm.killed or overkill >= 0
    state: State = "wounded" if harm.wounds else "unhurt"
    if dead or harm.wounds >= model.endurance:
        cause = attacker if dead or harm.wounds > model.wounds_taken else Model()
        facts = {"fall.dead": dead, "fall.outright": harm.killed, "fall.ignored": False}
        outcome = Encounter(HITTING, cause, model).outcome(
            table, MODEL_FELL, facts | {"fall.overkill": max(overkill, 0)}
        )
        harm = harm.after(outcome)
        state = "dead" if dead else state if outcome.value("fall.ignored", False) else "unconscious"
    return Fate(state, tuple(sorted(harm.conditions, key=lambda entry: (entry.id, str(entry)))))
