"""A record's values as cells, with nested keys joined by dots: `system.damage.rating`."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from ....runtime import types
from ....syntax.yaml.data_file import DataFile, DataPath
from ..columns import Columns
from ..table import SourceCell
from ..wording import loose
from .grid import cell_of

_SWITCHES = ("value", "enabled", "active", "checked", "selected")
_RATINGS = ("rank", "rating", "level")
# Beside a name, these say where it comes from, and are not its rating.
_ORIGINS = ("id", "uuid", "pk", "key", "slug", "index", "url", "page", "source")


def members(
    file: DataFile, record: Mapping[Any, Any], path: DataPath, columns: Columns, prefix: str = ""
) -> Iterator[tuple[SourceCell, SourceCell]]:
    """Each header with its cell."""
    for key, value in record.items():
        at, header = (*path, key), f"{prefix}{key}"
        if isinstance(value, dict | list) and columns.decisions.reaches_below(header):
            inner = value if isinstance(value, dict) else dict(enumerate(value))
            yield from members(file, inner, at, columns, f"{header}.")
            continue
        cell = _flags(file, value, at) if _takes_flags(header, value, columns) else None
        if cell is None and isinstance(value, dict) and not _is_one_value(header, value, columns):
            yield from members(file, value, at, columns, f"{header}.")
        else:
            cell = cell or value_cell(file, value, at, as_records=_takes_records(header, columns))
            yield cell_of(header, file.place(at, key=True)), cell


def _takes_records(header: str, columns: Columns) -> bool:
    target = columns.target(header)
    return bool(target and not target.path and columns.annotations.record_of(target.field))


def _is_one_value(header: str, value: dict[str, Any], columns: Columns) -> bool:
    match = columns.match(header)
    if _is_reference(value) or (match and match.target.special):
        return True
    if "." not in header.removeprefix("fields."):
        return False
    is_exported = set(value) in ({"flat", "count", "die"}, {"min", "max"})
    return is_exported or bool(match and match.words == header and "value" not in value)


def _takes_flags(header: str, value: Any, columns: Columns) -> bool:
    """Whether this is a record whose keys may be the names that a field wants."""
    if not isinstance(value, dict) or not value or "name" in value or "value" in value:
        return False
    target = columns.target(header)
    if target is None:
        return len(value) > 1 and all(map(_has_switch, value.values()))
    return isinstance(target.type, types.ListOf | types.Reference | types.Choice) or (
        target.special is not None and all(map(_has_switch, value.values()))
    )


def _has_switch(setting: Any) -> bool:
    """A setting that is clearly on or off, even where no field says what to expect."""
    return isinstance(setting, dict) and any(type(setting.get(key)) is bool for key in _SWITCHES)


def _flags(file: DataFile, value: dict[str, Any], path: DataPath) -> SourceCell | None:
    """`{stun: true, piercing: {value: true, rank: 2}, burst: false}` is `stun, piercing 2`."""
    items = []
    for key, setting in value.items():
        details = setting if isinstance(setting, dict) else {"value": setting}
        found = [details[each] for each in _SWITCHES + _RATINGS if each in details] or [""]
        # In `{checked: false, value: 2}`, the number is only the rating.
        switch = next((each for each in found if type(each) is bool), found[0])
        if switch is not None and not isinstance(switch, int):
            return None
        if switch:
            rating = next(filter(None, map(details.get, (*_RATINGS, "value"))), switch)
            label = details.get("label")
            name = label if isinstance(label, str) and loose(label) == loose(key) else key
            text = name if rating is True else f"{name} ({_text(rating)})"
            items.append(
                cell_of(text, file.place((*path, key), key=True))._replace(stored_as="flags")
            )
    return SourceCell(
        ", ".join(item.text for item in items), file.place(path), "flags", tuple(items)
    )


def value_cell(
    file: DataFile, value: Any, path: DataPath, *, as_records: bool = False
) -> SourceCell:
    """With `as_records`, a record keeps its keys even if it looks like a rated name or a span."""
    place = file.place(path)
    if isinstance(value, list):
        items = tuple(
            value_cell(file, item, (*path, index), as_records=as_records)
            for index, item in enumerate(value)
        )
        return SourceCell(", ".join(item.text for item in items), place, items=items)
    if type(value) is int and re.fullmatch(r"0\d+", place.text):
        # YAML drops leading zeros, but `00` may be 100 and `007` may be a name.
        return cell_of(place.text, place)
    if type(value) in (int, Decimal):
        # YAML also drops a plus sign, to which a schema or a mapping may give a meaning.
        return cell_of("+" * place.text.startswith("+") + _text(value), place, "number")
    return cell_of(
        _record_text(value) if as_records and type(value) is dict else _text(value), place
    )


def _text(value: Any) -> str:
    """A value as a cell would hold it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if not isinstance(value, dict):
        return "" if value is None else str(value).lower() if type(value) is bool else str(value)
    if set(value) == {"flat", "count", "die"}:
        return f"{value['flat']}+{value['count']}{value['die']}"
    if set(value) == {"min", "max"}:
        return f"{_text(value['min'])}..{_text(value['max'])}"
    others = [item for key, item in value.items() if loose(str(key)) not in ("name", *_ORIGINS)]
    if _is_reference(value):
        name, rating = value["id"], value["args"]
    elif "name" in value and len(others) <= 1:
        name, rating = value["name"], others
    else:
        return _record_text(value)
    arguments = ", ".join(filter(None, map(_text, rating)))
    return f"{_text(name)} ({arguments})" if arguments else _text(name)


def _record_text(value: dict[str, Any]) -> str:
    return f"{{{'; '.join(f'{key}: {_text(item)}' for key, item in value.items())}}}"


def _is_reference(value: dict[str, Any]) -> bool:
    return set(value) == {"kind", "pack", "id", "args"} and isinstance(value["args"], list)
