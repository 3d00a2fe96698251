"""Pickling the compiler's objects so that they load quickly."""

import io
import pickle
from collections.abc import Sequence
from typing import Any

from ...model.entries import Entry
from ...model.values import DiceValue, Link, Placeholder, Prose, Quote, Ref
from ...names.scope import Declared
from ...passes.merge.drafts import Draft

_new_tuple = tuple.__new__
_BY_CONSTRUCTOR = frozenset(
    {Declared, DiceValue, Draft, Entry, Link, Placeholder, Prose, Quote, Ref}
)
"""The commonest dataclasses with slots. Restoring their state is several times slower."""


def dumps(value: object, outside: Sequence[object] = ()) -> bytes:
    """The objects in `outside` are saved only as their positions. Pass them to `loads` again."""
    stream = io.BytesIO()
    _Pickler(stream, outside).dump(value)
    return stream.getvalue()


def loads(content: bytes, outside: Sequence[object] = ()) -> Any:
    return _Unpickler(content, outside).load()


def _outside_object(position: int) -> object:
    """A marker in the pickle, which `_Unpickler` replaces."""
    raise NotImplementedError


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, outside: Sequence[object]) -> None:
        super().__init__(stream, protocol=5)
        self._positions = {id(each): position for position, each in enumerate(outside)}

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._positions:
            return _outside_object, (self._positions[id(value)],)
        if isinstance(value, tuple) and not hasattr(value, "__dict__"):
            # Loading a named tuple the usual way runs Python code, and takes twice as long.
            return _new_tuple, (type(value), value[:])
        if type(value) in _BY_CONSTRUCTOR:
            return type(value), tuple(getattr(value, name) for name in value.__match_args__)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, outside: Sequence[object]) -> None:
        super().__init__(io.BytesIO(content))
        self._outside = outside

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _outside_object.__name__):
            return self._outside.__getitem__
        return super().find_class(module, name)
