"""Entries as `show` presents them: plain data, which the cache can hold."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..model.entries import Entry, Origin
from ..model.ruleset import Ruleset, parameter_label
from ..model.values import Prose, Value
from ..project.loading import Project
from ..runtime.entries import spell_reference
from ..source import Place, Source

_LONGEST_STEP = 60


def cards(project: Project) -> list[dict[str, Any]]:
    ruleset = project.ruleset
    folders = {manifest.name: manifest.folder for manifest in project.manifests}
    files = {
        source: Path(source.path).absolute().relative_to(folders[pack.name]).as_posix()
        for pack in ruleset.packs
        for source, *_ in pack.documents
    }
    return [_card(ruleset, entry, files) for entry in ruleset.entries.values()]


def _card(ruleset: Ruleset, entry: Entry, files: Mapping[Source, str]) -> dict[str, Any]:
    def at(place: Place) -> str:
        file = files.get(place.source, place.source.path)
        return f"{file}:{place.source.position(place.start)[0]}"

    def told(origin: Origin) -> tuple[str, str]:
        written = " ".join(origin.place.text.split())
        if len(written) > _LONGEST_STEP:
            written = f"{written[: _LONGEST_STEP - 1]}…"
        through = "" if origin.entry == entry.key else f" on {origin.entry.id}"
        operator = "=" if origin.operator == ":" else origin.operator
        return (
            f"{operator} {written}",
            f"{origin.verb}{through} by {origin.pack}, {at(origin.place)}",
        )

    parameters = tuple(parameter_label(parameter.name) for parameter in entry.parameters)
    renamed = [("name", entry.name)] if entry.history("name") else []
    return {
        "kind": entry.kind,
        "pack": entry.pack,
        "id": entry.id,
        "label": ruleset.label(entry.key),
        "names": (entry.name, *entry.aliases),
        "formerly": entry.words("formerly"),
        "title": spell_reference(entry.name, parameters),
        "facts": list(_facts(entry, at(entry.place))),
        "fields": [
            (name, _spelt(ruleset, entry, value), list(map(told, entry.history(name))))
            for name, value in (*renamed, *entry.fields.items())
        ],
        "effects": [(each.text, f"by {each.pack}, {at(each.place)}") for each in entry.effects],
    }


def _facts(entry: Entry, where: str) -> Iterator[str]:
    yield f"defined by {entry.pack}, {where}"
    if entry.parent:
        yield f"extends {entry.parent.id}"
    if entry.patched_by:
        yield f"patched by {', '.join(entry.patched_by)}"
    yield entry.automation


def _spelt(ruleset: Ruleset, entry: Entry, value: Value) -> str:
    if isinstance(value, Prose):
        return ruleset.plain_text(value, entry)
    return ruleset.spell(value) or "none"
