"""A pack as the compiler receives it: read, decoded and parsed."""

from collections.abc import Sequence

from ..frozen import Frozen
from ..source import Place
from ..syntax.tree import Document
from ..syntax.yaml.data_file import DataFile


class Pack(Frozen):
    """A pack's manifest and its parsed files."""

    name: str
    version: str
    title: str
    system: str
    place: Place
    """Its name in the manifest."""
    description: str = ""
    """Markdown, for the reference's front page."""
    requires: tuple[str, ...] = ()
    documents: tuple[Document, ...] = ()
    schemas: tuple[DataFile, ...] = ()
    """Each declares the kind that its file is named after."""
    official: bool = False
    """Bundled with Rulewright, as against homebrew."""
    language: str = "en"
    """The one that it is written in."""

    @property
    def identifier(self) -> str:
        """The name as Python and qualified references spell it."""
        return self.name.replace("-", "_")


def required_packs(packs: Sequence[Pack]) -> dict[str, frozenset[str]]:
    """For each pack, all that it requires, directly or not. Each comes after those."""
    below: dict[str, frozenset[str]] = {}
    for pack in packs:
        below[pack.name] = frozenset(pack.requires).union(*map(below.__getitem__, pack.requires))
    return below
