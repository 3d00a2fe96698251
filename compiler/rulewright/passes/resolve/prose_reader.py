"""What reading prose needs from the reader of values, which in turn reads prose."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from ...model.kinds import Kind
from ...model.values import Ref
from ...names.finder import Finder
from ...names.scope import Declared
from ...runtime import types
from ...syntax import tree


class Reader(Protocol):
    finder: Finder
    owner: Declared | None
    kinds: Mapping[str, Kind]
    placeholders: Callable[[], Sequence[str]]

    def read(self, node: tree.Value, wanted: types.Type) -> Any: ...

    def reference(self, node: tree.Value, wanted: types.Reference) -> Ref | None: ...
