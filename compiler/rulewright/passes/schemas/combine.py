"""Joining a `$ref`'s target with the keywords that stand beside the `$ref`.

A value must fit both. The result says so in one schema, whose own keywords also give the field's
type. What cannot share that schema goes under its `allOf`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

_ANNOTATIONS = frozenset({"title", "description", "default", "deprecated", "examples"})
_UNEVALUATED = frozenset({"unevaluatedProperties", "unevaluatedItems"})
_SUBSCHEMAS = ("items", "propertyNames", "additionalProperties")
# The keywords of each group depend on each other, so a group is never split.
_GROUPS = (("if", "then", "else"), ("contains", "minContains", "maxContains"))


def combine(target: Any, own: Any, made: Callable[[Schema, Schema, bool], None]) -> Any:
    """`made` is told of each new schema, its origin, and whether it holds the target twice."""
    if not isinstance(target, dict) or not isinstance(own, dict):
        return own if target is True or own is False else target
    joined = {key: value for key, value in target.items() if key not in _UNEVALUATED} | own
    rest: list[Schema] = []
    for group in _GROUPS:
        if not own.keys().isdisjoint(group):
            rest += _moved(group, target, own, joined)
    grouped = {keyword for group in _GROUPS for keyword in group}
    for keyword in (each for each in own if each in target and each not in grouped):
        theirs, ours = target[keyword], own[keyword]
        if keyword in _SUBSCHEMAS:
            joined[keyword] = combine(theirs, ours, made)
        elif keyword == "properties":
            both = {
                name: combine(theirs[name], ours[name], made) for name in ours if name in theirs
            }
            joined[keyword] = theirs | ours | both
        elif keyword == "required":
            joined[keyword] = list(dict.fromkeys([*theirs, *ours]))
        elif keyword == "allOf":
            joined[keyword] = [*theirs, *ours]
        elif not (keyword in _ANNOTATIONS | _UNEVALUATED or keyword.startswith("x-")):
            rest.append({keyword: theirs})
    if (target.get("type"), own.get("type")) == ("integer", "number"):
        joined["type"] = "integer"
    rest += _closed_records(target, own, joined)
    # These keywords must not see what stands beside the `$ref`, so the target stays whole.
    repeats = not _UNEVALUATED.isdisjoint(target)
    if repeats:
        rest.append(target)
    if rest:
        joined["allOf"] = [*joined.get("allOf", ()), *rest]
    made(joined, own, repeats)
    return joined


def _moved(group: tuple[str, ...], target: Schema, own: Schema, joined: Schema) -> list[Schema]:
    """Take the target's keywords of a group out of the joined schema."""
    theirs = {keyword: target[keyword] for keyword in group if keyword in target}
    for keyword in theirs.keys() - own.keys():
        del joined[keyword]
    return [theirs] if theirs else []


def _closed_records(target: Schema, own: Schema, joined: Schema) -> list[Schema]:
    """`additionalProperties` also applies to the properties that only the other side lists."""
    return [
        {
            "properties": dict.fromkeys(side.get("properties", ()), True),
            "additionalProperties": side["additionalProperties"],
        }
        for side in (target, own)
        if "additionalProperties" in side
        and len(side.get("properties", ())) < len(joined.get("properties", ()))
    ]
