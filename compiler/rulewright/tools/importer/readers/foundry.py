"""What is particular to the documents of Foundry VTT, whichever game they are for."""

import re
from collections.abc import Sequence
from typing import Any

from ....syntax.yaml.data_file import DataPath

BOOKKEEPING = frozenset(
    {"_id", "_key", "_stats", "effects", "flags", "folder", "img", "ownership", "permission"}
    | {"prototypeToken", "sort", "token"}
)
"""The keys that Foundry keeps for itself."""
_RANDOM_ID = re.compile(r"[A-Za-z0-9]{16}")


def is_document(record: Any) -> bool:
    """An item or an actor, whose `type` says what kind of thing it is."""
    return (
        isinstance(record, dict)
        and {"name", "type"} <= record.keys()
        and isinstance(record.get("system", record.get("data")), dict)
        and not BOOKKEEPING.isdisjoint(record)
    )


def is_stored(record: Any) -> bool:
    """Whether Foundry wrote it. Roll tables, their results and journals have no `system`."""
    if not isinstance(record, dict) or not isinstance(id := record.get("_id"), str):
        return is_document(record)
    # An id that a person chose may also have 16 characters, so it is not enough by itself.
    has_own_keys = len(BOOKKEEPING & record.keys()) > 1
    is_random = has_own_keys and _RANDOM_ID.fullmatch(id) is not None
    return is_random or "$$deleted" in record or is_document(record)


def is_folder(record: Any) -> bool:
    """The Compendium Folders module keeps a pack's folders as empty documents of this name."""
    return isinstance(record, dict) and record.get("name") == "#[CF_tempEntity]"


def outdated(items: Sequence[tuple[DataPath, Any]]) -> set[DataPath]:
    """A `.db` file is a log: a later line with the same `_id` replaces or deletes a document."""
    records = [(path, r) for path, r in items if isinstance(r, dict) and type(r.get("_id")) is str]
    latest = {record["_id"]: path for path, record in records}
    return {path for path, r in records if latest[r["_id"]] != path or r.get("$$deleted")}
