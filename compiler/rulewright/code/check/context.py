"""What one effect or formula can see, and a record of what it used."""

import builtins
import keyword
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ...diagnostics import error
from ...model.kinds import Kind
from ...model.system import Function, System
from ...model.values import Key
from ...names.finder import Finder, Spanned
from ...names.headers import ID, invalid_id
from ...runtime import expressions, types
from ...runtime.events import Event, Fact
from ...syntax import tree
from ..python import FAILED, Typed

_PYTHON_NAMES = frozenset(
    {*keyword.kwlist, *dir(builtins), *expressions.__all__}
    | {"annotations", "ceil", "floor", "forward", "get", "it", "runtime", "standard_die", "steps"}
)


class Vocabulary(NamedTuple):
    """What the game and its plugins add to the language."""

    system: System
    kinds: Mapping[str, Kind]
    functions: Mapping[str, Function]


class Context:
    def __init__(
        self,
        vocabulary: Vocabulary,
        finder: Finder,
        kind: Kind,
        owner: Key | None = None,
        event: Event | None = None,
        role: str = "",
    ) -> None:
        self.vocabulary = vocabulary
        self.finder = finder
        self.kind = kind
        self.owner = owner
        self.event = event
        self.role = role
        self.facts: dict[str, Fact] = {}
        if event:
            borne = types.ListOf(types.reference())
            self.facts = {f"{r}.rules": Fact(f"{r}.rules", borne, "") for r in event.roles}
            self.facts |= {fact.path: fact for fact in event.facts}
        self.fields_given: frozenset[str] = frozenset()
        """Optional fields that the entry sets, and that therefore cannot be absent."""
        self.variables: dict[str, Typed] = {}
        self.variables_used: set[str] = set()
        self.reads: dict[str, types.Member] = {}
        self.imports: set[tuple[str, str]] = set()
        self.uses: set[Key] = set()
        self.ratings_read: set[Key] = set()
        self.requests: dict[str, Spanned] = {}
        self.no_requests = None if event else "a formula"
        """Names the construct that the code is inside, if requests are barred there."""
        self.loop_depth = self.deepest_loop = 0
        self.counts_steps = False
        self.names_unsound_entry = False
        self._taken = {kind.plural for kind in vocabulary.kinds.values()}

    def mistyped(self, node: Spanned, message: str, hint: str | None = None) -> Typed:
        self.finder.report(error("effect-type", message, self.finder.at(node), hint))
        return FAILED

    def imported(self, name: str, module: str = "rulewright.runtime") -> str:
        self.imports.add((module, name))
        return name

    def operation(self, name: str) -> str:
        """One of `runtime.expressions`."""
        return self.imported(name, "rulewright.runtime.expressions")

    def python_name(self, wanted: str) -> str:
        while wanted in self._taken or wanted in _PYTHON_NAMES:
            wanted += "_"
        self._taken.add(wanted)
        return wanted

    def read(self, path: str, type: types.Type) -> Typed:
        """A fact, or `self`, as a parameter of the compiled function."""
        if path not in self.reads:
            name = path if path == "self" else self.python_name(path.replace(".", "_"))
            self.reads[path] = types.Member(name, type)
        return Typed(type, self.reads[path].name)

    def own_entry(self) -> Typed:
        return self.read("self", types.reference(self.kind.name))

    def bind(self, word: tree.Word, type: types.Type) -> str:
        """Introduce a `let` or loop name, and give its name in Python."""
        place = self.finder.at(word)
        if not ID.fullmatch(word.text):
            self.finder.report(invalid_id("a name", word.text, place))
        elif word.text in self.variables or word.text in ("self", "bearer", "opponent"):
            message = f"`{word.text}` already has a meaning here"
            self.finder.report(error("name-in-use", message, place, "choose another name"))
        self.variables[word.text] = Typed(type, self.python_name(word.text))
        return self.variables[word.text].code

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
        self.no_requests = outer or (construct if barred else None)
        yield
        self.no_requests = outer

    def looped(self, items: str) -> str:
        """Loops inside loops share one count of steps."""
        if not self.loop_depth:
            return items
        self.counts_steps = True
        self.operation("Steps")
        return f"steps({items})"

    def role_named(self, word: str) -> str | None:
        roles = self.event.roles if self.event else ()
        if word in roles:
            return word
        if word == "opponent" and len(roles) == 2:
            return roles[roles[0] == self.role]
        return self.role if word == "bearer" and roles else None
