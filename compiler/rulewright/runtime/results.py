"""How a procedure's results are given, on a terminal and as JSON."""

from collections.abc import Callable, Mapping
from decimal import Decimal

from .entries import Entry, spell
from .procedures import Output, Procedure
from .table import Step

MAIN_OUTPUTS = 4


def worth_showing(procedure: Procedure, is_default: Callable[[Output], bool]) -> list[Output]:
    """The main outputs, which come first, and the others if they differ from their default."""
    main, rest = procedure.outputs[:MAIN_OUTPUTS], procedure.outputs[MAIN_OUTPUTS:]
    return [*main, *(output for output in rest if not is_default(output))]


def json_value(value: object) -> object:
    """An output of one roll. Entries go by id."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {json_key(key): json_value(item) for key, item in value.items()}
    if isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        return dict(zip(names, map(json_value, value), strict=True))
    if isinstance(value, tuple):
        return [json_value(item) for item in value]
    return json_key(value)


def json_key(value: object) -> str:
    """A value in a distribution: `true`, `7`, `none`, `torso`, `burning(2)`."""
    if isinstance(value, Entry):
        return f"{value.label}({json_key(value.args)})" if value.args else value.label
    if type(value) is tuple:
        items = (f"[{json_key(v)}]" if type(v) is tuple else json_key(v) for v in value)
        return ", ".join(items) or "none"
    return spell(value)


def json_entry(entry: Entry) -> dict[str, object]:
    return {
        "kind": entry.kind,
        "pack": entry.pack,
        "id": entry.id,
        "name": str(entry),
        "automation": entry.automation,
    }


def json_step(step: Step) -> dict[str, object]:
    return {"section": step.section, "text": step.text, "rule": step.rule and json_entry(step.rule)}
