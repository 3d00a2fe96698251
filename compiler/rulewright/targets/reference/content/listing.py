"""The table at the head of a kind's page, and what a script needs to sort and filter it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.language import Language
from ....model.values import Ref, Value
from ....runtime import types
from .alphabets import natural
from .blocks import Heading, cells, headings
from .changes import short_mark_of
from .fields import Field
from .site import KindPages, Site
from .values import automation_label, heading_of, spell_scalar
from .writer import Writer


class Row(NamedTuple):
    name: str
    href: Markup
    mark: str
    """`added` or `changed` if homebrew added or changed the entry."""
    cells: Sequence[str]


def row_of(writer: Writer, group: KindPages, entry: Entry) -> Row:
    mark = short_mark_of(writer.site, entry)
    summary = [writer.summary(entry)] if group.has_summaries else []
    row = [*cells(writer, entry, group.columns), *summary]
    return Row(heading_of(entry), writer.href(entry), mark, row)


def headings_of(group: KindPages, language: Language) -> list[Heading]:
    return headings(group.columns) + [Heading(language.label("In short"))] * group.has_summaries


def filters_of(group: KindPages, language: Language) -> list[tuple[str, int | None]]:
    """Each filter's label, and the column by which its choices are ordered."""
    columns = [(c.label, index) for index, c in enumerate(group.columns, 1) if _is_category(c)]
    others = (language.label("Tags"), language.label("Automation"), language.label("Pack"))
    return [*columns, *((label, None) for label in others)]


def row_data(site: Site, group: KindPages, entry: Entry) -> dict[str, object]:
    shown = site.shown_fields(entry)
    values = [
        (column, column.of_entry(entry) if column.path[0] in shown else None)
        for column in group.columns
    ]
    packs = [site.publisher(pack) for pack in (entry.pack, *site.changers(entry))]
    address = site.address(entry.key)
    assert address is not None
    return {
        "anchors": [address.anchor, *site.former_anchors(entry)],
        "page": address.stem,
        "names": " ".join((entry.name, *searched_aliases(site, entry), *site.tags(entry))),
        "order": [
            (0, natural(entry.name, site.language)),
            *(site.sort_key(v, column) for column, v in values),
        ],
        "choices": [
            *(_choices(site, value, column) for column, value in values if _is_category(column)),
            site.tags(entry),
            [automation_label(site.language, entry.automation)],
            packs,
        ],
    }


def searched_aliases(site: Site, entry: Entry) -> list[str]:
    """Its aliases, and its untranslated names, so that a search finds it by those too."""
    source = site.source[entry.key]
    names = dict.fromkeys((*entry.aliases, source.name, *source.aliases))
    return [name for name in names if name != entry.name]


def _is_category(field: Field) -> bool:
    if isinstance(field.type, types.ListOf):
        return _is_category(field.items())
    return isinstance(field.type, types.Reference | types.Choice) or field.type == types.BOOL


def _choices(site: Site, value: "Value | None", field: Field) -> list[str]:
    if isinstance(value, tuple):
        return [choice for item in value for choice in _choices(site, item, field.items())]
    if isinstance(value, Ref):
        return [site.ruleset[value].name]
    is_choice = isinstance(value, bool) or isinstance(field.type, types.Choice)
    return [spell_scalar(value, field)] if is_choice and value is not None else []
