"""Mistakes in quoted values that show only after every patch has been applied."""

from collections.abc import Iterator, Sequence

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Entry
from ...model.quoting import NO_VALUE, chosen, look_up
from ...model.ruleset import Ruleset
from ...model.values import Key, Link, Placeholder, Prose, Quote
from ...runtime.values import FrozenMap
from ...source import Place


def broken_quotes(ruleset: Ruleset, sound: Sequence[Entry]) -> Iterator[Diagnostic]:
    """Quotes of a value that is absent, and of text that itself includes other text."""
    prose_fields = {kind.name: kind.prose_fields for kind in ruleset.kinds.values()}
    definitions = [
        each.as_entry for each in (*ruleset.events.values(), *ruleset.procedures.values())
    ]
    quotes = [
        (entry, field, quote)
        for entry in (*sound, *definitions)
        for field in prose_fields.get(entry.key.kind, ("text",))
        if field in entry.fields
        for quote in _quotes_in(ruleset, entry.fields[field], entry)
    ]
    sound_keys = {entry.key for entry in sound} if quotes else set()
    for entry, field, quote in quotes:
        source = quote.entry or entry.key
        if source not in sound_keys:
            continue  # It is removed or has an error, and either is reported elsewhere.
        found = look_up(ruleset.entries, quote, entry)
        writers = [origin.pack for origin in entry.history(field)]
        if found is None and writers and ruleset.pack.name not in writers:
            # The text was right in its own pack. A house rule may take the value away.
            yield warning(
                "empty-placeholder",
                f"the text of {entry.name} shows `{quote.written}`, which no longer has a value",
                ruleset[source].place_of(str(quote.path[0])),
                f"it now reads `{NO_VALUE}` there; patch the `{field}` of `{entry.id}` to say more",
                [Related("shown here", _place(entry, field, quote))],
            )
        elif found is None:
            # Format 1 has always allowed braces around a path, so only `{field}` is an error.
            # It has always allowed any braces in a link's words.
            is_placeholder = quote.written == f"{{{quote.path[0]}}}" and not quote.is_in_link
            yield (error if is_placeholder else warning)(
                "empty-placeholder",
                f"`{field}` shows `{quote.written}`, but `{source.id}` has no such value",
                _place(entry, field, quote),
                f"give it one, or put this passage inside `{{if {quote.written.strip('{+}')}}}`",
                [Related("defined here", ruleset[source].place)] if quote.entry else (),
            )
        elif isinstance(found.value, Prose) and _includes_text(ruleset, found.value, found.entry):
            yield error(
                "nested-text",
                f"`{quote.written}` is text that itself includes other text",
                _place(entry, field, quote),
                "include each text directly, or link to the entry",
            )


def _quotes_in(ruleset: Ruleset, value: object, owner: Entry) -> Iterator[Quote]:
    if isinstance(value, Prose):
        if "{" in value.written:
            # Placeholders outside conditional passages are checked with their entry.
            checked = [part.name for part in value.parts if isinstance(part, Placeholder)]
            checked += [parameter.name for parameter in owner.parameters]
            for part in chosen(ruleset.entries, value.parts, owner):
                if isinstance(part, Quote):
                    yield part
                elif isinstance(part, Link):
                    yield from (each for each in part.parts if isinstance(each, Quote))
                elif isinstance(part, Placeholder) and part.name not in checked:
                    yield Quote(f"{{{part.name}}}", None, (part.name,))
    elif isinstance(value, tuple | FrozenMap):
        for item in value.values() if isinstance(value, FrozenMap) else value:
            yield from _quotes_in(ruleset, item, owner)


def _includes_text(ruleset: Ruleset, prose: Prose, key: Key) -> bool:
    owner = ruleset[key]
    found = (look_up(ruleset.entries, quote, owner) for quote in _quotes_in(ruleset, prose, owner))
    return any(each and isinstance(each.value, Prose) for each in found)


def _place(entry: Entry, field: str, quote: Quote) -> Place:
    whole = entry.place_of(field)
    start = whole.source.text.find(quote.written, whole.start, whole.end)
    return whole if start < 0 else Place(whole.source, start, start + len(quote.written))
