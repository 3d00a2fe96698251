"""A first mapping file: what is decided so far, and a blank for each open question."""

from collections.abc import Mapping
from typing import Any

from ...targets.export.literals import indented
from ...targets.export.yaml_format import block_yaml, scalar
from ...terminal_text import printable
from .mapping import FORMAT, Decisions
from .notes import Questions

_GUIDES = {
    "columns": "Each is a field, `name`, `id`, `profile`, `variants`, `comment` or `ignore`.",
    "only": "Import only the rows that have these values, as in `Type: [Pistol, Rifle]`.",
    "values": "Each word is other words, `comment`, `ignore`, or `{field: value}`.",
    "numbers": "What a field's bare numbers mean.",
    "defaults": "For rows that leave a field empty.",
    "rows": "By name or number: `ignore`, or `{field: value}` to correct the row.",
}


def starter_mapping(decisions: Decisions, questions: Questions) -> str:
    open_questions: dict[str, Mapping[str, Any]] = {
        "columns": questions.columns,
        "values": questions.values,
        "numbers": questions.numbers,
        "defaults": questions.defaults,
    }
    parts = [f"# Fill in the blanks; a line that is left blank decides nothing.\nformat: {FORMAT}"]
    for name, guide in _GUIDES.items():
        lines = _lines(decisions.file.data.get(name) or {}, open_questions.get(name, {}))
        parts.append(f"# {guide}\n{name}:\n{indented(lines)}".rstrip())
    return "\n\n".join(parts) + "\n"


def _lines(decided: Mapping[str, Any], asked: Mapping[str, Any]) -> str:
    lines = []
    for key in {**decided, **asked}:
        question = asked.get(key)
        if isinstance(question, dict):
            lines.append(f"{scalar(key)}:\n{indented(_lines(decided.get(key) or {}, question))}")
        elif decided.get(key) is not None:
            lines.append(block_yaml({key: decided[key]}))
        else:
            suggestion = f"  # {printable(' '.join(question.split()))}?" if question else ""
            lines.append(f"{scalar(key)}:{suggestion}")
    return "\n".join(lines)
