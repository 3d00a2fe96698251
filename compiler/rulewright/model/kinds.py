"""A kind of entry, as its schema declares it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ..frozen import Frozen
from ..runtime import types
from ..runtime.types import Member
from ..syntax.yaml.data_file import DataFile

_BOOK_AND_SECTION = types.Record(
    "Source", (Member("book", types.TEXT), Member("section", types.TEXT, required=False))
)

COMMON_FIELDS = {
    member.name: member._replace(required=False)
    for member in (
        Member("name", types.TEXT, "The display name; a patch renames an entry with it."),
        Member("text", types.PROSE, "What the rule says, in Markdown."),
        Member("aliases", types.ListOf(types.TEXT), "Other names that refer to the entry."),
        Member("formerly", types.ListOf(types.TEXT), "Old ids, which still work with a warning."),
        Member("tags", types.ListOf(types.TEXT), "Free labels, for filters and effects."),
        Member("source", types.OneOf((types.TEXT, _BOOK_AND_SECTION)), "Book and section."),
        Member("ruling", types.PROSE, "The reading chosen where a book is silent or unclear."),
        Member("at_table", types.PROSE, "What is left to a map or to the GM's judgement."),
        Member("printed", types.ANY, "What the book prints for other fields, to be checked."),
        Member("gm_only", types.BOOL, "Left out of the players' edition."),
        Member("abstract", types.BOOL, "Exists only to be extended, and appears in no output."),
    )
}
NOT_INHERITED = frozenset(
    {"name", "aliases", "formerly", "source", "ruling", "printed", "abstract"}
)


class Kind(Frozen):
    """A type of entry, such as `weapon`, as its schema declares it."""

    name: str
    plural: str
    """Its Python module, and the stem of its pages."""
    title: str
    plural_title: str
    description: str
    fields: Mapping[str, Member]
    """Its own fields in the schema's order, without the common ones."""
    schema: Mapping[str, Any]
    file: DataFile
    pack: str | None = None
    """The pack that declares it, unless a system or plugin does."""
    extensions: tuple["Kind", ...] = ()
    """The schemas that added fields to it. `fields` and `schema` include those fields."""

    @cached_property
    def all_fields(self) -> Mapping[str, Member]:
        """A kind may have a `gm_only` of its own, since release 1.0 had no common one."""
        common = {name: each for name, each in COMMON_FIELDS.items() if name not in self.fields}
        return {**self.fields, **common}

    @cached_property
    def prose_fields(self) -> tuple[str, ...]:
        """Those that hold prose, however deep."""
        members = self.all_fields.values()
        return tuple(each.name for each in members if types.PROSE in types.parts(each.type))

    @property
    def class_name(self) -> str:
        return self.name.title().replace("_", "")

    def field_schema(self, field: str) -> Mapping[str, Any]:
        """Where to find a field's `title` and `x-` annotations."""
        schema = self.schema.get("properties", {}).get(field)
        return schema if isinstance(schema, Mapping) else {}
