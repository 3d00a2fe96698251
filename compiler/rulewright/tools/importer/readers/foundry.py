"""What is particular to the documents of Foundry VTT, whichever game they are for."""

from collections.abc import Sequence
from typing import Any

from ....syntax.yaml.data_file import DataPath

BOOKKEEPING = frozenset(
    {"_id", "_key", "_stats", "effects", "flags", "folder", "img", "ownership", "permission"}
    | {"prototypeToken", "sort", "token"}
)
"""The keys that Foundry keeps for itself."""


def is_document(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and {"name", "type"} <= record.keys()
        and isinstance(record.get("system", record.get("data")), dict)
        and not BOOKKEEPING.isdisjoint(record)
    )


def is_folder(record: Any) -> bool:
    """The Compendium Folders module keeps a pack's folders as empty documents of this name."""
    return isinstance(record, dict) and record.get("name") == "#[CF_tempEntity]"


def outdated(items: Sequence[tuple[DataPath, Any]]) -> set[DataPath]:
    """A `.db` file is a log: a later line with the same `_id` replaces or deletes a document."""
    records = [(path, r) for path, r in items if isinstance(r, dict) and type(r.get("_id")) is str]
    latest = {record["_id"]: path for path, record in records}
    return {path for path, r in records if latest[r["_id"]] != path or r.get("$$deleted")}
