"""Declared events and procedures as plain data, for every format to write."""

from collections.abc import Callable, Iterable
from typing import Any

from ...model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ...model.values import Value


def event_data(event: DeclaredEvent, text: str) -> dict[str, Any]:
    return {
        "id": event.id,
        "text": text,
        "roles": list(event.roles),
        "reads": _slots((fact for fact in event.facts if not fact.changeable), str),
        "changes": _slots((fact for fact in event.facts if fact.changeable), str),
    }


def procedure_data(
    procedure: DeclaredProcedure, text: str, play: str, plain: Callable[[Value], object]
) -> dict[str, Any]:
    """`plain` gives a default as the format writes values."""
    return {
        "id": procedure.id,
        "name": procedure.name,
        "text": text,
        "inputs": _slots(procedure.inputs, plain),
        "outputs": _slots(procedure.outputs, plain),
        "play": play,
    }


def _slots(slots: Iterable[Slot], plain: Callable[[Value], object]) -> dict[str, dict[str, Any]]:
    return {
        slot.name: {"type": slot.written_type}
        | ({} if slot.default is None else {"default": plain(slot.default)})
        | ({"description": slot.description} if slot.description else {})
        for slot in slots
    }
