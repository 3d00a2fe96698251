"""The names that a table may use for a pack's entries."""

from collections.abc import Sequence
from typing import NamedTuple

from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime.spelling import fold, listing
from ...runtime.types import Member
from ...targets.export.spellings import Spellings
from .wording import Unreadable, loose


class KnownName(NamedTuple):
    key: Key
    name: str
    parameters: tuple[Member, ...] = ()


class KnownNames:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._spellings = Spellings(ruleset)
        self._imported: dict[str, set[Key]] = {}
        self._terms: dict[Key, KnownName] = {}
        self._exact: dict[str, dict[str, list[KnownName]]] = {}
        self._loose: dict[str, dict[str, list[KnownName]]] = {}

    def add(self, term: KnownName) -> None:
        """An entry that is being imported, which other rows may name."""
        self._load(term.key.kind)
        self._index(term, ())
        for spelling in (term.key.id, term.name):
            self._imported.setdefault(fold(spelling), set()).add(term.key)

    def find(self, kinds: Sequence[str], text: str) -> KnownName | None:
        """By id, name or alias; failing that, ignoring accents, spaces and punctuation."""
        kinds = self._loaded(kinds)
        for index, spelling in ((self._exact, fold(text)), (self._loose, _loose_name(text))):
            found = [term for kind in kinds for term in index[kind].get(spelling, ())]
            # An imported entry takes its id from the pack's entry.
            found = list({term.key[1:]: term for term in found}.values())
            if len(found) > 1:
                found = [term for term in found if term.key.id == text] or found
            if len(found) > 1:
                options = listing(term.key.id for term in found)
                raise Unreadable(f"`{text}` could mean {options}", recognised=True)
            if found:
                return found[0]
        return None

    def names(self, kinds: Sequence[str]) -> list[str]:
        kinds = self._loaded(kinds)
        return [term.name for term in self._terms.values() if term.key.kind in kinds]

    def name_of(self, key: Key) -> str:
        """Its name if that can mean nothing else, and otherwise its id."""
        name = self._terms[key].name
        is_unique = len(self._exact[key.kind][fold(name)]) == 1
        return name if is_unique and "::" not in name and not self._id_is_clearer(key) else key.id

    def is_name(self, words: str) -> bool:
        """Whether they name an entry of any kind."""
        return self._spellings.is_name(words) or fold(words) in self._imported

    def _id_is_clearer(self, key: Key) -> bool:
        """A field may take several kinds, so entries of other kinds count too."""
        name = fold(self._terms[key].name)
        if name == fold(key.id):
            return False
        if self._imported.get(name, set()) - {key}:
            return True
        if key in self.ruleset.entries:
            return self._spellings.id_is_clearer(key)
        return self._spellings.is_name(name)

    def _loaded(self, kinds: Sequence[str]) -> Sequence[str]:
        kinds = kinds or tuple(self.ruleset.kinds)
        for kind in kinds:
            self._load(kind)
        return kinds

    def _load(self, kind: str) -> None:
        if kind not in self._exact:
            self._exact[kind], self._loose[kind] = {}, {}
            for entry in self.ruleset.of_kind(kind):
                if entry.key not in self.ruleset.qualified:
                    others = (*entry.aliases, *entry.words("formerly"))
                    self._index(KnownName(entry.key, entry.name, entry.parameters), others)

    def _index(self, term: KnownName, others: Sequence[str]) -> None:
        self._terms[term.key] = term
        spellings = (term.key.id, term.name, *others)
        for index, spell in ((self._exact, fold), (self._loose, _loose_name)):
            for spelling in set(map(spell, spellings)):
                index[term.key.kind].setdefault(spelling, []).append(term)


def _loose_name(text: str) -> str:
    """A final plus sign is a word of the name: `Rifle+` is not `Rifle`."""
    return loose(text) + "plus" * text.endswith("+")
