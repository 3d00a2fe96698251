"""The table at the head of a kind's page, and what a script needs to sort and filter it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.values import Ref, Value
from ....runtime import types
from .blocks import Heading, cells, headings
from .entry_view import former_anchors, heading_of
from .fields import Field, natural
from .site import Shelf, Site
from .writer import Writer, spell_scalar


class Row(NamedTuple):
    name: str
    href: Markup
    mark: str
    """`added` or `changed` if that is homebrew's doing."""
    cells: Sequence[str]


def row_of(writer: Writer, shelf: Shelf, entry: Entry) -> Row:
    site = writer.site
    mark = "added" if site.is_homebrew(entry.pack) else "changed" * bool(site.changers(entry))
    summary = [writer.summary(entry)] if shelf.has_summaries else []
    row = [*cells(writer, entry, shelf.columns), *summary]
    return Row(heading_of(entry), writer.href(entry), mark, row)


def headings_of(shelf: Shelf) -> list[Heading]:
    return headings(shelf.columns) + [Heading("In short")] * shelf.has_summaries


def filters_of(shelf: Shelf) -> list[tuple[str, int | None]]:
    """Each filter's label, and the column by which its choices are ordered."""
    columns = [(c.label, index) for index, c in enumerate(shelf.columns, 1) if _is_category(c)]
    return [*columns, ("Tags", None), ("Automation", None), ("Pack", None)]


def row_data(site: Site, shelf: Shelf, entry: Entry) -> dict[str, object]:
    shown = site.shown_fields(entry)
    values = [
        (column, column.of(entry.fields) if column.path[0] in shown else None)
        for column in shelf.columns
    ]
    packs = [site.publisher(pack) for pack in (entry.pack, *site.changers(entry))]
    return {
        "anchors": [site.addresses[entry.key].anchor, *former_anchors(site, entry)],
        "page": site.addresses[entry.key].stem,
        "names": " ".join((entry.name, *entry.aliases)),
        "order": [(0, natural(entry.name)), *(site.sort_key(v, column) for column, v in values)],
        "choices": [
            *(_choices(site, value, column) for column, value in values if _is_category(column)),
            entry.words("tags"),
            [entry.automation.capitalize()],
            packs,
        ],
    }


def _is_category(field: Field) -> bool:
    held = field.items().type if isinstance(field.type, types.ListOf) else field.type
    return isinstance(held, types.Reference | types.Choice) or held == types.BOOL


def _choices(site: Site, value: "Value | None", field: Field) -> list[str]:
    if isinstance(value, tuple):
        return [choice for item in value for choice in _choices(site, item, field.items())]
    if isinstance(value, Ref):
        return [site.ruleset[value].name]
    is_choice = isinstance(value, bool) or isinstance(field.type, types.Choice)
    return [spell_scalar(value, field)] if is_choice and value is not None else []
