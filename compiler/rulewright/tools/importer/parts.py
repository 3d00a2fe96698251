"""Fields that several columns fill in parts, at any depth: `soak.head`, `damage.count`."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from ...model.values import DiceValue, Key, Value
from ...runtime import types
from ...runtime.values import FrozenMap, Span
from .cells import CellReader
from .wording import Unreadable, loose

PartPath: TypeAlias = tuple[Value, ...]

_PARTS: Mapping[types.Type, Mapping[str, tuple[types.Type, tuple[str, ...]]]] = {
    types.DICE: {
        "flat": (types.INT, ("flat", "bonus", "base", "modifier")),
        "count": (types.INT, ("count", "dice")),
        "die": (types.TEXT, ("die",)),
    },
    types.SPAN: {
        "min": (types.INT, ("min", "minimum", "from")),
        "max": (types.INT, ("max", "maximum", "to")),
    },
}
# The parts of one row of a table of spans.
_BAND_PARTS = {
    **dict.fromkeys(("min", "minimum", "from"), "min"),
    **dict.fromkeys(("max", "maximum", "to", "dist", "distance"), "max"),
    **dict.fromkeys(("value", "mod", "modifier"), "value"),
}
_MOST_SPLITS = 6


class Part(NamedTuple):
    path: PartPath
    type: types.Type


def find_part(reader: CellReader, type: types.Type, text: str) -> Part | None:
    """The part of a value of this type that the text names."""
    for option in options_of(type):
        if isinstance(option, types.Record | types.MapOf):
            for head, rest in _splits(text):
                with suppress(Unreadable):
                    key, inner = reader.member(option, head)
                    part = find_part(reader, inner, rest) if rest else Part((), inner)
                    if part is not None:
                        return Part((key, *part.path), types.present(part.type))
        if isinstance(option, types.MapOf) and option.key == types.SPAN:
            band, _, last = text.rpartition(".")
            if band and (name := _BAND_PARTS.get(loose(last))):
                return Part((loose(band), name), option.value if name == "value" else types.INT)
        for name, (inner, spellings) in _PARTS.get(option, {}).items():
            if loose(text) in spellings:
                return Part((name,), inner)
    return None


def options_of(type: types.Type) -> tuple[types.Type, ...]:
    type = types.present(type)
    return type.options if isinstance(type, types.OneOf) else (type,)


def has_bands(type: types.Type) -> bool:
    return any(isinstance(t, types.MapOf) and t.key == types.SPAN for t in options_of(type))


class Joiner(NamedTuple):
    """Makes one value of a field's parts."""

    die: Callable[[str | None], Key]
    """The die for a symbol, or for dice that have none."""
    touching: bool
    """Whether each row of a table of spans starts where the last one ended."""

    def join(self, type: types.Type, parts: Mapping[PartPath, Value]) -> Value:
        if () in parts:
            if len(parts) > 1:
                raise Unreadable("one column gives a whole value, and another a part of it")
            return parts[()]
        groups: dict[Value, dict[PartPath, Value]] = {}
        for path, value in parts.items():
            groups.setdefault(path[0], {})[path[1:]] = value
        numbers = {key: n for key, each in groups.items() if isinstance(n := each.get(()), int)}
        for option in options_of(type):
            if option == types.SPAN and groups.keys() <= _PARTS[option].keys():
                return Span(numbers.get("min"), numbers.get("max"))
            if option == types.DICE and groups.keys() <= _PARTS[option].keys():
                die = self.die(str(groups["die"][()]) if "die" in groups else None)
                return DiceValue(numbers.get("flat", 0), numbers.get("count", 0), die)
        if has_bands(type):
            bands = {key: groups.pop(key) for key in list(groups) if isinstance(key, str)}
            rows = {key: self.join(_inner(type, key), each) for key, each in groups.items()}
            return FrozenMap([*rows.items(), *self._bands(bands)])
        return FrozenMap((key, self.join(_inner(type, key), each)) for key, each in groups.items())

    def _bands(
        self, bands: Mapping[str, Mapping[PartPath, Value]]
    ) -> Iterator[tuple[Value, Value]]:
        """A band that gives no start follows the one before it."""
        ends = []
        for name, band in bands.items():
            end = band.get(("max",))
            if not isinstance(end, int) or ("value",) not in band:
                raise Unreadable(f"the band `{name}` needs both its end and its value")
            ends.append((end, name))
        start = 0 if self.touching else None
        for end, name in sorted(ends):
            given = bands[name].get(("min",))
            yield Span(given if isinstance(given, int) else start, end), bands[name]["value",]
            start = end if self.touching else end + 1


def _inner(type: types.Type, key: Value) -> types.Type:
    for option in options_of(type):
        if isinstance(option, types.MapOf):
            return option.value
        if isinstance(option, types.Record) and (member := option.member(str(key))):
            return member.type
    return types.ANY


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read a key and what follows it. A key may itself hold dots and spaces."""
    for gap in list(re.finditer(r"(?<=[^. ])[. ](?=[^. ])", text))[:_MOST_SPLITS]:
        yield text[: gap.start()], text[gap.end() :]
    yield text, ""
