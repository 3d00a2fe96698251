"""Pickling the compiler's objects so that they load quickly."""

import io
import marshal
import pickle
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ...model.entries import Entry
from ...model.values import DiceValue, Link, Placeholder, Prose, Quote, Ref
from ...names.scope import Declared
from ...passes.merge.drafts import Draft
from ...syntax.yaml.data_file import DataFile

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


class _Packed(Mapping[Any, Any]):
    """A dict of plain data, which is unpacked only if it is read."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    @cached_property
    def _items(self) -> dict[Any, Any]:
        return dict(marshal.loads(self._content))

    def __getitem__(self, key: Any) -> Any:
        return self._items[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Packed, (self._content,)


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, outside: Sequence[object]) -> None:
        super().__init__(stream, protocol=5)
        self._positions = {id(each): position for position, each in enumerate(outside)}

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._positions:
            return _outside_object, (self._positions[id(value)],)
        if type(value) is DataFile and type(value.values) is dict:
            # Where each part stands is most of a schema, and only an error needs it.
            places = (_Packed(marshal.dumps(dict(each))) for each in (value.values, value.keys))
            return DataFile, (value.source, value.data, *places)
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
