"""Running jsonschema, and putting its errors into plain words."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ...diagnostics import Diagnostic
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax.yaml.data_file import DataFile, DataPath

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

DIALECT = "https://json-schema.org/draft/2020-12/schema"

_PATTERN_SECONDS = 0.5
_INTEGER = {"type": "integer"}
_END = {"type": ["integer", "null"]}
VALUE_SCHEMAS: Mapping[str, Mapping[str, Any]] = {
    "rulewright:reference": {"type": "object", "required": ["kind", "pack", "id", "args"]},
    "rulewright:dice": {
        "type": "object",
        "required": ["flat", "count", "die"],
        "properties": {"flat": _INTEGER, "count": _INTEGER, "die": {"type": "string"}},
    },
    "rulewright:span": {
        "type": "object",
        "required": ["min", "max"],
        "properties": {"min": _END, "max": _END},
    },
    "rulewright:prose": {"type": "string"},
}
_TYPE_WORDS = {
    "array": "a list",
    "boolean": "`true` or `false`",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a set of `key: value` pairs",
    "string": "text",
}
_USUAL_NAMES = {"int": "integer", "str": "string", "bool": "boolean", "list": "array"}
_BOUND_WORDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have at least {} character(s)",
    "maxLength": "must have at most {} character(s)",
    "minItems": "must have at least {} item(s)",
    "maxItems": "must have at most {} item(s)",
    "minProperties": "must have at least {} row(s)",
    "maxProperties": "must have at most {} row(s)",
    "const": "must be `{}`",
    "pattern": "must match the pattern `{}`",
    "uniqueItems": "must not hold the same item twice",
}


class Violation(NamedTuple):
    path: DataPath
    complaint: str
    """What follows the value's name: "must be at least 1, not 0"."""
    hint: str | None = None
    missing: str | None = None
    """The key that is required and absent, if that is the fault."""
    unknown: str | None = None
    """The key that is not allowed, if that is the fault."""


class TypedKey(str):
    """A table's key that is a number, span or entry. `propertyNames` applies to its `value`."""

    value: Any


def make_validator(schema: Mapping[str, Any] | bool) -> Validator:
    validator_class, registry = _dialect()
    validator: Validator = validator_class(schema, registry=registry)
    return validator


def violations(validator: Validator, data: Any) -> list[Violation]:
    found = (each for problem in validator.iter_errors(data) for each in _explain(problem))
    return list(dict.fromkeys(found))


def validate_data(file: DataFile, schema: Mapping[str, Any], code: str) -> list[Diagnostic]:
    """Located errors for a YAML or JSON file that must fit a schema."""
    found = violations(make_validator(schema), file.data)
    misspelt = {each.hint for each in found if each.unknown}
    return [
        Diagnostic(
            "error",
            code,
            f"{spell_path(each.path) or 'this file'} {each.complaint}",
            file.place((*each.path, each.unknown), key=True)
            if each.unknown
            else file.place(each.path, key=each.missing is not None),
            each.hint,
        )
        for each in found
        if f"did you mean `{each.missing}`?" not in misspelt
    ]


def validate_schema(file: DataFile) -> list[Diagnostic]:
    """Whether a file is a JSON Schema at all."""
    meta = {"$ref": DIALECT}
    meta = meta if isinstance(file.data, dict) else {"type": "object"}
    return validate_data(file, meta, "invalid-schema")


def spell_path(path: Iterable[str | int]) -> str:
    """`armour.head`, or item 2 of `qualities`."""
    steps = list(path)
    if steps and isinstance(steps[-1], int):
        return f"item {steps[-1] + 1} of {spell_path(steps[:-1]) or 'the list'}"
    words = ".".join(step for step in steps if isinstance(step, str))
    return f"`{words}`" if words else ""


@cache
def _dialect() -> tuple[Any, Any]:
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry
    from referencing.jsonschema import DRAFT202012

    # With a registry of its own, jsonschema never fetches a `$ref`.
    registry: Any = Registry().with_resources(
        (name, DRAFT202012.create_resource(schema)) for name, schema in VALUE_SCHEMAS.items()
    )
    keywords = {
        "multipleOf": _multiple_of,
        "pattern": _pattern,
        "propertyNames": _property_names,
        "uniqueItems": _unique_items,
    }
    checker = Draft202012Validator.TYPE_CHECKER.redefine("integer", _is_integer)
    extend: Any = validators.extend
    return extend(Draft202012Validator, keywords, type_checker=checker), registry


def _is_integer(_: object, value: object) -> bool:
    """JSON Schema counts 1.0 as an integer, and here that is a `Decimal`."""
    return type(value) is int or (isinstance(value, Decimal) and value == int(value))


def _multiple_of(validator: Any, step: Any, value: Any, _: Any) -> Iterator[ValidationError]:
    """As the standard keyword, but exact at any size."""
    from jsonschema import ValidationError

    if validator.is_type(value, "number") and Fraction(value) % Fraction(step):
        yield ValidationError("")


def _property_names(validator: Any, schema: Any, value: Any, _: Any) -> Iterator[ValidationError]:
    """As the standard keyword, but for typed keys too. The error's message is the key."""
    from jsonschema import ValidationError

    for key in value if isinstance(value, dict) else ():
        if faults := list(validator.descend(key.value if type(key) is TypedKey else key, schema)):
            yield ValidationError(str(key), context=faults)


_too_slow: set[str] = set()


def _pattern(_: Validator, pattern: str, value: Any, __: Any) -> Iterator[ValidationError]:
    """As the standard keyword, but with a time limit, since a pack supplies the pattern."""
    import regex
    from jsonschema import ValidationError

    if not isinstance(value, str):
        return
    try:
        if pattern not in _too_slow and not regex.search(pattern, value, timeout=_PATTERN_SECONDS):
            yield ValidationError("")
    except TimeoutError:
        _too_slow.add(pattern)
    if pattern in _too_slow:
        yield ValidationError("slow")


def _unique_items(_: Validator, wanted: bool, value: Any, __: Any) -> Iterator[ValidationError]:
    """As the standard keyword, but not quadratic."""
    from jsonschema import ValidationError

    if wanted and isinstance(value, list) and len(set(map(_comparable, value))) < len(value):
        yield ValidationError("")


def _comparable(value: Any) -> Hashable:
    """Equal where JSON Schema says so: 1 and 1.0 are, and 1 and true are not."""
    if isinstance(value, dict):
        return frozenset((key, _comparable(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    return (bool, value) if isinstance(value, bool) else value


def _explain(problem: Any) -> Iterator[Violation]:
    path, keyword, bound = tuple(problem.absolute_path), problem.validator, problem.validator_value
    value = problem.instance
    shown = f", not `{_show(value)}`" if not isinstance(value, dict | list | None) else ""
    if keyword == "propertyNames":
        yield _wrong_key(path, problem.message, problem.context[0])
    elif keyword in ("required", "dependentRequired"):
        yield from _missing(path, problem)
    elif keyword == "additionalProperties":
        known = problem.schema.get("properties", {})
        for key in value:
            if key not in known:
                takes = f"it takes {listing(known, 'and')}" if known else None
                hint = did_you_mean(key, known) or takes
                yield Violation(path, f"has no key called `{key}`", hint, unknown=key)
    elif keyword in ("const", "enum") and _is_only_quoted(value, bound):
        yield Violation(path, f"must be `{value}`, not text", "leave out the quotes")
    elif keyword == "type":
        wanted = [bound] if isinstance(bound, str) else bound
        quote = "string" in wanted and shown
        complaint = f"must be {' or '.join(_TYPE_WORDS[each] for each in wanted)}{shown}"
        yield Violation(path, complaint, "put it in double quotes" if quote else None)
    elif keyword == "enum":
        usual = _USUAL_NAMES.get(str(value))
        match = usual if usual in bound else closest(str(value), map(_show, bound))
        hint = f"did you mean `{match}`?" if match and isinstance(value, str) else None
        yield Violation(path, f"must be {listing(map(_show, bound))}{shown}", hint)
    elif keyword == "pattern" and problem.message == "slow":
        yield Violation(path, f"cannot be checked: the schema's pattern `{bound}` takes too long")
    elif keyword in _BOUND_WORDS:
        complaint = _BOUND_WORDS[keyword].format(_show(bound))
        complaint = complaint.replace("(s)", "" if bound == 1 else "s")
        hint = problem.schema.get("description") if keyword == "pattern" else None
        yield Violation(path, complaint + ("" if "Length" in keyword else shown), hint)
    elif keyword == "oneOf" and not problem.context:
        yield Violation(path, "fits more than one of its schema's `oneOf` alternatives")
    elif keyword in ("anyOf", "oneOf") and problem.context:
        yield from _alternatives(path, problem)
    else:
        hint = problem.schema.get("description") if isinstance(problem.schema, dict) else None
        yield Violation(path, "is not allowed like this by its schema", hint)


def _is_only_quoted(value: object, allowed: object) -> bool:
    """Whether it is refused only for being text, as `"1"` is where 1 is wanted."""
    options = allowed if isinstance(allowed, list) else [allowed]
    return any(not isinstance(each, str) and _show(each) == value for each in options)


def _wrong_key(path: DataPath, key: str, fault: Any) -> Violation:
    hint = None
    if fault.validator == "enum":
        hint = did_you_mean(key, map(_show, fault.validator_value))
    if hint is None and (reason := next(_explain(fault), None)):
        part = ".".join(map(str, fault.relative_path))
        subject = f"the `{part}` of a key" if part else "a key"
        hint = f"{subject} {reason.complaint.partition(', not `')[0]}"
    return Violation(path, f"cannot have the key `{key}`", hint, unknown=key)


def _missing(path: DataPath, problem: Any) -> Iterator[Violation]:
    bound, value = problem.validator_value, problem.instance
    if problem.validator == "required":
        needed = dict.fromkeys(bound, "")
    else:
        needed = {n: f" to go with `{key}`" for key in bound if key in value for n in bound[key]}
    for key, reason in needed.items():
        if key not in value:
            part = problem.schema.get("properties", {}).get(key)
            hint = part.get("description") if isinstance(part, dict) else None
            yield Violation(path, f"needs `{key}`{reason}", hint, missing=key)


def _alternatives(path: DataPath, problem: Any) -> Iterator[Violation]:
    """The faults of the one alternative that has the value's type, or else what would do."""
    by_branch: dict[int, list[Any]] = {}
    for inner in problem.context:
        by_branch.setdefault(inner.relative_schema_path[0], []).append(inner)
    near = [
        faults
        for faults in by_branch.values()
        if not any(fault.validator == "type" and not fault.relative_path for fault in faults)
    ]
    if len(near) == 1:
        yield from (each for fault in near[0] for each in _explain(fault))
        return
    firsts = [next(_explain(faults[0]), None) for faults in near or by_branch.values()]
    complaints = dict.fromkeys(each.complaint.partition(", not `")[0] for each in firsts if each)
    yield Violation(path, " or ".join(complaints).replace(" or must be", " or"))


def _show(value: object) -> str:
    import json

    text = json.dumps(value) if isinstance(value, bool | None) else str(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
