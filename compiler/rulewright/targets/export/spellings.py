"""The words that would name something if an export were read again."""

from collections.abc import Callable
from functools import cached_property

from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime import types
from ...runtime.spelling import fold


class Spellings:
    def __init__(self, ruleset: Ruleset, id_of: Callable[[Key], str] = lambda key: key.id) -> None:
        self._ruleset = ruleset
        self._id_of = id_of

    def called(self, kind: str, words: str) -> list[Key]:
        """The entries of this kind that have these words as their id, name or alias."""
        return [key for key in self._entries.get(fold(words), ()) if key.kind == kind]

    def is_name(self, words: str) -> bool:
        return fold(words) in self._entries

    def id_is_clearer(self, key: Key) -> bool:
        """Whether its name, unlike its id, also means another entry or one of a field's choices."""
        name = fold(self._ruleset[key].name)
        is_shared = len(self._entries[name]) > 1 or name in self._choices
        return is_shared and name != fold(self._id_of(key))

    @cached_property
    def _entries(self) -> dict[str, list[Key]]:
        found: dict[str, list[Key]] = {}
        for key, entry in self._ruleset.entries.items():
            for spelling in set(map(fold, (self._id_of(key), entry.name, *entry.aliases))):
                found.setdefault(spelling, []).append(key)
        return found

    @cached_property
    def _choices(self) -> set[str]:
        fields = (field for kind in self._ruleset.kinds.values() for field in kind.fields.values())
        parts = (part for field in fields for part in types.parts(field.type))
        choices = (part for part in parts if isinstance(part, types.Choice))
        return {fold(option) for choice in choices for option in choice.options}
