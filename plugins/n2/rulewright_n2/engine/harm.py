"""What a model has suffered, and the state that this leaves it in."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias, get_args

from rulewright.runtime import Borne, Entry, InputError, Outcome, Table
from rulewright.runtime.types import choice

from .declaration import Encounter
from .entries import Core
from .events import HITTING, MODEL_FELL
from .models import Model

State: TypeAlias = Literal["unhurt", "wounded", "unconscious", "dead"]
STATE = choice(*get_args(State))


class Splash(NamedTuple):
    """A hit that a model gives its attacker by being wounded."""

    damage: int
    ammunition: Entry | None


class Drain(NamedTuple):
    """Wounds that an attacker takes from its target."""

    most: int
    wounds: int


class Harm(NamedTuple):
    wounds: int
    """Earlier wounds are included. Counting stops once a further wound could change nothing."""
    killed: bool = False
    conditions: frozenset[Entry] = frozenset()
    splashes: tuple[Splash, ...] = ()
    drains: tuple[Drain, ...] = ()
    by_enemy: bool = False
    """Whether the enemy's own attack caused any of the wounds."""
    splashed_by: frozenset[Entry] = frozenset()
    """The ammunition of any splashes that caused wounds."""

    def after(self, outcome: Outcome) -> "Harm":
        """With the verbs of an event carried out."""
        if not outcome.actions:
            return self
        applied = {action.subject for action in outcome.actions if action.verb == "apply"}
        drains = [Drain(a.clauses["to"], a.subject) for a in outcome.actions if a.verb == "drain"]
        return self._replace(
            conditions=self.conditions | applied,
            splashes=tuple(sorted((*self.splashes, *_splashes(outcome)), key=_weakest_first)),
            drains=tuple(sorted((*self.drains, *drains))),
        )


class Fate(NamedTuple):
    state: State
    conditions: tuple[Entry, ...]
    splashes: tuple[Splash, ...] = ()
    """The hits that its fall gives the attacker."""
    operator: State | None = None
    granted: tuple[Borne, ...] = ()
    suppressed: frozenset[Borne] = frozenset()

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


def require_conscious(table: Table, core: Core, model: Model, enemy: Model) -> None:
    harm = harm_so_far(core, model)
    if model.action != "none" and fate_of(table, core, model, harm, enemy).is_down:
        raise InputError(
            f"the {model.name} is unconscious, and cannot act",
            f"lower `{model.prefix}wounds_taken`, or make its action `none`",
        )


def wounds_gained(model: Model, drains: tuple[Drain, ...]) -> int:
    before = left = model.endurance - model.wounds_taken
    for drain in drains:
        left = max(left, min(left + drain.wounds, drain.most))
    return left - before


def fate_of(table: Table, core: Core, model: Model, harm: Harm, attacker: Model) -> Fate:
    """The attacker's rules are in play only if its own attack wounded the model."""
    state = _state(core, model.endurance, harm.wounds, harm.killed)
    if state in ("unhurt", "wounded"):
        return Fate(state, _by_name(harm.conditions))
    cause = attacker if harm.by_enemy else Model()
    cause = replace(cause, rules=(*cause.rules, *harm.splashed_by.difference(cause.rules)))
    facts = dict.fromkeys(("fall.ignored", "fall.fatal", "fall.ejects"), False) | {
        "fall.dead": state == "dead",
        "fall.outright": harm.killed,
        "fall.overkill": int(harm.wounds > fatal_wounds(core, model)),
    }
    outcome = Encounter.between(HITTING, cause, model).outcome(table, MODEL_FELL, facts)
    if outcome.value("fall.fatal", False):
        state = "dead"
    elif state == "unconscious" and outcome.value("fall.ignored", False):
        state = "wounded"
    operator = None
    if model.operator_wounds and outcome.value("fall.ejects", False):
        operator = _state(core, model.operator_wounds, harm.wounds - model.endurance, harm.killed)
    return Fate(
        state,
        _by_name(harm.after(outcome).conditions),
        tuple(sorted(_splashes(outcome), key=_weakest_first)),
        operator,
        outcome.granted,
        frozenset(outcome.suppressed),
    )


def _state(core: Core, endurance: int, wounds: int, killed: bool) -> State:
    if killed or wounds >= endurance + core.wounds_to_die:
        return "dead"
    return "unconscious" if wounds >= endurance else "wounded" if wounds > 0 else "unhurt"


def _splashes(outcome: Outcome) -> list[Splash]:
    return [Splash(a.subject, a.clauses.get("with")) for a in outcome.actions if a.verb == "splash"]


def _weakest_first(splash: Splash) -> tuple[int, str]:
    return splash.damage, str(splash.ammunition or "")


def _by_name(conditions: frozenset[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(conditions, key=lambda entry: str(entry).casefold()))
