"""Entries and their effects as Python statements."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from ...code.python import link, string_literal, tuple_literal
from ...model.entries import Brings, Effect, Entry
from ...model.kinds import Kind
from ...model.ruleset import Ruleset
from ...model.shapes import option_for
from ...model.values import DiceValue, Key, Prose, Ref
from ...runtime import types
from ...runtime.spelling import attribute_name
from ...runtime.values import FrozenMap, Span
from .annotations import Annotations
from .layout import INDENT, import_lines, statement, text_lines
from .naming import Namer, Naming


class EntryWriter:
    """Writes the entries of one file, in order."""

    def __init__(
        self,
        ruleset: Ruleset,
        naming: Naming,
        kind: Kind,
        annotations: Annotations,
        records: Mapping[types.Record, str],
        *,
        in_shard: bool,
    ) -> None:
        self._ruleset = ruleset
        self._naming = naming
        self._kind = kind
        self._annotations = annotations
        self._records = records
        self._in_shard = in_shard
        self._defined: set[Key] = set()
        self._functions: dict[tuple[int, int], str] = {}
        self._namer = Namer({"_INDEX", "_ENTRIES"})
        # Equal values are mostly one object, so each is written once; prose depends on its entry.
        self._fields: dict[tuple[str, int], str] = {}
        self._without_prose = {
            name
            for name, field in kind.all_fields.items()
            if types.PROSE not in types.parts(field.type)
        }
        self.records_used: set[str] = set()

    def blocks(self, entry: Entry) -> Iterator[str]:
        """The functions of the entry's effects, then its constant."""
        constant = self._naming.constants(entry.kind)[entry.key]
        class_name = self._naming.classes[entry.kind]
        handlers = []
        for effect in entry.effects:
            slot = (id(effect), len(entry.parameters))
            if slot not in self._functions:
                self._functions[slot] = self._namer.claim(f"_{constant.lower()}_{_word(effect)}")
                yield self._function(self._functions[slot], effect, entry)
            handlers.append(self._handler(effect, self._functions[slot]))
        lines = [
            f"{constant}: {class_name} = {class_name}(",
            statement(self._identity(entry)),
            *(self._field(entry, name, value) for name, value in entry.fields.items()),
            statement([f"{INDENT}handlers={tuple_literal(handlers)},"]) if handlers else "",
            ")",
        ]
        self._defined.add(entry.key)
        yield "\n".join(filter(None, lines))

    def _identity(self, entry: Entry) -> Iterator[str]:
        yield f'{INDENT}id="{entry.id}",'
        yield f"{INDENT}pack={string_literal(entry.pack)},"
        yield from text_lines("name=", entry.name, INDENT)
        if entry.key in self._ruleset.qualified:
            yield f"{INDENT}qualified=True,"
        if entry.parameters:
            members = (
                f'types.Member("{each.name}", {self._annotations.as_value(each.type)})'
                for each in entry.parameters
            )
            yield f"{INDENT}parameters={tuple_literal(members)},"
        if entry.automation != "automated":
            yield f'{INDENT}automation="{entry.automation}",'

    def _field(self, entry: Entry, name: str, value: Any) -> str:
        if known := self._fields.get((name, id(value))):
            return known
        member = self._kind.all_fields[name]
        if name in ("printed", "gm_only") and name not in self._kind.fields:
            return ""
        if value == member.default and type(value) is type(member.default):
            return ""
        opening = f"{attribute_name(name)}="
        if isinstance(value, Prose):
            value = self._ruleset.plain_text(value, entry)
        elif name == "source" and isinstance(value, FrozenMap):
            value = ", ".join(value.values())
        if isinstance(value, str):
            return statement(text_lines(opening, value, INDENT))
        line = statement([f"{INDENT}{opening}{self._value(value, member.type, entry)},"])
        if name in self._without_prose:
            self._fields[name, id(value)] = line
        return line

    def _value(self, value: Any, wanted: types.Type, entry: Entry) -> str:
        use, wanted = self._annotations.use, option_for(value, wanted)
        if isinstance(value, Ref):
            parameters = self._ruleset[value].parameters
            args = [
                self._value(a, p.type, entry) for a, p in zip(value.args, parameters, strict=False)
            ]
            return self._entry(value.key, args)
        if isinstance(value, tuple):
            item = wanted.item if isinstance(wanted, types.ListOf) else types.ANY
            return tuple_literal(self._value(each, item, entry) for each in value)
        if isinstance(value, DiceValue):
            die = value.die
            code = self._entry(die, []) if die.pack else f"{use('standard_die')}({value.sides})"
            return f"{use('Dice')}({value.flat}, {value.count}, {code})"
        if isinstance(value, FrozenMap):
            return self._mapping(value, wanted, entry)
        if isinstance(value, Span):
            return f"{use('Span')}({value.min}, {value.max})"
        if isinstance(value, Decimal):
            return f'{use("Decimal", "decimal")}("{value}")'
        if isinstance(value, Prose):
            return string_literal(self._ruleset.plain_text(value, entry))
        return string_literal(value) if isinstance(value, str) else str(value)

    def _mapping(self, value: FrozenMap[Any, Any], wanted: types.Type, entry: Entry) -> str:
        if isinstance(wanted, types.Record):
            members = (
                f"{attribute_name(name)}={self._value(value[name], type, entry)}"
                for name, type, _, _, default in wanted.members
                if value.get(name, default) != default
            )
            self.records_used.add(self._records[wanted])
            return f"{self._records[wanted]}({', '.join(members)})"
        table = wanted if isinstance(wanted, types.MapOf) else types.MapOf(types.ANY, types.ANY)
        rows = ", ".join(
            f"{self._value(key, table.key, entry)}: {self._value(row, table.value, entry)}"
            for key, row in value.items()
        )
        mapping = self._annotations.use("Bands" if table.key == types.SPAN else "FrozenMap")
        return f"{mapping}({{{rows}}})"

    def _entry(self, key: Key, args: list[str]) -> str:
        """An entry, for use while this module loads."""
        module, constant = self._naming.modules[key.kind], self._naming.constants(key.kind)[key]
        if key in self._defined:
            code = constant
        elif self._loads_earlier(key.kind):
            code = f"{self._annotations.use(module, '.')}.{constant}"
        else:
            parts = ["__package__", f'"{module}.{constant}"', f'"{key.id}"', *args]
            return f"{self._annotations.use('forward')}({', '.join(parts)})"
        return f"{code}({', '.join(args)})" if args else code

    def _loads_earlier(self, kind: str) -> bool:
        return self._naming.order[kind] < self._naming.order[self._kind.name]

    def _function(self, name: str, effect: Effect, entry: Entry) -> str:
        code, late_imports = effect.code, set()

        def name_of(key: Key) -> str:
            module, constant = self._naming.modules[key.kind], self._naming.constants(key.kind)[key]
            if key.kind == self._kind.name and not self._in_shard:
                return constant
            if self._loads_earlier(key.kind):
                self._annotations.use(module, ".")
            else:
                late_imports.add((".", module))
            return f"{module}.{constant}"

        body = [INDENT + link(line, name_of) for line in code.lines]
        self._annotations.imports |= code.imports
        # An inherited effect knows nothing of parameters that a child adds.
        added = entry.parameters[len(code.parameters) - len(code.reads) :]
        parameters = [*(each._replace(name=f"_{each.name}") for each in added), *code.parameters]
        signature = ", ".join(f"{p.name}: {self._annotations.of(p.type)}" for p in parameters)
        lines = [f"def {name}({signature}) -> {self._annotations.use('Effect')}:"]
        if late_imports:
            lines += [*import_lines(late_imports, INDENT).split("\n"), ""]
        return statement([*lines, *body])

    def _handler(self, effect: Effect, function: str) -> str:
        code = effect.code
        parts = [string_literal(effect.event), string_literal(effect.role), function]
        for name in ("reads", "changes", "verbs", "requests"):
            if words := getattr(code, name):
                parts.append(f"{name}={tuple_literal(map(string_literal, words))}")
        parts += ["settles=True"] if code.settles else []
        parts.append(f"brings={tuple_literal(map(self._brings, code.brings))}")
        if code.looks_for is not None:
            parts.append(f"looks_for={self._entries(code.looks_for)}")
        if code.rows:
            rows = (f"({string_literal(path)}, {self._entry(key, [])})" for path, key in code.rows)
            parts.append(f"rows={tuple_literal(rows)}")
        return f"{self._annotations.use('Handler')}({', '.join(parts)})"

    def _brings(self, brings: Brings) -> str:
        parts = [string_literal(brings.verb)]
        if brings.entries:
            parts.append(f"entries={self._entries(brings.entries)}")
        if brings.arguments:
            parts.append(f"arguments={tuple_literal(map(str, brings.arguments))}")
        if brings.kinds:
            parts.append(f"kinds={tuple_literal(map(string_literal, brings.kinds))}")
        if brings.words:
            parts.append(f"words={tuple_literal(map(string_literal, brings.words))}")
        return f"{self._annotations.use('Brings')}({', '.join(parts)})"

    def _entries(self, keys: tuple[Key | str, ...]) -> str:
        """Text among them is a tag."""
        return tuple_literal(
            string_literal(k) if isinstance(k, str) else self._entry(k, []) for k in keys
        )


def _word(effect: Effect) -> str:
    return effect.label if effect.label.isascii() and effect.label.isidentifier() else effect.event
