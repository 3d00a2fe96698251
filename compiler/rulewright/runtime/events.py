"""How a system declares its events: the vocabulary in which packs write effects."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .types import Member, Type
from .values import FrozenMap


class Fact(NamedTuple):
    """Something that an effect may read during an event, such as `attack.damage`."""

    path: str
    type: Type
    description: str
    changeable: bool = False
    label: str = ""
    """What traces call it; by default the path's last word."""
    only_in: str | None = None
    """The one kind whose effects may read it. Its value comes from `Borne.facts`."""
    counts_dice: bool = False
    """It is a number of the game's special dice, so `+= 2CD` means `+= 2`."""


class Verb(NamedTuple):
    """A statement `VERB [SUBJECT] [PREPOSITION VALUE]…` that the engine carries out.

    A subject or clause is optional if its type is `Maybe`. The prepositions are `to`, `for`,
    `from`, `with`, `as`, `by` and `against`.
    """

    name: str
    description: str
    subject: Type | None = None
    clauses: Mapping[str, Type] = FrozenMap()
    rated: bool = True
    """Whether an entry named as the subject needs its arguments, as it would to be applied."""
    brings: bool = False
    """Whether the entries that it is given may stay in play afterwards."""
    fires: tuple[str, ...] = ()
    """The events that carrying it out may fire. The entries that it is given may hear them."""


class Request(NamedTuple):
    """A call such as `test(resistance, difficulty: 2)` that the engine answers in every mode."""

    name: str
    description: str
    parameters: tuple[Member, ...]
    returns: Type
    fires: tuple[str, ...] = ()
    """The events that answering it may fire."""


@dataclass(frozen=True, eq=False)
class Event:
    """A moment in a procedure. The first role is the default.

    Besides its facts, effects may read `ROLE.rules`: all that the role bears, once settled.
    """

    name: str
    description: str
    roles: tuple[str, ...]
    facts: tuple[Fact, ...] = ()
    verbs: tuple[Verb, ...] = ()
    """In the order in which they are carried out when several effects use them."""
    requests: tuple[Request, ...] = ()
    grants: bool = False
    """Whether `grant` and `suppress` are allowed."""
    bears: tuple[str, ...] = ()
    """The kinds that a role usually bears. In `grant shock` the first with that id is meant."""

    def label(self, path: str) -> str:
        declared = next((fact.label for fact in self.facts if fact.path == path), "")
        return declared or path.rpartition(".")[2].replace("_", " ")
