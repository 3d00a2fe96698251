"""What the editor shows for the thing under the pointer, as Markdown."""

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from ...model.entries import Entry
from ...model.ruleset import Ruleset, parameter_label
from ...model.values import Key
from ...passes.pipeline import Compilation
from ...source import Place
from .navigation import entry_at, suggestion_at
from .session import File
from .suggestions import Suggestion

_LONGEST_VALUE = 200


def hover_at(file: File, offset: int) -> tuple[Place, str] | None:
    if file.compilation is None:
        return None
    if mention := entry_at(file, offset):
        return mention.place, about_entry(file.compilation, mention.key)
    found = suggestion_at(file, offset)
    return (found[0], _about(found[1])) if found and found[1].detail else None


def markdown(text: str) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text)


def _about(suggestion: Suggestion) -> str:
    title = f"**{_plain(suggestion.label)}**: {_safe(suggestion.detail)}"
    return f"{title}\n\n{_safe(suggestion.description)}".strip()


def about_entry(compilation: Compilation, key: Key) -> str:
    declared = compilation.index.declared[key]
    name = " ".join([declared.name, *(parameter_label(each.name) for each in declared.parameters)])
    title = f"**{_plain(name)}**: {_plain(key.kind)} of {key.pack}"
    entry = compilation.ruleset.entries.get(key)
    if entry:
        return "\n\n".join(filter(None, (title, *_paragraphs(compilation.ruleset, entry))))
    # An abstract entry, or one with a mistake, still has its text as written.
    fields = declared.definition.body.fields if declared.definition else ()
    texts = (str(value[0]) for key, _, value in fields if key[0] == "text" and value[0])
    return "\n\n".join([title, *map(_safe, texts)])


def _paragraphs(ruleset: Ruleset, entry: Entry) -> Iterator[str]:
    for field, lead in (("text", ""), ("at_table", "*At the table:* "), ("ruling", "*Ruling:* ")):
        if prose := entry.prose(field):
            yield lead + _safe(ruleset.plain_text(prose, entry))
    own = (field for field in ruleset.kinds[entry.kind].fields if field in entry.fields)
    spelt = {field: ruleset.spell(entry.fields[field]) for field in own}
    yield "\n".join(
        f"- {_plain(field)}: {_plain(value)}"
        for field, value in spelt.items()
        if 0 < len(value) <= _LONGEST_VALUE
    )


def _plain(text: str) -> str:
    return re.sub(r"[\\`*<\[\]&]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def _safe(markdown: str) -> str:
    """Prose is Markdown, but it may not hold HTML or make the editor fetch an image."""
    return re.sub(r"<(?=[A-Za-z/!?])", "&lt;", markdown).replace("![", "!&#91;")
