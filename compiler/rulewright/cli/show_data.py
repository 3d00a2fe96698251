"""Entries as `show` presents them: plain data, which the cache can hold."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..model.entries import Contribution, Entry, lines_of
from ..model.ruleset import Ruleset, parameter_label
from ..model.values import Prose, Value
from ..project.loading import Project
from ..runtime.entries import spell_reference
from ..source import Place, Source
from ..syntax import tree

Files = Mapping[Source, str]
"""Each file's path within its pack."""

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
    return [_data_of(ruleset, entry, files) for entry in ruleset.entries.values()]


def _data_of(ruleset: Ruleset, entry: Entry, files: Files) -> dict[str, Any]:
    def history(field: str) -> list[tuple[str, str]]:
        return [
            (_step(by.source, line), _origin(entry, by, line.value.start, files))
            for by, line in lines_of(entry.key, entry.contributions, field)
        ]

    parameters = tuple(parameter_label(parameter.name) for parameter in entry.parameters)
    renamed = [("name", entry.name)] if history("name") else []
    return {
        "kind": entry.kind,
        "pack": entry.pack,
        "id": entry.id,
        "label": ruleset.label(entry.key),
        "names": (entry.name, *entry.aliases),
        "formerly": entry.words("formerly"),
        "title": spell_reference(entry.name, parameters),
        "takes_rating": bool(parameters),
        "facts": list(_facts(entry, _at(entry.place, files))),
        "fields": [
            (name, _spelt(ruleset, entry, value), history(name))
            for name, value in (*renamed, *entry.fields.items())
        ],
        "effects": list(_effects(entry, files)),
    }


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
