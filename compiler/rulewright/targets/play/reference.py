"""The reference inside the app, whose entries link into it, and the app's index of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ...model.entries import Entry
from ...model.play_layout import PlayLayout
from ...model.targets import Build
from ..reference.content.alphabets import natural
from ..reference.content.entry_view import EntryView
from ..reference.content.procedures import type_words
from ..reference.format import PageLink
from ..reference.html.format import HtmlFormat

_APP = "../index.html"
_MOST_FIGURES = 5
_LINK = Markup('<a href="{}" target="_top">{}</a>')
_STYLE = b"""
.play-links { display: flex; flex-wrap: wrap; gap: .4rem; margin: .5rem 0; }
.play-links a { padding: .3rem .8rem; border: 1px solid; border-radius: 1rem; font-size: .87rem;
  font-weight: 600; text-decoration: none; }
@media print { .play-links { display: none; } }
"""


class LinkedReference(HtmlFormat):
    def __init__(self, build: Build, layout: PlayLayout) -> None:
        super().__init__(build)
        self._links = layout.links

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        for name, content in super().files():
            if name == "assets/entries.css" and isinstance(content, bytes):
                content += _STYLE
            yield name, content

    def aids(self) -> list[PageLink]:
        summary = self.language.label("Roll dice and see the odds, by these rules.")
        return [PageLink(self.language.label("app|Play"), Markup(_APP), summary), *super().aids()]

    def article(self, entry: Entry, view: EntryView) -> Markup:
        """The links are added afterwards, so that a user's own templates get them too."""
        html, links = super().article(entry, view), self._links.get(entry.kind, {})
        if not links or entry.parameters:
            return html
        value = quote(self.site.ruleset.label(entry.key))
        row = Markup(" ").join(
            _LINK.format(_APP + address + value, self.language.text(words))
            for words, address in links.items()
        )
        before, end, after = html.partition(Markup("</header>"))
        return before + end + Markup('<p class="play-links">{}</p>').format(row) + after

    def kinds(self) -> dict[str, Any]:
        """Every entry that a picker may offer or a trace may name, in the reference's order."""
        ruleset, kinds = self.site.ruleset, {}
        for name, kind in ruleset.kinds.items():
            group = self.site.kind_pages.get(name)
            places = {entry.key: n for n, entry in enumerate(group.entries if group else ())}
            entries = sorted(
                ruleset.of_kind(name),
                key=lambda entry: (
                    places.get(entry.key, len(places)),
                    natural(entry.name, self.language),
                ),
            )
            if entries and name not in ("chapter", "ranking"):
                kinds[name] = {"title": kind.title, "entries": list(map(self._record, entries))}
        return kinds

    def _record(self, entry: Entry) -> dict[str, Any]:
        site, ruleset = self.site, self.site.ruleset
        address, source = site.address(entry.key), site.source[entry.key]
        record = {
            "id": entry.id,
            "pack": entry.pack,
            "value": ruleset.label(entry.key),
            "name": entry.name,
            "aliases": sorted({source.name, *source.aliases, *entry.aliases} - {entry.name}),
            "written": source.name != entry.name and source.name,
            "words": [
                (text, entry.fields[name])
                for name, text in source.fields.items()
                if isinstance(text, str) and text != entry.fields[name] and name != "source"
            ],
            "href": address and address.href(self.suffix),
            "summary": self.writer.summary(entry) if address else "",
            "figures": self._figures(entry) if address else "",
            "parameters": [type_words(self.writer, each.type) for each in entry.parameters],
            "uses": sorted(f"{key.kind}/{ruleset.label(key)}" for key in site.uses[entry.key]),
        }
        return {key: value for key, value in record.items() if value}

    def _figures(self, entry: Entry) -> str:
        """Its row in its kind's table, on one line."""
        group = self.site.kind_pages.get(entry.kind)
        if group is None or self.site.shows_changes_only(entry):
            return ""
        figures = [
            f"{column.label} {self.writer.value(value, column, entry).striptags()}"
            for column in group.columns
            if (value := column.of_entry(entry)) not in (None, ()) and value is not False
        ]
        return " · ".join(figures[:_MOST_FIGURES])

    @cached_property
    def _everywhere(self) -> dict[str, object]:
        """With the links, so that remembered pages are made again when those change."""
        return super()._everywhere | {"play_links": repr(self._links)}
