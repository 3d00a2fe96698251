"""Reading a written value as the type that its field expects."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from ...diagnostics import Diagnostic, Related, error, has_errors, warning
from ...model.kinds import Kind
from ...model.values import DiceValue, Prose, Ref
from ...names.finder import Finder, Spanned
from ...names.scope import Declared
from ...runtime import limits, types
from ...runtime.dice import die_symbol, standard_sides
from ...runtime.spelling import closest, fold, listing
from ...runtime.values import FrozenMap, Span
from ...source import Place
from ...syntax import tree
from ...syntax.dice_notation import foreign_dice
from .prose import read_prose

_LITERAL_NAMES = {
    tree.Integer: "a whole number",
    tree.Number: "a decimal",
    tree.Boolean: "`true` or `false`",
    tree.Text: "text",
    tree.DiceLiteral: "dice",
    tree.SpanLiteral: "a span",
    tree.ListLiteral: "a list",
    tree.RecordLiteral: "a record",
    tree.Formula: "a formula",
}
_EXAMPLES: dict[types.Type, str] = {
    types.DICE: "write dice with their count and sort, such as `2d6+1`",
    types.SPAN: "write a span such as `3..5`, `..2` or `6..`",
    types.TEXT: "put it in double quotes",
    types.PROSE: "put it in double quotes",
}
_TYPE_OF_LITERAL: dict[type, types.Type] = {
    tree.Integer: types.INT,
    tree.Number: types.DECIMAL,
    tree.Boolean: types.BOOL,
    tree.DiceLiteral: types.DICE,
    tree.SpanLiteral: types.SPAN,
    tree.ListLiteral: types.ListOf(types.ANY),
    tree.RecordLiteral: types.MapOf(types.TEXT, types.ANY),
}


class ValueReader:
    """Reads values by their types. `read` reports a value in error, and gives None for it."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self.owner: Declared | None = None
        self.kinds: Mapping[str, Kind] = {}
        self.placeholders: Callable[[], Sequence[str]] = tuple
        self.formula: Callable[[tree.Formula, types.Type], object] | None = None

    def read(self, node: tree.Value, wanted: types.Type) -> Any:
        if wanted is types.PROSE and type(node) is tree.Text:  # Nearly every entry has some.
            return read_prose(self, node)
        if isinstance(node, tree.Formula):
            return self.formula(node, wanted) if self.formula else self._mismatch(node, wanted)
        if isinstance(wanted, types.Maybe):
            return self.read(node, wanted.inner)
        if isinstance(wanted, types.OneOf):
            return self._one_of(node, wanted)
        if isinstance(node, tree.Untyped):
            typed = self.typed(node, wanted)
            return None if typed is None else self.read(typed, wanted)
        match wanted:
            case types.Reference():
                return self.reference(node, wanted)
            case types.ListOf(item):
                items = node.items if isinstance(node, tree.ListLiteral) else (node,)
                return unless_any_failed(tuple([self.read(each, item) for each in items]))
            case types.Scalar():
                return self._scalar(node, wanted)
            case types.Choice():
                return self._choice(node, wanted)
        if isinstance(node, tree.RecordLiteral):
            return self._record(node, wanted)
        return self._mismatch(node, wanted)

    def key(self, written: tree.Word | tree.Value, wanted: types.Record | types.MapOf) -> Any:
        """A record's or table's key and the type of its value, or None."""
        if isinstance(wanted, types.Record):
            member = self.member(written, {each.name: each for each in wanted.members})
            return (member.name, member.type) if member else None
        if isinstance(written, tree.Word):
            written = tree.Untyped(*written)
        elif wanted.key == types.TEXT and isinstance(written, tree.Integer):
            written = tree.Text(str(written.value), written.start, written.end)
        of = wanted.key
        key = self.read(
            written, types.Reference(of.kinds, False) if isinstance(of, types.Reference) else of
        )
        return None if key is None else (key, wanted.value)

    def member(
        self, written: tree.Word | tree.Value, members: Any, owner: str = "this record"
    ) -> types.Member | None:
        found: types.Member | None = members.get(written[0])
        if found is None:
            place = self.finder.at(written)
            name = written[0] if isinstance(written[0], str) else place.text
            match = closest(name, members)
            hint = f"did you mean `{match}`?" if match else f"it has {listing(members, 'and')}"
            message = f"{owner} has no field called `{name}`"
            self.finder.report(error("unknown-field", message, place, hint, replacement=match))
        return found

    def reference(self, node: tree.Value, wanted: types.Reference) -> Ref | None:
        if isinstance(node, tree.Text):
            pack, _, name = node.value.rpartition("::")
            if self.finder.candidates(wanted.kinds, node.value):
                pack, name = "", node.value
            node = tree.Phrase(pack or None, name, (), name, *node[1:], *node[1:])
        if not isinstance(node, tree.Phrase):
            self._mismatch(node, wanted)
            return None
        entry, arguments = self._named(node, wanted.kinds)
        if entry is None:
            return None
        if not entry.sound or not (arguments or (entry.parameters and wanted.rated)):
            return Ref(entry.key)
        parameters = entry.parameters
        if len(parameters) == 1 < len(arguments) and isinstance(parameters[0].type, types.ListOf):
            arguments = (tree.ListLiteral(arguments, arguments[0].start, arguments[-1].end),)
        if len(arguments) != len(parameters):
            self.finder.wrong_rating(entry, len(arguments), self.finder.at(node), by_id=False)
            return None
        self._warn_if_negative(node, entry)
        formula, self.formula = self.formula, None
        args = unless_any_failed(
            tuple(self.read(a, p.type) for a, p in zip(arguments, parameters, strict=True))
        )
        self.formula = formula
        return None if args is None else Ref(entry.key, args)

    def _warn_if_negative(self, node: tree.Phrase, entry: Declared) -> None:
        """Warn of `Vicious -2`, in which the minus may be meant as a dash."""
        last, place = node.arguments[-1], self.finder.at(node)
        if isinstance(last, tree.Integer) and last.value < 0 and not place.text.endswith(")"):
            hint = f"write `{node.name} {-last.value}`, or `{node.name} ({last.value})` if meant"
            message = f"{entry.name} has a negative rating here"
            self.finder.report(warning("negative-rating", message, place, hint))

    def _named(
        self, node: tree.Phrase, kinds: tuple[str, ...]
    ) -> tuple[Declared | None, tuple[tree.Value, ...]]:
        finder = self.finder
        found = finder.candidates(kinds, node.name, node.pack)
        whole = finder.candidates(kinds, node.whole, node.pack) if node.whole != node.name else []
        if whole and (rated := [each for each in found if each.parameters]):
            finder.report(
                error(
                    "ambiguous-rating",
                    f"`{node.whole}` is both a name and {rated[0].name} with a rating",
                    finder.at(node),
                    f'write `"{node.whole}"` for the name, or `"{node.name}"(…)` for the rating',
                    [Related("the name", whole[0].place), Related("the rated one", rated[0].place)],
                )
            )
            return None, ()
        if whole:
            place = Place(finder.source, node.name_start, node.end)
            return finder.choose(whole, (kinds, node.whole, node.pack), place), ()
        if len(found) > 1 and node.arguments:
            found = [each for each in found if each.parameters] or found
        place = Place(finder.source, node.name_start, node.name_end)
        return finder.choose(found, (kinds, node.name, node.pack), place), node.arguments

    def _scalar(self, node: tree.Value, wanted: types.Scalar) -> Any:
        match wanted.name, node:
            case ("int", tree.Integer()) | ("bool", tree.Boolean()) | ("text", tree.Text()):
                return node[0]
            case "prose", tree.Text():
                return read_prose(self, node)
            case "text", tree.Phrase(pack=None):
                return node.whole
            case "prose", tree.Phrase(pack=None):
                return Prose(node.whole, (node.whole,))
            case "decimal", (tree.Integer() | tree.Number()):
                return Decimal(node.value)
            case "dice", tree.DiceLiteral():
                return self._dice(node)
            case "span", tree.Integer():
                return Span(node.value, node.value)
            case "span", tree.SpanLiteral(least, most):
                if least is None or most is None or least <= most:
                    return Span(least, most)
                place, fix = self.finder.at(node), f"{most}..{least}"
                self.finder.report(
                    error("backwards-span", "this span is empty", place, f"write `{fix}`", (), fix)
                )
                return None
            case "any", _:
                return self.read(node, _TYPE_OF_LITERAL.get(type(node), types.TEXT))
        return self._mismatch(node, wanted)

    def _dice(self, node: tree.DiceLiteral) -> DiceValue | None:
        place = self.finder.at(node)
        if node.size > limits.POOL_DICE:
            message = f"a pool holds at most {limits.POOL_DICE} dice"
            self.finder.report(error("too-many-dice", message, place))
            return None
        die = self.finder.die(node.die, place)
        return DiceValue(node.flat, node.size, die) if die else None

    def _choice(self, node: tree.Value, wanted: types.Choice) -> str | None:
        place = self.finder.at(node)
        written = node.value if isinstance(node, tree.Text) else place.text
        written = node.whole if isinstance(node, tree.Phrase) else written
        if written in wanted.options:
            return written
        for option in wanted.options:
            if fold(option) == fold(written):
                return option
        match = closest(written, wanted.options)
        hint = f"did you mean `{match}`?" if match else None
        message = f"expected {listing(wanted.options)}"
        self.finder.report(error("unknown-choice", message, place, hint, replacement=match))
        return None

    def _record(self, node: tree.RecordLiteral, wanted: types.Record | types.MapOf) -> Any:
        values: dict[Any, Any] = {}
        places: dict[Any, Spanned] = {}
        sound = True
        for line in _nested(node.fields):
            found = self.key(line.key, wanted)
            if line.operator != ":":
                message = f"`{line.operator}` cannot be used inside a record"
                hint = "outside it, reach in with a dotted key: `record.list += item`"
                self.finder.report(error("not-a-list", message, self.finder.at(line.key), hint))
            if found is None or line.operator != ":":
                sound = False
            elif found[0] in places:
                self.duplicate(line.key, places[found[0]])
            else:
                places[found[0]] = line.key
                values[found[0]] = self.read(line.value, found[1])
        return (
            FrozenMap(values)
            if sound and unless_any_failed(tuple(values.values())) is not None
            else None
        )

    def duplicate(self, key: Spanned, first: Spanned) -> None:
        place = self.finder.at(key)
        related = [Related("first given here", self.finder.at(first))]
        message = f"`{place.text}` is given twice"
        self.finder.report(error("duplicate-field", message, place, "keep one of them", related))

    def _one_of(self, node: tree.Value, wanted: types.OneOf) -> Any:
        """Read the first option that fits, trying text last. Else report the closest one."""
        reported = self.finder.diagnostics
        near = None
        for option in sorted(wanted.options, key=lambda each: each in (types.TEXT, types.PROSE)):
            if isinstance(option, types.Record | types.MapOf) and type(node) is tree.Text:
                continue  # It cannot fit, and wording the reason is slow.
            found: list[Diagnostic] = []
            self.finder.diagnostics = found
            value = self.read(node, option)
            self.finder.diagnostics = reported
            if value is not None and not has_errors(found):
                reported += found
                return value
            if not all(
                d.code in _WRONG_TYPE_CODES and d.place == self.finder.at(node) for d in found
            ):
                near = near or found
        if near is None:
            return self._mismatch(node, wanted)
        reported += near
        return None

    def typed(self, node: tree.Untyped, wanted: types.Type) -> tree.Value | None:
        """A YAML string as the node that it stands for."""
        from ...syntax.parser import ValueSyntaxError, parse_value

        text = tree.Text(*node)
        item = wanted.item if isinstance(wanted, types.ListOf) else wanted
        if item in (types.TEXT, types.PROSE, types.ANY) or isinstance(wanted, types.Choice):
            return text
        if isinstance(item, types.Reference) and self.finder.candidates(item.kinds, node.value):
            return text
        try:
            return parse_value(
                node.value, node.start + max(self.finder.at(node).text.find(node.value), 0)
            )
        except ValueSyntaxError as problem:
            if isinstance(item, types.Reference):
                return text
            message = f"expected {types.describe(wanted)}"
            self.finder.report(error("wrong-type", message, self.finder.at(node), problem.message))
            return None

    def _mismatch(self, node: tree.Value, wanted: types.Type) -> Any:
        place = self.finder.at(node)
        if wanted == types.DICE and (advice := foreign_dice(place.text.strip("\"'"))):
            self.finder.report(error("wrong-type", advice[0], place, advice[1]))
            return None
        found = _LITERAL_NAMES.get(type(node)) or f"`{place.text}`"
        hint = _EXAMPLES.get(wanted)
        if isinstance(node, tree.ListLiteral) and isinstance(wanted, types.Reference):
            hint = "if this is one name with a comma in it, put it in double quotes"
        elif isinstance(node, tree.Text) and wanted in (types.INT, types.BOOL, types.DICE):
            hint = "leave out the quotes"
        elif isinstance(node, tree.Integer) and wanted == types.DICE:
            dice = [die_symbol(each.key.id) for each in self.finder.scope.entries(("die",))]
            die, number = min(dice, default="d6"), node.value
            hint = f"write `{number}{die}` for that many dice, or `{number}+0{die}` for no dice"
        elif wanted == types.DICE and standard_sides(place.text):
            hint = f"say how many: `1{place.text}`"
        elif isinstance(node, tree.DiceLiteral) and isinstance(wanted, types.Reference):
            hint = "a name that starts with a digit needs double quotes"
        message = f"expected {types.describe(wanted)}, not {found}"
        self.finder.report(error("wrong-type", message, place, hint))
        return None


_WRONG_TYPE_CODES = ("wrong-type", "unknown-choice")


def split_key(key: tree.Word) -> list[tree.Word]:
    words, start = [], key.start
    for part in key.text.split("."):
        words.append(tree.Word(part, start, start + len(part)))
        start += len(part) + 1
    return words


def _nested(lines: Sequence[tree.Field]) -> list[tree.Field]:
    """`a.b: 1; a.c: 2` as `a: { b: 1; c: 2 }`."""
    result: list[tree.Field] = []
    groups: dict[str, int] = {}
    for line in lines:
        if not isinstance(line.key, tree.Word) or "." not in line.key.text:
            result.append(line)
            continue
        head = split_key(line.key)[0]
        rest = tree.Word(line.key.text.partition(".")[2], head.end + 1, line.key.end)
        if head.text not in groups:
            groups[head.text] = len(result)
            result.append(tree.Field(head, ":", tree.RecordLiteral((), head.start, line.value.end)))
        key, _, record = result[groups[head.text]]
        assert isinstance(record, tree.RecordLiteral)
        fields = (*record.fields, line._replace(key=rest))
        result[groups[head.text]] = tree.Field(key, ":", record._replace(fields=fields))
    return result


def unless_any_failed(items: tuple[Any, ...]) -> tuple[Any, ...] | None:
    return None if any(item is None for item in items) else items
