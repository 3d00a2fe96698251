"""Charts as JSON in which labels are still untranslated, so that all languages share the odds."""

import json
from decimal import Decimal
from typing import Any

from ...model.language import Label
from ...model.values import Key
from ...runtime.entries import Entry
from .content.site import Site


def stored(value: object) -> str:
    return json.dumps(_plain(value))


def restored(text: str, site: Site) -> Any:
    """What was stored, with lists for tuples, and in the site's language."""

    def from_object(data: dict[str, Any]) -> object:
        if "number" in data:
            return Decimal(data["number"])
        if "label" in data:
            return Label(*data["label"], **dict(data["values"]))
        key = Key(*data["entry"])
        shown = site.build.ruleset.entries.get(key)
        name = site.source_build.ruleset[key].name if shown else ""
        return data["text"].replace(name, shown.name, 1) if shown else data["text"]

    def in_language(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(in_language, value)]
        return site.language.text(value) if isinstance(value, str) else value

    return in_language(json.loads(text, object_hook=from_object))


def _plain(value: object) -> object:
    if isinstance(value, Label):
        values = [(name, _plain(each)) for name, each in value.values.items()]
        return {"label": (value.source, value.plural), "values": values}
    if isinstance(value, Entry):
        return {"entry": (value.pack, value.kind, value.id), "text": str(value)}
    if isinstance(value, Decimal):
        return {"number": str(value)}
    if isinstance(value, tuple | list):
        return [*map(_plain, value)]
    return value if isinstance(value, int | float | None) else str(value)
