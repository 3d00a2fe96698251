"""The names and types of the events and procedures that packs declare.

They are read before any body, so that effects, tests and procedures can use them in any order.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..diagnostics import Diagnostic, Related, error
from ..model.kinds import Kind
from ..model.packs import Pack
from ..model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ..model.system import System
from ..runtime import types
from ..runtime.analysis import RULES_FACT
from ..runtime.spelling import attribute_name
from ..runtime.values import FrozenMap, Span
from ..source import Place, Source
from ..syntax import tree
from .headers import ID, default_name, invalid_id, named_type

D = TypeVar("D", DeclaredEvent, DeclaredProcedure)
Node = tree.EventDefinition | tree.ProcedureDefinition | tree.Broken

_OWN_WORDS = ("self", "bearer", "opponent")


class Written(NamedTuple):
    pack: str
    source: Source
    node: Node


class Signatures(NamedTuple):
    """Their text, defaults and code are not filled in."""

    events: Mapping[str, DeclaredEvent] = FrozenMap()
    procedures: Mapping[str, DeclaredProcedure] = FrozenMap()
    in_error: frozenset[str] = frozenset()
    """The names of those that could not be read. Using one is no further error."""

    def seen_from(self, packs: Collection[str]) -> "Signatures":
        return Signatures(
            {name: each for name, each in self.events.items() if each.pack in packs},
            {name: each for name, each in self.procedures.items() if each.pack in packs},
            self.in_error,
        )


def definitions_in(pack: Pack, document: tree.Document) -> list[Written]:
    broken = (tree.BROKEN_EVENT, tree.BROKEN_PROCEDURE)
    return [
        Written(pack.name, document.source, node)
        for node in document.declarations
        if isinstance(node, tree.EventDefinition | tree.ProcedureDefinition)
        or (isinstance(node, tree.Broken) and node.kind and node.kind.text in broken)
    ]


def read_signatures(
    written: Sequence[Written], packs: Sequence[Pack], system: System, kinds: Mapping[str, Kind]
) -> tuple[Signatures, list[Diagnostic]]:
    events: dict[str, DeclaredEvent] = {}
    procedures: dict[str, DeclaredProcedure] = {}
    in_error: set[str] = set()
    problems: list[Diagnostic] = []

    def add(noun: str, new: D, known: dict[str, D], of_system: Collection[str]) -> None:
        if new.id in of_system:
            message = f"the system `{system.name}` already has the {noun} `{new.id}`"
            first = Related("this pack brings that system", packs[0].place)
        elif known.setdefault(new.id, new) is not new:
            message = f"`{known[new.id].pack}` already defines the {noun} `{new.id}`"
            first = Related("the first", known[new.id].place)
        else:
            return
        in_error.add(new.id)
        problems.append(error("name-taken", message, new.place, "choose another name", [first]))

    for pack, source, node in written:
        reader = _Reader(pack, source, kinds)
        if isinstance(node, tree.EventDefinition):
            event = reader.event(node)
            if not reader.problems:
                add("event", event, events, [each.name for each in system.events])
        elif isinstance(node, tree.ProcedureDefinition):
            procedure = reader.procedure(node)
            if not reader.problems:
                add("procedure", procedure, procedures, system.procedures)
        if node.id and (reader.problems or isinstance(node, tree.Broken)):
            in_error.add(node.id.text)
        problems += reader.problems
    return Signatures(events, procedures, frozenset(in_error)), problems


class _Reader:
    def __init__(self, pack: str, source: Source, kinds: Mapping[str, Kind]) -> None:
        self.problems: list[Diagnostic] = []
        self._pack = pack
        self._source = source
        self._kinds = kinds

    def event(self, node: tree.EventDefinition) -> DeclaredEvent:
        roles = tuple(role.text for role in node.roles)
        self._check_names("event", [node.id])
        self._check_names("role", node.roles, _OWN_WORDS)
        if not roles:
            message, hint = "this event has no role", "say who bears its rules: `role player`"
            self.problems.append(error("missing-field", message, self._at(node.id), hint))
        # Whatever ends in `.rules` is read as all that a role bears.
        borne = (slot.name.text for slot in node.slots if slot.name.text.endswith(RULES_FACT))
        taken = (*_OWN_WORDS, *roles, *borne)
        self._check_names("fact", [slot.name for slot in node.slots], taken)
        return DeclaredEvent(
            id=node.id.text,
            name=default_name(node.id.text),
            pack=self._pack,
            place=self._at(node.id),
            roles=roles,
            facts=tuple(self._slots(node.slots)),
        )

    def procedure(self, node: tree.ProcedureDefinition) -> DeclaredProcedure:
        inputs = [slot for slot in node.slots if slot.keyword == "input"]
        outputs = [slot for slot in node.slots if slot.keyword == "output"]
        self._check_names("procedure", [node.id])
        self._check_names("input", [slot.name for slot in inputs], ("self",))
        # The result of a roll in Python has its `trace` beside the outputs.
        self._check_names("output", [slot.name for slot in outputs], ("trace",))
        return DeclaredProcedure(
            id=node.id.text,
            name=node.name.value if node.name else default_name(node.id.text),
            pack=self._pack,
            place=self._at(node.id),
            inputs=tuple(self._slots(inputs)),
            outputs=tuple(self._slots(outputs)),
        )

    def _at(self, node: tree.Word | tree.SpanLiteral) -> Place:
        return Place(self._source, node.start, node.end)

    def _check_names(
        self, noun: str, names: Sequence[tree.Word], taken: Collection[str] = ()
    ) -> None:
        seen: dict[str, tree.Word] = {}
        for word in names:
            place, parts = self._at(word), word.text.split(".") if noun == "fact" else [word.text]
            # Inputs and outputs become attributes in Python, where `class` is spelt `class_`.
            key = attribute_name(word.text) if noun in ("input", "output") else word.text
            if not all(map(ID.fullmatch, parts)):
                self.problems.append(invalid_id(f"the name of this {noun}", word.text, place))
            elif word.text in taken or (parts[1:] and parts[0] in _OWN_WORDS):
                message = f"`{word.text}` already has a meaning here"
                self.problems.append(error("name-in-use", message, place, "choose another name"))
            elif (other := seen.setdefault(key, word)) is not word:
                message, hint = f"there are two {noun}s called `{word.text}`", None
                if other.text != word.text:
                    message = f"`{other.text}` and `{word.text}` are both `{key}` in Python"
                    hint = "choose another name"
                first = [Related("the first", self._at(other))]
                self.problems.append(error("duplicate-parameter", message, place, hint, first))

    def _slots(self, slots: Sequence[tree.Slot]) -> Iterator[Slot]:
        for keyword, name, written, is_list, default, description in slots:
            type, span = self._type(written)
            yield Slot(
                name.text,
                types.ListOf(type) if is_list else type,
                " ".join(description.value.split()) if description else "",
                self._at(name),
                span,
                optional=default is not None or (is_list and keyword == "input"),
                changeable=keyword == "changes",
            )

    def _type(self, written: tree.Word | tree.SpanLiteral) -> tuple[types.Type, Span | None]:
        if isinstance(written, tree.Word):
            return named_type(self._source, written, self._kinds, self.problems), None
        least, most, *_ = written
        if least is not None and most is not None and least > most:
            place, fix = self._at(written), f"{most}..{least}"
            self.problems.append(
                error("backwards-span", "this span is empty", place, f"write `{fix}`", (), fix)
            )
        return types.INT, Span(least, most)
