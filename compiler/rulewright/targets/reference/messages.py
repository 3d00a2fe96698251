"""Everything that a pack's reference shows and that is not a marked label, for its catalogue."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ...model.entries import Entry
from ...model.language import Label, Language
from ...model.layout import Layout
from ...model.targets import Build
from ...model.values import Key, keys_in
from ...model.wording import Message, messages_in
from ...runtime import types
from ...runtime.values import FrozenMap
from .content.fields import Field, fields_of, is_blank, title_of
from .content.procedures import slot_words
from .content.site import CHAPTER, Site
from .content.writer import described


class Listener(Language):
    """Notes what it is asked to translate."""

    @cached_property
    def heard(self) -> list[tuple[str, str]]:
        return []

    def text(self, text: str, context: str = "") -> str:
        if not isinstance(text, Label):
            self.heard.append((context, text))
        return text

    def messages_of(self, pack: str | None) -> list[Message]:
        """What it has heard since it was last asked."""
        heard, self.heard[:] = [*self.heard], []
        return [Message(*each, pack or "") for each in heard if any(map(str.isalpha, each[1]))]


def shown_messages(build: Build) -> list[Message]:
    """Names and texts, and then titles. With `build.own`, those that such a build shows."""
    site = Site(build._replace(language=Language()))
    texts = [each for each in messages_in(build.ruleset) if _is_shown(site, each)]
    if build.own:
        texts = [*_shown_in_own(site, texts)]
    messages = [*texts, *_titles(site), *_slot_names(site)]
    return list({each.key: each for each in messages}.values())


def layout_labels(layout: Layout) -> Iterator[str]:
    """Its headings and labels, which need no mark."""
    yield from (*layout.sections, *layout.screen)
    for kind in layout.kinds.values():
        yield from (*kind.scores, *kind.labels.values())
        for derived in kind.derived.values():
            yield derived.label
            records = (each for each in types.parts(derived.type) if isinstance(each, types.Record))
            yield from (title_of(member.name) for record in records for member in record.members)


def _is_shown(site: Site, message: Message) -> bool:
    kind = message.owner and message.owner.kind
    if message.context.startswith("kind/"):
        return message.context.split("/")[1] in (*site.kind_pages, *[CHAPTER] * bool(site.chapters))
    if kind == "ranking":
        return False
    return not kind or kind == CHAPTER or message.field not in _never_shown(site, kind)


def _shown_in_own(site: Site, messages: Sequence[Message]) -> Iterator[Message]:
    """The pack's own words, and those of other packs that its entries inherit or name."""
    borrowed: set[tuple[Key | None, str]] = set()
    credits = set()
    for entry in site.entries():
        fields = {n: entry.fields[n] for n in site.shown_fields(entry) if n in entry.fields}
        earlier = tuple(each.value for each in entry.earlier if each.field in fields)
        named = (entry.key, *keys_in((*fields.values(), *earlier)))
        borrowed |= {(key, "name") for key in named}
        borrowed |= {(each.entry, name) for name in fields for each in entry.history(name)[-1:]}
        credits.add(("shared/source", entry.fields.get("source")))
    credits |= {(f"{name}/title", site.publisher(name)) for name in site.packs}
    for message in messages:
        is_own = message.pack == site.ruleset.pack.name or message.context.startswith("kind/")
        if is_own or (message.owner, message.field) in borrowed or message.key in credits:
            yield message


def _never_shown(site: Site, kind: str) -> set[str]:
    layout = site.layout(kind)
    panels = (p for each in site.build.layouts for page in each.screen.values() for p in page)
    named = [name for panel in panels if panel.kind == kind for name in panel.fields]
    return {*layout.hidden} - {*named, *(layout.columns or ())}


def _titles(site: Site) -> Iterator[Message]:
    listener = Listener()
    for entry in site.entries():
        tags = site.own_tags(entry) if "tags" in site.shown_fields(entry) else ()
        yield from (Message("shared/tag", tag, entry.pack) for tag in tags)
    for name, group in site.kind_pages.items():
        kind = group.kind
        described(kind, listener)
        yield from listener.messages_of(kind.pack)
        fields = fields_of(kind, listener)
        titles = {each.context: each for each in listener.messages_of(kind.pack)}
        writers = {n: each.pack for each in kind.extensions for n in each.fields}
        hidden, layout = _never_shown(site, name), site.layout(name)
        always = {*layout.shown_as, *(n for names in layout.scores.values() for n in names)}
        for each in (fields[n] for n in kind.fields):
            values = [*_values(site, each, group.entries, each.name in hidden)]
            for value in values:
                _visit(value, each)
            found = listener.messages_of(kind.pack)
            is_shown = (values or each.name in always) and each.name not in layout.labels
            # A title without letters, such as `#`, has no message.
            if is_shown and each.context in titles:
                found.insert(0, titles[each.context])
            pack = writers.get(each.name) or kind.pack or ""
            yield from (message._replace(pack=pack) for message in found)


def _values(site: Site, field: Field, entries: Sequence[Entry], is_hidden: bool) -> Iterator[Any]:
    """Those that a page may show. A patch shows its old and new values even in a hidden field."""
    for entry in entries:
        earlier = [each.value for each in entry.earlier if each.field == field.name]
        value = field.of(entry.fields)
        is_shown = not is_hidden and field.name in site.shown_fields(entry)
        if earlier or (is_shown and not is_blank(field, value)):
            yield from (value, *earlier, *[field.default] * bool(earlier))


def _visit(value: Any, field: Field) -> None:
    """Ask for each title and fixed word that showing the value needs."""
    field = field.holding(value)
    if isinstance(value, str) and (
        isinstance(field.type, types.Choice) or field.context.endswith("/key")
    ):
        field.word(value)
    elif isinstance(value, tuple):
        items = field.items()
        for item in value:
            _visit(item, items)
    elif isinstance(value, FrozenMap) and (members := field.members()):
        for member in members:
            _visit(member.of(value), member)
    elif isinstance(value, FrozenMap):
        keys, items = field.keys(), field.items()
        for key, item in value.items():
            _visit(key, keys)
            _visit(item, items)


def _slot_names(site: Site) -> Iterator[Message]:
    ruleset, listener = site.ruleset, Listener()
    named = [
        *(
            (f"procedure/{p.id}", p.pack, [s.name for s in (*p.inputs, *p.outputs)])
            for p in ruleset.procedures.values()
        ),
        *(
            (f"event/{e.id}", e.pack, [*e.roles, *(f.name for f in e.facts)])
            for e in ruleset.events.values()
        ),
    ]
    for owner, pack, names in named:
        if not site.build.own or pack == ruleset.pack.name:
            for name in names:
                slot_words(listener, owner, name)
            yield from listener.messages_of(pack)
