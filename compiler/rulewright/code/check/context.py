"""What one effect, formula or procedure can see."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...diagnostics import error
from ...frozen import Frozen
from ...model.kinds import Kind
from ...model.system import Function, System
from ...model.values import Key
from ...names.finder import Finder, Spanned
from ...names.headers import ID, invalid_id
from ...names.signatures import Signatures
from ...runtime import types
from ...runtime.analysis import RULES_FACT
from ...runtime.events import Event, Fact
from ...runtime.procedures import Procedure
from ...source import Place
from ...syntax.tree import Word
from .. import tree

_ROLE_WORDS = ("bearer", "opponent")
_BORNE = types.ListOf(types.reference())


class ProcedureTypes(NamedTuple):
    """All that a test block needs to know of a procedure."""

    inputs: Mapping[str, types.Type]
    outputs: Mapping[str, types.Type]


def types_of(procedure: Procedure) -> ProcedureTypes:
    return ProcedureTypes(
        {each.name: each.type for each in procedure.inputs},
        {each.name: each.type for each in procedure.outputs},
    )


class Vocabulary(Frozen):
    """What the game, its plugins and its packs add to the language."""

    system: System
    kinds: Mapping[str, Kind]
    functions: Mapping[str, Function]
    declared: Signatures = Signatures()
    """The events and procedures of one pack and of those that it requires."""

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.system.events, *self._declared_events)

    @property
    def procedures(self) -> Mapping[str, Procedure]:
        return {**self.system.procedures, **self._declared_procedures}

    @cached_property
    def procedure_types(self) -> Mapping[str, ProcedureTypes]:
        """A snapshot saves these, so that checking an edited test seldom imports the engine."""
        return {name: types_of(each) for name, each in self.procedures.items()}

    @cached_property
    def modules(self) -> frozenset[str]:
        """Those that the kinds have in a generated package."""
        return frozenset(kind.plural for kind in self.kinds.values())

    @cached_property
    def _declared_events(self) -> tuple[Event, ...]:
        return tuple(event.as_event("") for event in self.declared.events.values())

    @cached_property
    def _declared_procedures(self) -> Mapping[str, Procedure]:
        return {name: each.as_procedure() for name, each in self.declared.procedures.items()}


@lru_cache(maxsize=100)
def _facts_by_path(event: Event) -> Mapping[str, Fact]:
    rules = (Fact(role + RULES_FACT, _BORNE, "") for role in event.roles)
    return {fact.path: fact for fact in (*rules, *event.facts)}


class Context:
    """The names that one piece of code can use, and what has been noted while checking it."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        finder: Finder,
        kind: Kind | None,
        owner: Key | None = None,
        event: Event | None = None,
        role: str = "",
    ) -> None:
        """A procedure has no `kind`, and only an effect has an `event`."""
        self.vocabulary = vocabulary
        self.finder = finder
        self.in_procedure = kind is None
        self.kind_name = kind.name if kind else ""
        self.fields = kind.fields if kind else {}
        self.owner = owner
        self.event = event
        self.role = role
        self.facts = _facts_by_path(event) if event else {}
        self.fields_given: frozenset[str] = frozenset()
        """Optional fields that the entry sets, and that therefore cannot be absent."""
        self.variables: dict[str, tree.Variable] = {}
        self.unknown_facts: set[str] = set()
        """The first words of the facts of a `fire` that is in error."""
        self.calls: dict[str, Place] = {}
        self.divisions: set[Place] = set()
        """Those whose divisor may be zero."""
        self.requests: dict[str, Spanned] = {}
        """Where each is first used."""
        self.no_requests = None if event or self.in_procedure else "a formula"
        """Names the construct that the code is inside, if requests are barred there."""
        self.loop_depth = self.deepest_loop = 0
        self.names_unsound_entry = False
        """Whether the code names an entry whose heading is in error. See `Declared.sound`."""

    def mistyped(self, node: Spanned, message: str, hint: str | None = None) -> tree.Constant:
        self.finder.report(error("effect-type", message, self.finder.at(node), hint))
        return tree.FAILED

    def own_entry(self) -> tree.Fact:
        return tree.Fact(types.reference(self.kind_name), tree.SELF)

    def bind(self, word: Word, type: types.Type) -> tree.Variable:
        """Introduce a `let` or loop name."""
        place = self.finder.at(word)
        if not ID.fullmatch(word.text):
            self.finder.report(invalid_id("a name", word.text, place))
        elif word.text in (*self.variables, "self", *(() if self.in_procedure else _ROLE_WORDS)):
            message = f"`{word.text}` already has a meaning here"
            self.finder.report(error("name-in-use", message, place, "choose another name"))
        self.variables[word.text] = tree.Variable(word.text, type)
        return self.variables[word.text]

    @contextmanager
    def block(self, *, loop: bool = False) -> Iterator[None]:
        outer = dict(self.variables)
        self.loop_depth += loop
        self.deepest_loop = max(self.deepest_loop, self.loop_depth)
        yield
        self.loop_depth -= loop
        self.variables = outer

    @contextmanager
    def barring_requests(self, construct: str, barred: bool = True) -> Iterator[None]:
        outer = self.no_requests
        self.no_requests = outer or (construct if barred and not self.in_procedure else None)
        yield
        self.no_requests = outer

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Check something only to learn its type. Its diagnostics and mentions are dropped."""
        finder = self.finder
        outer = finder.diagnostics, finder.mentions
        finder.diagnostics, finder.mentions = [], None
        yield
        finder.diagnostics, finder.mentions = outer

    def role_named(self, word: str) -> str | None:
        roles = self.event.roles if self.event else ()
        if word in roles:
            return word
        if word == "opponent" and len(roles) == 2:
            return roles[roles[0] == self.role]
        return self.role if word == "bearer" and roles else None
