"""Resolving the body of a definition or a patch."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from ...code.check.context import Vocabulary
from ...code.compile import CompiledFormula, compile_effect, compile_formula
from ...diagnostics import Related, error, has_errors
from ...frozen import Frozen
from ...model.entries import Contribution, Effect
from ...model.kinds import Kind
from ...model.values import DiceValue
from ...names.finder import Finder
from ...names.headers import ID, invalid_id
from ...names.scope import Declared, Query
from ...runtime import types
from ...runtime.spelling import closest, with_article
from ...runtime.values import FrozenMap
from ...syntax import tree
from ...syntax.tokens import new_node
from .values import ValueReader, split_key, unless_any_failed


class PendingFormula:
    """Takes the place of a value until its formula is evaluated."""

    __slots__ = ("formula", "type")

    def __init__(self, formula: CompiledFormula, type: types.Type) -> None:
        self.formula = formula
        self.type = type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PendingFormula) and self.formula.code == other.formula.code

    def __hash__(self) -> int:
        return hash(self.formula.code)


class Amount(Frozen):
    """What `+=` adds to a number or to dice. No two are equal, so patches never clash over one."""

    value: int | DiceValue


class FieldChange(NamedTuple):
    """One change to a field, or to a part of it."""

    path: tuple[Any, ...]
    operator: tree.Operator
    value: Any
    """For `+=` and `-=`, a tuple of items, of a table's keys, or of one `Amount`."""
    line: tree.Field
    default: Any
    """For `+=` and `-=`, the schema's default."""


class ResolvedBody(NamedTuple):
    by: Contribution
    settings: tuple[FieldChange, ...]
    effects: tuple[tuple[Effect, tree.Word | None], ...]
    """Each with its label as written."""
    in_error: frozenset[str]
    """Fields, and labels of effects, that were meant but could not be read."""
    has_formulas: bool


_NONE: frozenset[str] = frozenset()


@lru_cache(maxsize=200)
def _plain_fields(kind: Kind) -> dict[Any, tuple[tuple[str], types.Type]]:
    """Each field that needs no special care: one path for all lines that set it, and its type."""
    fields = kind.all_fields
    return {name: ((name,), fields[name].type) for name in fields if name not in _SPECIAL}


SharedValues: TypeAlias = dict[tuple[Kind, str, str], tuple[Any, list[Query]]]
"""Short values by kind, field and text, each read once for a pack, with the names looked up.

For an item of a list, `[]` follows the field's name.
"""


class BodyReader:
    """Reads the bodies of one file."""

    def __init__(self, vocabulary: Vocabulary, finder: Finder, shared: SharedValues) -> None:
        self._vocabulary = vocabulary
        self._finder = finder
        self._values = ValueReader(finder)
        self._values.formula = self._formula
        self._values.kinds = vocabulary.kinds
        self._values.placeholders = self._placeholders
        self._shared = shared
        self._formulas = 0
        self._kind: Kind

    def read(self, owner: Declared, node: tree.Definition | tree.Patch) -> ResolvedBody:
        self._values.owner, self._formulas = owner, 0
        self._kind = self._vocabulary.kinds[owner.key.kind]
        fields, plain = self._kind.all_fields, _plain_fields(self._kind)
        settings: list[FieldChange] = []
        in_error: set[str] = set()
        for line in node.body.fields:
            key, operator, written = line
            name = key[0]
            if operator == ":" and name in plain:
                path, wanted = plain[name]
                if (value := self._value(name, written, wanted)) is not None:
                    settings.append(new_node(FieldChange, (path, ":", value, line, None)))
                    continue
            elif (read := self._line(line, node)) is not None:
                settings += read
                continue
            name = str(name).partition(".")[0]
            in_error.add(name if name in fields else closest(name, fields) or name)
        if len({setting.path for setting in settings}) < len(settings):
            self._report_duplicates(settings)
        effects = self._effects(owner, node.body, in_error) if node.body.effects else ()
        by = Contribution(self._finder.scope.pack.name, owner.key, self._finder.source, node)
        faults = frozenset(in_error) if in_error else _NONE
        return ResolvedBody(by, tuple(settings), effects, faults, self._formulas > 0)

    def _value(self, name: Any, node: tree.Value, wanted: types.Type) -> Any:
        finder = self._finder
        if type(node) not in _SHAREABLE or finder.mentions is not None:
            return self._values.read(node, wanted)
        text = finder.source.text[node.start : node.end]
        if known := self._shared.get((self._kind, name, text)):
            finder.asked += known[1]
            return known[0]
        before, asked = len(finder.diagnostics), len(finder.asked)
        if isinstance(wanted, types.ListOf) and (phrases := _phrases_in(node)):
            # Lists that differ still have items in common.
            items = [self._value(f"{name}[]", each, wanted.item) for each in phrases]
            value = unless_any_failed(tuple(items))
        else:
            value = self._values.read(node, wanted)
        # Prose and formulas depend on their entry.
        is_plain = _MARKS.isdisjoint(text)
        if is_plain and value is not None and len(finder.diagnostics) == before:
            self._shared[self._kind, name, text] = value, finder.asked[asked:]
        return value

    def _line(
        self, line: tree.Field, node: tree.Definition | tree.Patch
    ) -> list[FieldChange] | None:
        located = self._locate(line.key)
        if located is None:
            return None
        path, wanted = located
        if path[0] in ("abstract", "name") and not self._is_plain(line, node):
            return None
        if line.operator == ":":
            value = self._values.read(line.value, wanted)
        elif _is_amount(wanted) and not isinstance(line.value, tree.Formula):
            value = self._amount(line, wanted)
        else:
            value = self._items(line, wanted)
        if value is None:
            return None
        if path[0] == "formerly" and not self._are_ids(value, line):
            return None
        if line.operator == "+=" and isinstance(value, FrozenMap):
            return [FieldChange((*path, key), ":", item, line, None) for key, item in value.items()]
        return [FieldChange(path, line.operator, value, line, self._default_at(path))]

    def _locate(self, key: Any) -> tuple[tuple[Any, ...], types.Type] | None:
        """The path that a key names, and the type of what is there."""
        dotted = isinstance(key, tree.Word | tree.Untyped)
        head, *rest = split_key(tree.Word(*key)) if dotted else [key]
        field = self._values.member(head, self._kind.all_fields, with_article(self._kind.name))
        if field is None:
            return None
        path: list[Any] = [field.name]
        wanted = printed_type(self._kind) if field.name == "printed" else field.type
        for word in rest:
            if not isinstance(wanted, types.Record | types.MapOf):
                message = f"this is {types.describe(wanted)}, which has no `{word.text}`"
                self._finder.report(error("unknown-field", message, self._finder.at(word)))
                return None
            found = self._values.key(word, wanted)
            if found is None:
                return None
            path.append(found[0])
            wanted = found[1]
        return tuple(path), wanted

    def _amount(self, line: tree.Field, wanted: types.Type) -> tuple[Amount] | None:
        is_number = isinstance(line.value, tree.Integer)
        value = self._values.read(line.value, types.INT if is_number else wanted)
        return None if value is None else (Amount(value),)

    def _default_at(self, path: tuple[Any, ...]) -> Any:
        member = self._kind.all_fields[path[0]]
        type, default = member.type, member.default
        for step in path[1:]:
            inner = type.member(step) if isinstance(type, types.Record) else None
            default = inner and inner.default
            type = inner.type if inner else getattr(type, "value", types.ANY)
        return default

    def _items(self, line: tree.Field, wanted: types.Type) -> Any:
        if isinstance(wanted, types.OneOf):
            wanted = next((o for o in wanted.options if isinstance(o, types.ListOf)), wanted)
        if isinstance(line.value, tree.Formula) or not isinstance(
            wanted, types.ListOf | types.MapOf | types.Record
        ):
            what = "a formula" if isinstance(line.value, tree.Formula) else types.describe(wanted)
            message = f"`{line.operator}` needs a list, table, whole number or dice, not {what}"
            hint = "write `:` and the whole new value"
            self._finder.report(error("not-a-list", message, self._finder.at(line.key), hint))
            return None
        if line.operator == "+=":
            return self._values.read(line.value, wanted)
        if isinstance(wanted, types.Record):
            item: types.Type = types.choice(*(member.name for member in wanted.members))
        else:
            item = wanted.item if isinstance(wanted, types.ListOf) else wanted.key
        if isinstance(item, types.Reference):
            item = types.Reference(item.kinds, rated=False)
        return self._values.read(line.value, types.ListOf(item))

    def _is_plain(self, line: tree.Field, node: tree.Definition | tree.Patch) -> bool:
        """Whether this line may set a field that is read before formulas and patches apply."""
        name = line.key[0]
        if isinstance(line.value, tree.Formula):
            message = f"`{name}` cannot be a formula"
        elif name == "abstract" and isinstance(node, tree.Patch):
            message = "a patch cannot change whether an entry is abstract"
        else:
            return True
        self._finder.report(error("fixed-field", message, self._finder.at(line.key)))
        return False

    def _are_ids(self, ids: Any, line: tree.Field) -> bool:
        wrong = [id for id in ids if not ID.fullmatch(str(id))] if isinstance(ids, tuple) else [""]
        if wrong:
            problem = invalid_id("a former id", str(wrong[0]), self._finder.at(line.value))
            self._finder.report(problem._replace(replacement=None))
        return not wrong

    def _report_duplicates(self, settings: list[FieldChange]) -> None:
        first: dict[tuple[Any, ...], FieldChange] = {}
        for setting in settings:
            earlier = first.setdefault(setting.path, setting)
            if earlier is not setting and setting.operator == ":":
                self._values.duplicate(setting.line.key, earlier.line.key)

    def _effects(
        self, owner: Declared, body: tree.Body, in_error: set[str]
    ) -> tuple[tuple[Effect, tree.Word | None], ...]:
        finder = self._finder
        labels: dict[str, tree.Word] = {}
        effects = []
        for node in body.effects:
            if node.label and labels.setdefault(node.label.text, node.label) is not node.label:
                first = Related("the first", finder.at(labels[node.label.text]))
                message = f"two effects are named `{node.label.text}`"
                finder.report(
                    error("duplicate-label", message, finder.at(node.label), None, [first])
                )
            before = len(finder.diagnostics)
            effect = (
                compile_effect(self._vocabulary, finder, owner, body, node) if owner.sound else None
            )
            if effect and not has_errors(finder.diagnostics[before:]):
                effects.append((effect, node.label))
            else:
                in_error.add(f"on {(node.label or node.event).text}")
        return tuple(effects)

    def _formula(self, node: tree.Formula, wanted: types.Type) -> PendingFormula | None:
        self._formulas += 1
        formula = compile_formula(self._vocabulary, self._finder, self._kind, node, wanted)
        return PendingFormula(formula, wanted) if formula else None

    def _placeholders(self) -> list[str]:
        parameters = self._values.owner.parameters if self._values.owner else ()
        fields: Mapping[str, object] = self._kind.fields
        return [*(parameter.name for parameter in parameters), *fields, "name"]


_SPECIAL = frozenset({"abstract", "formerly", "name", "printed"})
_MARKS = frozenset("={[*")
_SHAREABLE = frozenset({tree.Phrase, tree.DiceLiteral, tree.ListLiteral, tree.Integer})


def _phrases_in(node: tree.Value) -> tuple[tree.Value, ...]:
    """A list's items, if all are phrases. In YAML an item may have no text of its own to go by."""
    items = node.items if isinstance(node, tree.ListLiteral) else ()
    return items if all(isinstance(each, tree.Phrase) for each in items) else ()


def _is_amount(wanted: types.Type) -> bool:
    options = wanted.options if isinstance(wanted, types.OneOf) else (wanted,)
    return all(option in (types.INT, types.DICE) for option in options)


def printed_type(kind: Kind) -> types.Record:
    return types.Record("Printed", tuple(kind.fields.values()))
