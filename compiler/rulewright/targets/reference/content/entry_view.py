"""An entry as its template sees it. docs/reference.md lists these names for template authors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.values import Ref, Value
from ....runtime.values import FrozenMap
from .addresses import anchor_of
from .blocks import Block, Fact, Rules, Scores, block_for
from .changes import Change, changes_of, mark_of
from .chart_view import EntryOdds
from .fields import Field, is_blank
from .site import MOST_USERS
from .values import automation_label, heading_of
from .writer import Writer


class Users(NamedTuple):
    title: str
    links: Sequence[Markup]
    more: int
    href: Markup


class Body(NamedTuple):
    subtitle: Sequence[Markup]
    facts: Sequence[Fact]
    blocks: Sequence[Block]


class EntryView(NamedTuple):
    anchor: str
    former_anchors: Sequence[str]
    kind: str
    name: str
    aliases: Sequence[str]
    tags: Sequence[str]
    subtitle: Sequence[Markup]
    facts: Sequence[Fact]
    blocks: Sequence[Block]
    text: Markup
    at_table: Markup
    ruling: Markup
    odds: EntryOdds
    effects: Markup
    automation: str
    source: str
    pack: str
    is_homebrew: bool
    mark: str
    changes: Sequence[Change]
    based_on: Markup | None
    used_by: Sequence[Users]
    automation_label: str
    """`automation` in the page's language."""
    other_language: str
    """The language of `text`, if it is not the page's."""


def entry_view(writer: Writer, entry: Entry, odds: EntryOdds) -> EntryView:
    site = writer.site
    shown = site.shown_fields(entry)
    text, at_table, ruling = (
        writer.passage(entry.prose(name) if name in shown else None, entry, 3)
        for name in ("text", "at_table", "ruling")
    )
    changes_only = site.shows_changes_only(entry)
    effects = [e.text for e in entry.effects if not changes_only or site.is_homebrew(e.pack)]
    parent = entry.parent if entry.parent and entry.parent in site.ruleset.entries else None
    return EntryView(
        anchor_of(site.ruleset, entry.key),
        site.former_anchors(entry),
        site.ruleset.kinds[entry.kind].title,
        heading_of(entry),
        entry.aliases,
        site.tags(entry),
        *body_of(writer, entry),
        text=text,
        at_table=at_table,
        ruling=ruling,
        odds=odds,
        effects=Markup(writer.notation.code("\n".join(effects)) if effects else ""),
        automation=entry.automation,
        source=_source(entry.fields.get("source", "")),
        pack=site.publisher(entry.pack),
        is_homebrew=site.is_homebrew(entry.pack),
        mark=mark_of(site, entry),
        changes=changes_of(site, entry),
        based_on=writer.link(Ref(parent)) if parent else None,
        used_by=list(_users(writer, entry)),
        automation_label=automation_label(site.language, entry.automation),
        other_language=site.other_language(entry),
    )


def body_of(writer: Writer, entry: Entry, only: Sequence[str] = ()) -> Body:
    """The kind's own fields, arranged by its layout and their shapes."""
    site = writer.site
    layout = site.layout(entry.kind)
    shown = only or site.shown_fields(entry)
    waiting = {
        name: (site.fields[entry.kind][name], value)
        for name in site.visible_fields(entry.kind)
        if name in shown and (value := site.fields[entry.kind][name].of_entry(entry)) is not None
    }

    def take(names: Sequence[str]) -> list[tuple[Field, Value]]:
        return [waiting.pop(name) for name in names if name in waiting]

    flags = [n for n, (field, value) in waiting.items() if value is True and not field.default]
    subtitle = [
        writer.text(field.label) if value is True else writer.value(value, field, entry)
        for field, value in take((*layout.subtitle, *flags))
        if value is not False
    ]
    facts: list[Fact] = []
    blocks: list[Block] = []
    for title, names in layout.scores.items():
        if scores := [fact for f, v in take(names) for fact in _scores(writer, v, f, entry)]:
            blocks.append(Scores(site.language.text(title), scores))
    for field, value in waiting.values():
        if field.name in layout.expanded and (tables := list(_tables_of(writer, value))):
            blocks += tables
        elif block := block_for(writer, value, field, entry):
            blocks.append(block)
        elif site.shows_changes_only(entry) or not is_blank(field, value):
            facts.append(Fact(field.label, writer.value(value, field, entry)))
    return Body(subtitle, facts, sorted(blocks, key=lambda block: not isinstance(block, Scores)))


def _tables_of(writer: Writer, listed: Value) -> Iterator[Block]:
    """The tables of each listed entry, each under a link to that entry."""
    for ref in listed if isinstance(listed, tuple) else (listed,):
        if isinstance(ref, Ref):
            entry, link = writer.ruleset[ref], writer.link(ref)
            if writer.site.shows_changes_only(entry):
                yield Rules(link, [])
                continue
            for field in writer.site.named(entry.kind, writer.site.visible_fields(entry.kind)):
                value = field.of_entry(entry)
                if isinstance(value, FrozenMap) and (
                    grid := block_for(writer, value, field, entry)
                ):
                    yield replace(grid, title=link)


def _scores(writer: Writer, value: Value, field: Field, entry: Entry) -> Sequence[Fact]:
    block = block_for(writer, value, field, entry)
    if isinstance(block, Scores):
        return block.facts
    return [Fact(field.label, writer.value(value, field, entry))]


def _source(source: Value) -> str:
    return ", ".join(map(str, source.values())) if isinstance(source, FrozenMap) else str(source)


def _users(writer: Writer, entry: Entry) -> Iterator[Users]:
    site = writer.site
    for kind, users in site.users_of(entry.key).items():
        group = site.kind_pages.get(kind)
        yield Users(
            site.ruleset.kinds[kind].plural_title,
            [writer.link(Ref(user)) for user in users[:MOST_USERS]],
            max(len(users) - MOST_USERS, 0),
            writer.page(group.stem) if group else Markup(writer.notation.home),
        )
