"""Checking that a kind's schema is safe and well formed, and writing out its `$ref`s."""

import math
import re
from typing import Any
from urllib.parse import unquote

from ...diagnostics import Diagnostic, error, warning
from ...runtime import limits
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax.yaml.data_file import DataFile, DataPath
from .combine import Schema, combine
from .validator import DIALECT

BUILT_IN_REFS = ("rulewright:reference", "rulewright:dice", "rulewright:span", "rulewright:prose")

_ONE_SCHEMA = frozenset(
    {"items", "contains", "additionalProperties", "propertyNames", "if", "then", "else", "not"}
    | {"unevaluatedItems", "unevaluatedProperties"}
)
_SCHEMA_LISTS = frozenset({"allOf", "anyOf", "oneOf"})
_SCHEMA_MAPS = frozenset({"properties", "dependentSchemas"})
_PLAIN = frozenset(
    {"type", "enum", "const", "multipleOf", "maximum", "exclusiveMaximum", "minimum"}
    | {"exclusiveMinimum", "maxLength", "minLength", "pattern", "maxItems", "minItems"}
    | {"uniqueItems", "maxContains", "minContains", "maxProperties", "minProperties", "required"}
    | {"dependentRequired", "title", "description", "default", "deprecated", "examples", "$ref"}
)
# Left out of the expanded schema: nothing may steer the validator to another dialect or document.
_DROPPED = frozenset({"$schema", "$id", "$defs", "$comment"})
REFUSED = frozenset(
    {"patternProperties", "prefixItems", "format", "$anchor", "$dynamicRef", "$dynamicAnchor"}
    | {"$vocabulary", "contentEncoding", "contentMediaType", "contentSchema"}
    | {"readOnly", "writeOnly"}
)
"""The keywords of JSON Schema 2020-12 that a kind cannot use."""
_KEYWORDS = _ONE_SCHEMA | _SCHEMA_LISTS | _SCHEMA_MAPS | _PLAIN | _DROPPED
_BANDS = ("touching", "sparse")
_MOST_SUBSCHEMAS = 2_000
_MOST_PATTERN_REPEATS = 100_000


class SchemaWalk:
    """`expanded` has no local `$ref`; `path_of` says where each of its parts was written."""

    def __init__(self, file: DataFile) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []
        self._paths: dict[int, tuple[Schema, DataPath]] = {}
        self._subschemas = 0
        self.expanded: dict[str, Any] = self._expand(file.data, (), ((),))

    def path_of(self, schema: object) -> DataPath:
        return self._paths[id(schema)][1] if id(schema) in self._paths else ()

    def refuse(self, path: DataPath, message: str, hint: str | None = None) -> None:
        self.diagnostics.append(error("invalid-schema", message, self.file.place(path), hint))

    def _expand(self, schema: Any, path: DataPath, above: tuple[DataPath, ...]) -> Any:
        if not isinstance(schema, dict):
            return schema
        self._subschemas += 1
        if self._subschemas > _MOST_SUBSCHEMAS or len(above) > limits.NESTING:
            self.refuse((), "this schema is too large or too deep once its `$ref`s are written out")
            return {}
        expanded: dict[str, Any] = {}
        for keyword, value in schema.items():
            here = (*path, keyword)
            inside = (*above, here)
            if keyword in _ONE_SCHEMA:
                expanded[keyword] = self._expand(value, here, inside)
            elif keyword in _SCHEMA_LISTS:
                expanded[keyword] = [
                    self._expand(s, (*here, i), inside) for i, s in enumerate(value)
                ]
            elif keyword in _SCHEMA_MAPS:
                expanded[keyword] = {
                    k: self._expand(s, (*here, k), inside) for k, s in value.items()
                }
            elif keyword in _PLAIN or keyword.startswith("x-"):
                expanded[keyword] = value
            elif keyword not in _DROPPED:
                self._unknown_keyword(keyword, here)
            else:
                self._check_header(keyword, schema, path)
        if "pattern" in expanded:
            self._check_pattern(expanded["pattern"], (*path, "pattern"))
        if expanded.get("x-bands", _BANDS[0]) not in _BANDS:
            message = f"this is ignored: `x-bands` must be {listing(_BANDS)}"
            place = self.file.place((*path, "x-bands"))
            hint = did_you_mean(str(expanded["x-bands"]), _BANDS)
            self.diagnostics.append(warning("invalid-schema", message, place, hint))
        if expanded.get("$ref", BUILT_IN_REFS[0]) not in BUILT_IN_REFS:
            before = self._subschemas
            target = self._follow(expanded.pop("$ref"), (*path, "$ref"), above)
            size = self._subschemas - before

            def made(joined: Schema, own: Schema, repeats_target: bool) -> None:
                self._remember(joined, self.path_of(own))
                self._subschemas += size * repeats_target

            expanded = combine(target, expanded, made)
        self._remember(expanded, path)
        return expanded

    def _remember(self, schema: Schema, path: DataPath) -> None:
        # Holding the schema keeps its id from being reused.
        self._paths[id(schema)] = schema, path

    def _check_header(self, keyword: str, schema: Schema, path: DataPath) -> None:
        """`$schema` and `$id` are dropped, so say where that changes the meaning."""
        value, here = schema[keyword], (*path, keyword)
        if keyword == "$schema" and "/draft/2020-12/" not in value:
            message = "this schema is read as JSON Schema 2020-12, whatever `$schema` says"
            hint = f"write `{DIALECT}`, or leave the line out"
            self.diagnostics.append(warning("invalid-schema", message, self.file.place(here), hint))
        elif keyword == "$id" and path and "'$ref': '#" in repr(schema):
            message = "`$id` is ignored here, so the `$ref`s below it name the file's own `$defs`"
            place = self.file.place(here)
            self.diagnostics.append(warning("invalid-schema", message, place, "leave it out"))

    def _follow(self, ref: str, path: DataPath, above: tuple[DataPath, ...]) -> dict[str, Any]:
        definitions = self.file.data.get("$defs", {})
        name = ref.removeprefix("#/$defs/")
        if name not in definitions:
            name = unquote(name).replace("~1", "/").replace("~0", "~")
        if not ref.startswith("#/$defs/") or name not in definitions:
            allowed = [*BUILT_IN_REFS, *(f"#/$defs/{each}" for each in definitions)]
            match = closest(ref, allowed)
            why = "a schema never reads other files or addresses"
            if ref.startswith(("#", "rulewright:")):
                why = "it is neither built in nor under `$defs`"
            self.refuse(
                path,
                f"`{ref}` cannot be followed: {why}",
                f"did you mean `{match}`?" if match else f"write {listing(allowed)}",
            )
            return {}
        target = ("$defs", name)
        if target in above:
            self.refuse(path, f"`{name}` contains itself", "make it a kind, and refer to that")
            return {}
        if isinstance(definitions[name], bool):
            return {} if definitions[name] else {"not": {}}
        followed: dict[str, Any] = self._expand(definitions[name], target, (*above, target))
        return {"x-definition": name} | followed

    def _unknown_keyword(self, keyword: str, path: DataPath) -> None:
        match = None if keyword in REFUSED else closest(keyword, _KEYWORDS)
        self.diagnostics.append(
            error(
                "invalid-schema",
                f"`{keyword}` is not a keyword that a kind's schema can use",
                self.file.place(path, key=True),
                f"did you mean `{match}`?"
                if match
                else "start an annotation of your own with `x-`",
                replacement=match,
            )
        )

    def _check_pattern(self, pattern: str, path: DataPath) -> None:
        import regex

        # Counted repeats are unrolled when a pattern is compiled.
        counts = [int(digits[:9]) or 1 for digits in re.findall(r"\{\s*(\d+)", pattern)]
        if len(pattern) > 1000 or math.prod(counts) > _MOST_PATTERN_REPEATS:
            self.refuse(path, "this pattern is too large")
            return
        try:
            regex.compile(pattern)
        except (regex.error, RecursionError, OverflowError) as problem:
            self.refuse(path, f"this is not a regular expression: {problem}")
