"""A base class for the large records that stages take as arguments."""

from functools import cached_property
from typing import Any, ClassVar


class ByValue:
    """Makes a frozen dataclass compare by its fields, and work out its hash only once.

    Two questions that describe the same model then share the stages that they have in common.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(map(vars(self).__getitem__, self.__dataclass_fields__))

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, type(self)) and self._values == other._values)
