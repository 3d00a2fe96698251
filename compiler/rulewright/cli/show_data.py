"""Entries as `show` presents them: plain data, which the cache can hold."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..model.entries import Contribution, Entry, lines_of
from ..model.ruleset import Ruleset, parameter_label
from ..model.values import Prose, Value
from ..project.loading import Project
from ..project.translations.languages import with_every_name
from ..runtime.entries import spell_reference
from ..source import Place, Source
from ..syntax import tree

Files = Mapping[Source, str]
"""Each file's path within its pack."""

_UNSHOWN = ("name", "abstract")
_LONGEST_STEP = 48
_SOFT_BREAK = re.compile(r"(?<=[^\n])\n *+(?![\n|#>]|[-*+] |[0-9]+\. )")
"""A line end within a paragraph of Markdown."""


def entry_data(project: Project) -> list[dict[str, Any]]:
    ruleset = project.ruleset
    folders = {manifest.name: manifest.folder for manifest in project.manifests}
    files = {
        source: Path(source.path).absolute().relative_to(folders[pack.name]).as_posix()
        for pack in ruleset.packs
        for source, *_ in pack.documents
    }
    abstract = project.compilation.abstract if project.compilation else ()
    named = with_every_name(project).entries
    return [
        _data_of(ruleset, entry, files)
        | {"names": (entry.name, *named.get(entry.key, entry).aliases)}
        for entry in (*ruleset.entries.values(), *abstract)
    ]


def _data_of(ruleset: Ruleset, entry: Entry, files: Files) -> dict[str, Any]:
    def history(field: str) -> list[tuple[str, str]]:
        return [
            (_step(by.source, line), _origin(entry, by, line.value.start, files))
            for by, line in lines_of(entry.key, entry.contributions, field)
        ]

    parameters = tuple(parameter_label(parameter.name) for parameter in entry.parameters)
    is_abstract = entry.key not in ruleset.entries
    values = _as_written(entry) if is_abstract else entry.fields
    facts = list(_facts(entry, _at(entry.place, files)))
    if is_abstract:
        facts[-1] = f"abstract: use it as `{entry.kind} NAME extends {entry.id}`"
    renamed = [("name", entry.name)] if history("name") else []
    return {
        "kind": entry.kind,
        "pack": entry.pack,
        "id": entry.id,
        "label": ruleset.label(entry.key),
        "formerly": entry.words("formerly"),
        "title": spell_reference(entry.name, parameters),
        "takes_rating": bool(parameters),
        "facts": facts,
        "is_abstract": is_abstract,
        "fields": [
            (name, _spelt(ruleset, entry, value), history(name))
            for name, value in (*renamed, *values.items())
        ],
        "effects": list(_effects(entry, files)),
    }


def _as_written(entry: Entry) -> dict[str, str]:
    """An abstract entry's fields: the last value that was given for each, and later changes."""
    fields: dict[str, list[str]] = {}
    lines = (line for by in entry.contributions for line in by.declaration.body.fields)
    for name in dict.fromkeys(str(line.key[0]).partition(".")[0] for line in lines):
        for by, line in lines_of(entry.key, entry.contributions, name):
            is_whole = line.operator == ":" and line.key[0] == name
            start = line.value.start if is_whole else line.key.start
            text = " ".join(by.source.text[start : line.value.end].split())
            text = line.value[0] if is_whole and isinstance(line.value, tree.Text) else text
            fields[name] = [text] if is_whole else [*fields.get(name, ()), text]
    return {name: "\n".join(texts) for name, texts in fields.items() if name not in _UNSHOWN}


def _effects(entry: Entry, files: Files) -> Iterator[tuple[str, str]]:
    """Each effect that was ever written or dropped, with the text of those that stand."""
    standing = {(effect.place.source, effect.place.start) for effect in entry.effects}
    for by in entry.contributions:
        for label in by.declaration.body.dropped:
            yield "", f"remove effect {label.text}: {_origin(entry, by, label.start, files)}"
        for effect in by.declaration.body.effects:
            credit = _origin(entry, by, effect.start, files)
            if any(at is by.source and effect.start <= n < effect.end for at, n in standing):
                yield effect.text, credit
            else:
                yield (
                    "",
                    f"{(effect.label or effect.event).text}, since replaced or removed: {credit}",
                )


def _step(source: Source, line: tree.Field) -> str:
    """A line as it was written, without the field's own name: `+= Vicious 1`, `.head = 2`."""
    _, dot, member = str(line.key[0]).partition(".")
    value = source.text[line.value.start : line.value.end]
    operator = "=" if line.operator == ":" else line.operator
    text = " ".join(f"{dot}{member} {operator} {value.removeprefix('=')}".split())
    return text if len(text) <= _LONGEST_STEP else f"{text[: _LONGEST_STEP - 1]}…"


def _origin(entry: Entry, by: Contribution, offset: int, files: Files) -> str:
    verb = "patched" if isinstance(by.declaration, tree.Patch) else "defined"
    through = "" if by.entry == entry.key else f" on {by.entry.id}"
    return f"{verb}{through} by {by.pack}, {_at(Place(by.source, offset), files)}"


def _at(place: Place, files: Files) -> str:
    return f"{files[place.source]}:{place.source.position(place.start)[0]}"


def _facts(entry: Entry, where: str) -> Iterator[str]:
    yield f"defined by {entry.pack}, {where}"
    if entry.parent:
        yield f"extends {entry.parent.id}"
    if entry.patched_by:
        yield f"patched by {', '.join(entry.patched_by)}"
    yield entry.automation


def _spelt(ruleset: Ruleset, entry: Entry, value: Value) -> str:
    if isinstance(value, Prose):
        return _SOFT_BREAK.sub(" ", ruleset.plain_text(value, entry))
    return ruleset.spell(value) or "none"
