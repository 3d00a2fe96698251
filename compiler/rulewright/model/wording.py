"""The words of a ruleset. One walk both lists them for a catalogue and puts translations in."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from ..runtime import types
from ..runtime.spelling import fold
from ..runtime.values import FrozenMap
from .entries import Entry
from .kinds import Kind
from .language import Label, Language, MessageKey
from .packs import Pack
from .procedures import Definition, Slot
from .quoting import chosen
from .ruleset import Ruleset
from .shapes import option_for
from .values import Conditional, Key, Prose, Ref, keys_in

D = TypeVar("D", bound=Definition)

_NOT_WORDS = frozenset({"formerly", "printed", "tags"})
"""Layouts tell tags apart by their spelling, so a tag is translated where it is shown."""
_SOURCE, _RATING = "shared/source", "shared/rating"
"""The contexts of words that any entry may hold, and that are translated once for all."""
_TRANSLATED: WeakKeyDictionary[Ruleset, tuple[Language, Ruleset]] = WeakKeyDictionary()


class Message(NamedTuple):
    """One name, title or text."""

    context: str
    """Its place, as in `infinity-core/weapon/machete/name`."""
    source: str | Prose
    pack: str = ""
    """The pack that wrote it, unless a system or plugin did."""
    owner: Key | None = None
    """The entry whose definition or patch has it."""
    field: str = ""

    @property
    def key(self) -> MessageKey:
        source = self.source
        return self.context, source.written if isinstance(source, Prose) else str(source)


Reword = Callable[[Message], Any]
"""Gives what is to stand in a message's place."""


def messages_in(ruleset: Ruleset) -> list[Message]:
    return list(_messages(ruleset, ruleset.entries.values()).values())


def messages_for(ruleset: Ruleset, keys: Collection[MessageKey]) -> list[Message]:
    """Enough of `messages_in` to tell what has become of these keys, and perhaps more.

    That is the message of each key, or if there is none, every message with its context. A small
    catalogue is so checked without a walk through every entry of the packs below it.
    """
    owners = {tuple(context.split("/")[:3]) for context, _ in keys}
    named = (
        entry
        for entry in ruleset.entries.values()
        if entry.key in owners or any(by.entry in owners for by in entry.contributions)
    )
    found = _messages(ruleset, named)
    if any(key[0] in (_SOURCE, _RATING) and key not in found for key in keys):
        return messages_in(ruleset)
    return list(found.values())


def _messages(ruleset: Ruleset, entries: Iterable[Entry]) -> dict[MessageKey, Message]:
    found: dict[MessageKey, Message] = {}

    def keep(message: Message) -> str | Prose:
        found.setdefault(message.key, message)
        return message.source

    _reworded(ruleset, keep, entries)
    return found


def translated(ruleset: Ruleset, language: Language) -> Ruleset:
    """The ruleset for readers. Rules may read names and text, so this one is never played."""

    def translation(message: Message) -> str | Prose:
        found = language.messages.get(message.key)
        if isinstance(found, Prose) and isinstance(message.source, Prose):
            # It may name an entry that this edition leaves out.
            return (
                found if all(key in ruleset.entries for key in keys_in(found)) else message.source
            )
        return (
            found if isinstance(found, str) and isinstance(message.source, str) else message.source
        )

    if not language.messages:
        return ruleset
    if ruleset not in _TRANSLATED or _TRANSLATED[ruleset][0] is not language:
        _TRANSLATED[ruleset] = language, _reworded(ruleset, translation, ruleset.entries.values())
    return _TRANSLATED[ruleset][1]


def with_translated_names(ruleset: Ruleset, *languages: Language) -> Ruleset:
    """The ruleset with translated names as further aliases, so that they work as inputs.

    A name that already means an entry of the same kind keeps that meaning.
    """
    catalogues = [each.messages for each in languages if each.messages]
    if not catalogues:
        return ruleset
    taken = {
        (entry.kind, fold(name))
        for entry in ruleset.entries.values()
        for name in (entry.id, entry.name, *entry.aliases, *entry.words("formerly"))
    }
    sources = {source for messages in catalogues for _, source in messages}

    def with_aliases(entry: Entry) -> Entry:
        keys = [
            (_context(_origin(entry, field)[1], field), name)
            for field, names in (("name", (entry.name,)), ("aliases", entry.aliases))
            for name in names
            if name in sources
        ]
        found = (messages.get(key) for messages in catalogues for key in keys)
        names = (name for name in found if isinstance(name, str))
        new = [name for name in dict.fromkeys(names) if (entry.kind, fold(name)) not in taken]
        if not new:
            return entry
        return replace(entry, fields=FrozenMap({**entry.fields, "aliases": (*entry.aliases, *new)}))

    return replace(ruleset, entries={key: with_aliases(e) for key, e in ruleset.entries.items()})


def in_words_of(value: Any, *entries: tuple[Entry, Entry]) -> Any:
    """A value that was worked out from entries, with their words translated.

    Each entry is given with its translation. Where two have the same words, the last one wins.
    """
    words: dict[str | Prose, str | Prose] = {}
    for source, translation in entries:
        words |= _pairs(source.fields, translation.fields)
        words[source.name] = translation.name

    def swapped(part: Any) -> Any:
        if isinstance(part, Label):
            values = {name: swapped(each) for name, each in part.values.items()}
            return Label(part.source, part.plural, **values)
        if type(part) is tuple:
            return tuple(map(swapped, part))
        if isinstance(part, FrozenMap):
            return FrozenMap((key, swapped(item)) for key, item in part.items())
        return words.get(part, part) if isinstance(part, str | Prose) else part

    return swapped(value)


def _pairs(source: Any, translation: Any) -> Iterator[tuple[str | Prose, str | Prose]]:
    if isinstance(source, Mapping):
        source, translation = tuple(source.values()), tuple(translation.values())
    if isinstance(source, tuple):
        for pair in zip(source, translation, strict=True):
            yield from _pairs(*pair)
    elif isinstance(source, str | Prose) and source != translation:
        yield source, translation


def _reworded(ruleset: Ruleset, reword: Reword, entries: Iterable[Entry]) -> Ruleset:
    walk = _Walk(ruleset, reword)
    return replace(
        ruleset,
        packs=tuple(map(walk.pack, ruleset.packs)),
        kinds={name: walk.kind(kind) for name, kind in ruleset.kinds.items()},
        entries={entry.key: walk.entry(entry) for entry in entries},
        removed=tuple(
            each._replace(name=walk.words(Message(_context(each.key, "name"), each.name, each.by)))
            for each in ruleset.removed
        ),
        events={id: walk.definition(each, "event") for id, each in ruleset.events.items()},
        procedures={
            id: walk.definition(each, "procedure") for id, each in ruleset.procedures.items()
        },
    )


def _context(key: Key, field: str) -> str:
    return "/".join((*key, field))


def _origin(entry: Entry, field: str) -> tuple[str, Key]:
    """What is inherited has its ancestor's place, so that it is translated once."""
    history = entry.history(field)
    return (history[-1].pack, history[-1].entry) if history else (entry.pack, entry.key)


class _Walk:
    def __init__(self, ruleset: Ruleset, reword: Reword) -> None:
        self._ruleset = ruleset
        self._reword = reword

    def words(self, message: Message) -> Any:
        return self._reword(message) if any(map(str.isalpha, message.key[1])) else message.source

    def pack(self, pack: Pack) -> Pack:
        return replace(
            pack,
            title=self.words(Message(f"{pack.name}/title", pack.title, pack.name)),
            description=self.words(
                Message(f"{pack.name}/description", pack.description, pack.name)
            ),
        )

    def kind(self, kind: Kind) -> Kind:
        if not self._ruleset.of_kind(kind.name):
            return kind

        def title(what: str, text: str) -> Any:
            return self.words(Message(f"kind/{kind.name}/{what}", text, kind.pack or ""))

        return replace(
            kind, title=title("title", kind.title), plural_title=title("plural", kind.plural_title)
        )

    def definition(self, definition: D, what: str) -> D:
        def words(context: str, source: str | Prose) -> Any:
            return self.words(Message(f"{what}/{definition.id}/{context}", source, definition.pack))

        def slot(each: Slot) -> Slot:
            return each._replace(description=words(f"{each.name}/description", each.description))

        text = definition.text and self._settled(
            words("text", definition.text), definition.as_entry
        )
        groups = ("facts",) if what == "event" else ("inputs", "outputs")
        slots: dict[str, Any] = {n: tuple(map(slot, getattr(definition, n))) for n in groups}
        return replace(definition, name=words("name", definition.name), text=text, **slots)

    def entry(self, entry: Entry) -> Entry:
        members = self._ruleset.kinds[entry.kind].all_fields

        def reworded(field: str, value: Any, is_present: bool = True) -> Any:
            def words(source: str | Prose, path: str) -> Any:
                pack, owner = _origin(entry, field)
                if field == "source":
                    return self.words(Message(_SOURCE, source, pack))
                # Of an earlier text, a page only says that it was rewritten.
                if isinstance(source, Prose) and not is_present:
                    return in_words_of(source, (entry, present))
                message = Message(_context(owner, field) + path, source, pack, owner, field)
                return self._settled(self.words(message), entry)

            if field in _NOT_WORDS or type(value) in (int, bool):
                return value
            return self._value(value, members[field].type, "", words)

        name = reworded("name", entry.name)
        fields = FrozenMap((field, reworded(field, v)) for field, v in entry.fields.items())
        present = replace(entry, name=name, fields=fields)
        earlier = (e._replace(value=reworded(e.field, e.value, False)) for e in entry.earlier)
        return replace(present, earlier=tuple(earlier)) if entry.earlier else present

    def _value(self, value: Any, type: types.Type, path: str, words: Callable[..., Any]) -> Any:
        if isinstance(value, Ref):
            return Ref(value.key, tuple(map(self._argument, value.args))) if value.args else value
        type = option_for(value, type)
        if isinstance(value, str | Prose):
            return value if isinstance(type, types.Choice) else words(value, path)
        if isinstance(value, tuple):
            item = type.item if isinstance(type, types.ListOf) else types.ANY
            return tuple(self._value(each, item, path, words) for each in value)
        if not isinstance(value, FrozenMap):
            return value
        if isinstance(type, types.Record):
            held = {member.name: member.type for member in type.members}
            return FrozenMap(
                (name, self._value(each, held[name], f"{path}/{name}", words))
                for name, each in value.items()
            )
        row = type.value if isinstance(type, types.MapOf) else types.ANY
        return FrozenMap((key, self._value(each, row, path, words)) for key, each in value.items())

    def _argument(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._argument, value))
        return self.words(Message(_RATING, value)) if isinstance(value, str) else value

    def _settled(self, text: Any, owner: Entry) -> Any:
        """A condition may compare words, so its branch is chosen while they are untranslated."""
        if isinstance(text, Prose) and any(isinstance(part, Conditional) for part in text.parts):
            return Prose(text.written, tuple(chosen(self._ruleset.entries, text.parts, owner)))
        return text
