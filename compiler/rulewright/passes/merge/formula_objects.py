"""Views of drafts that behave like a generated package's objects, for formulas to read."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from ...model.shapes import option_for
from ...model.values import DiceValue, Key, Prose, Ref
from ...runtime import types
from ...runtime.dice import Dice, standard_die
from ...runtime.entries import spell, spell_reference
from ...runtime.errors import RuleError
from ...runtime.values import Bands, FrozenMap


class UnavailableError(Exception):
    """A formula needs a value that is in error. The cause has been reported."""


class DraftView:
    """Reads an entry's fields on demand, since they may be formulas themselves."""

    def __init__(
        self, key: Key, read: Callable[[Key, str], Any], args: tuple[Any, ...] = ()
    ) -> None:
        self._origin = self._key = key
        self._read = read
        self.pack, self.kind, self.id = key
        self.args = args

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return self._read(self._key, attribute)

    def __call__(self, *args: Any) -> "DraftView":
        return DraftView(self._key, self._read, args)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DraftView) and (self._key, self.args) == (other._key, other.args)

    def __hash__(self) -> int:
        return hash((self._key, self.args))

    def __str__(self) -> str:
        return spell_reference(self.name, self.args)


class RecordView:
    def __init__(self, members: Mapping[str, Any]) -> None:
        self._members = members

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return self._members.get(attribute, self._members.get(attribute.removesuffix("_")))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordView) and self._members == other._members

    def __hash__(self) -> int:
        return hash(frozenset(self._members.items()))

    def __str__(self) -> str:
        return "; ".join(f"{name}: {spell(value)}" for name, value in self._members.items())


def to_runtime(value: Any, type: types.Type, view_of: Callable[[Key], Any]) -> Any:
    """A value as formulas and test blocks see it. `view_of` gives the object for an entry.

    `targets/python/entries.py` writes the same values as code, and a test compares the two.
    """
    if isinstance(value, int | str):
        return value
    if isinstance(value, Ref):
        entry = view_of(value.key)
        args = [to_runtime(each, types.ANY, view_of) for each in value.args]
        return entry(*args) if args else entry
    type = option_for(value, type)
    if value is None:
        return {types.ListOf: (), types.MapOf: Bands()}.get(type.__class__)
    if isinstance(value, DiceValue):
        die = view_of(value.die) if value.die.pack else standard_die(value.sides)
        return Dice(value.flat, value.count, die)
    if isinstance(value, tuple):
        item = type.item if isinstance(type, types.ListOf) else types.ANY
        return tuple(to_runtime(each, item, view_of) for each in value)
    if isinstance(value, FrozenMap):
        if isinstance(type, types.Record):
            members = type.members
            if any(member.required and member.name not in value for member in members):
                raise UnavailableError
            return RecordView(
                {m.name: to_runtime(value.get(m.name), m.type, view_of) for m in members}
            )
        row = type.value if isinstance(type, types.MapOf) else types.ANY
        return Bands(
            (to_runtime(k, types.ANY, view_of), to_runtime(v, row, view_of))
            for k, v in value.items()
        )
    return value.written if isinstance(value, Prose) else value


def from_runtime(value: Any, type: types.Type) -> Any:
    """A formula's result as a field's value."""
    type = types.present(type)
    if isinstance(value, Fraction):
        message = (
            f"a field cannot hold the unrounded fraction {value.numerator}/{value.denominator}"
        )
        raise RuleError(message, "add `rounded up` or `rounded down`")
    if isinstance(value, DraftView):
        rated = not isinstance(type, types.Reference) or type.rated
        return Ref(value._key, from_runtime(value.args, types.ANY) if rated else ())
    if isinstance(value, Dice):
        return DiceValue(value.flat, value.count, Key(value.die.pack, "die", value.die.id))
    if isinstance(value, tuple):
        item = type.item if isinstance(type, types.ListOf) else types.ANY
        return tuple(from_runtime(each, item) for each in value if each is not None)
    if isinstance(value, RecordView):
        known = {m.name: m.type for m in type.members} if isinstance(type, types.Record) else {}
        present = ((name, each) for name, each in value._members.items() if each is not None)
        return FrozenMap(
            (name, from_runtime(each, known.get(name, types.ANY))) for name, each in present
        )
    if isinstance(value, FrozenMap):
        row = type.value if isinstance(type, types.MapOf) else types.ANY
        return FrozenMap(
            (from_runtime(k, types.ANY), from_runtime(v, row)) for k, v in value.items()
        )
    return Prose(value, (value,)) if type == types.PROSE and value is not None else value
