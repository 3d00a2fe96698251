"""An entry as its template sees it. docs/reference.md lists these names for template authors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.values import Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap
from ....syntax import tree
from .addresses import anchor_of
from .blocks import Block, Fact, Scores, block_for
from .chart_view import EntryOdds
from .fields import Field, is_blank
from .site import Site
from .writer import Writer, stand_ins

MOST_USERS = 24
_LONGEST_QUOTED_CHANGE = 40


class Change(NamedTuple):
    pack: str
    what: str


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
    changes: Sequence[Change]
    based_on: Markup | None
    used_by: Sequence[Users]


def entry_view(writer: Writer, entry: Entry, odds: EntryOdds) -> EntryView:
    site = writer.site
    shown = site.shown_fields(entry)
    text, at_table, ruling = (
        writer.passage(entry.prose(name) if name in shown else None, entry, 3)
        for name in ("text", "at_table", "ruling")
    )
    borrowed = site.is_borrowed(entry)
    effects = [e.text for e in entry.effects if not borrowed or site.is_homebrew(e.pack)]
    parent = entry.parent if entry.parent in site.ruleset.entries else None
    return EntryView(
        anchor_of(site.ruleset, entry.key),
        former_anchors(site, entry),
        site.ruleset.kinds[entry.kind].title,
        heading_of(entry),
        entry.aliases,
        entry.words("tags"),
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
        changes=changes_of(site, entry),
        based_on=writer.link(Ref(parent)) if parent else None,
        used_by=list(_users(writer, entry)),
    )


def heading_of(entry: Entry) -> str:
    """The name, with a stand-in for each parameter: `Vicious X`, `Blast (X)`."""
    labels = list(stand_ins(entry).values())
    if [parameter.type for parameter in entry.parameters] == [types.INT]:
        return f"{entry.name} {labels[0]}"
    return f"{entry.name} ({', '.join(labels)})" if labels else entry.name


def former_anchors(site: Site, entry: Entry) -> list[str]:
    """Old ids that no entry has taken since, so that old links still arrive."""
    ids = [old for old in entry.words("formerly") if old.isidentifier() and old != entry.id]
    return [old for old in dict.fromkeys(ids) if site.former_ids[entry.kind, old] == entry.key]


def body_of(writer: Writer, entry: Entry, only: Sequence[str] = ()) -> Body:
    """The kind's own fields, arranged by its layout and their shapes."""
    site = writer.site
    layout = site.layout(entry.kind)
    shown = only or site.shown_fields(entry)
    waiting = {
        name: (site.fields[entry.kind][name], value)
        for name in site.ruleset.kinds[entry.kind].fields
        if name in shown
        and name not in layout.hidden
        and (value := site.fields[entry.kind][name].of(entry.fields)) is not None
    }

    def take(names: Sequence[str]) -> list[tuple[Field, Value]]:
        return [waiting.pop(name) for name in names if name in waiting]

    flags = [n for n, (field, value) in waiting.items() if value is True and not field.default]
    subtitle = [
        Markup(writer.notation.text(field.label))
        if value is True
        else writer.value(value, field, entry)
        for field, value in take((*layout.subtitle, *flags))
        if value is not False
    ]
    facts: list[Fact] = []
    blocks: list[Block] = []
    for title, names in layout.scores.items():
        if scores := [fact for f, v in take(names) for fact in _scores(writer, v, f, entry)]:
            blocks.append(Scores(title, scores))
    for field, value in waiting.values():
        if block := block_for(writer, value, field, entry):
            blocks.append(block)
        elif site.is_borrowed(entry) or not is_blank(field, value):
            facts.append(Fact(field.label, writer.value(value, field, entry)))
    return Body(subtitle, facts, sorted(blocks, key=lambda block: not isinstance(block, Scores)))


def changes_of(site: Site, entry: Entry) -> list[Change]:
    return [
        Change(site.publisher(pack), "; ".join(dict.fromkeys(_changes(site, entry, pack))))
        for pack in site.changers(entry)
    ]


def _changes(site: Site, entry: Entry, pack: str) -> Iterator[str]:
    for name, field in site.fields[entry.kind].items():
        for origin in entry.history(name):
            if origin.pack == pack and origin.verb == "patched":
                written = origin.place.text
                if origin.operator == ":" or len(written) > _LONGEST_QUOTED_CHANGE:
                    yield field.label
                else:
                    verb = "adds" if origin.operator == "+=" else "drops"
                    yield f"{field.label} ({verb} {written})"
    for by in entry.contributions:
        body = by.declaration.body
        if by.pack == pack and isinstance(by.declaration, tree.Patch):
            yield from ["Automation"] * bool(body.effects or body.dropped)


def _scores(writer: Writer, value: Value, field: Field, entry: Entry) -> Sequence[Fact]:
    block = block_for(writer, value, field, entry)
    if isinstance(block, Scores):
        return block.facts
    return [Fact(field.label, writer.value(value, field, entry))]


def _source(source: Value) -> str:
    return ", ".join(map(str, source.values())) if isinstance(source, FrozenMap) else str(source)


def _users(writer: Writer, entry: Entry) -> Iterator[Users]:
    site = writer.site
    for kind, users in site.users.get(entry.key, {}).items():
        shelf = site.shelves.get(kind)
        yield Users(
            site.ruleset.kinds[kind].plural_title,
            [writer.link(Ref(user.key)) for user in users[:MOST_USERS]],
            max(len(users) - MOST_USERS, 0),
            writer.page(shelf.stem) if shelf else Markup(writer.notation.home),
        )
