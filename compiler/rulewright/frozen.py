"""A base for immutable records that are few in number, and each equal only to itself."""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False)
class Frozen:
    """A subclass is a dataclass, and acts as `@dataclass(frozen=True, eq=False)` would make it.

    That decorator compiles four methods for each class, at every start. These classes share theirs,
    which makes them ten times as quick to define, but slower to instantiate. A field's default
    must be a plain value, not a `default_factory`, and no `__post_init__` is called.
    """

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls)

    def __init__(self: Any, /, *values: object, **named: object) -> None:
        given = dict(zip(self.__match_args__, values, strict=False), **named)
        state = {each.name: given.get(each.name, each.default) for each in fields(self)}
        is_whole = not any(value is MISSING for value in state.values())
        if not is_whole or len(given.keys() & state.keys()) != len(values) + len(named):
            raise TypeError(f"{type(self).__name__} takes {', '.join(state)}")
        vars(self).update(state)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def __repr__(self: Any) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
        return f"{type(self).__qualname__}({', '.join(shown)})"
