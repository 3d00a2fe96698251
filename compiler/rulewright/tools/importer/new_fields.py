"""A schema that adds a field to the kind for each column that fills none."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ruamel.yaml import YAML

from ...model.kinds import Kind
from .ids import distinct_ids
from .table import SourceCell
from .wording import is_blank, loose

# The keys under which programs keep a record's real content.
_WRAPPERS = re.compile(r"^(?:data|system|fields)\.|\.value$")
_TYPES = {
    "boolean": re.compile(r"true|false|yes|no", re.IGNORECASE),
    # A leading zero shows that digits are a code, and three decimals could be thousands.
    "integer": re.compile(r"[+-]?(?:0|[1-9]\d{0,17})", re.ASCII),
    "number": re.compile(r"[+-]?(?:0|[1-9]\d{0,8})(?:\.(?!\d{3}$)\d{1,8})?", re.ASCII),
}


def new_fields(
    columns: Mapping[str, Sequence[SourceCell]], kind: Kind
) -> dict[str, dict[str, Any]]:
    """The schema of each new field. Its type is the narrowest that all its cells have."""
    titles: dict[str, str] = {}
    cells: dict[str, list[SourceCell]] = {}
    for header, found in columns.items():
        title = _WRAPPERS.sub("", header)
        title = titles.setdefault(loose(title), title)
        cells.setdefault(title, []).extend(cell for cell in found if not is_blank(cell.text))
    words = {title: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title) for title in cells if cells[title]}
    names = distinct_ids(words.values(), "column", kind.all_fields)
    return {names[words[title]]: {"title": title, **_type_of(cells[title])} for title in words}


def schema_text(fields: Mapping[str, Any], existing: str = "") -> str:
    """With the comments and the fields of the file that it replaces."""
    yaml, text = YAML(), io.StringIO()
    yaml.width = 100
    yaml.preserve_quotes = True
    schema = yaml.load(existing) or {"x-extends": True}
    properties = schema.setdefault("properties", {})
    for name, field in fields.items():
        properties.setdefault(name, field)
    yaml.dump(schema, text)
    return text.getvalue()


def _type_of(cells: Sequence[SourceCell]) -> dict[str, Any]:
    if all(cell.items is not None for cell in cells):
        return {"type": "array", "items": {"type": "string"}}
    fitting = (name for name, form in _TYPES.items() if all(form.fullmatch(c.text) for c in cells))
    return {"type": next(fitting, "string")}
