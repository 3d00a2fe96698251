"""On random schemas and values, the compiler accepts just what plain jsonschema accepts."""

import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

from duel_game import compile_rules

MEMBERS = ("a", "b", "c")
NUMBERS = (0, 1, 1.0, 1.5, 2, 3, 4.0, 6)
TEXTS = ("", "a", "ab", "ba", "abc")
TYPES = {
    "number": {"type": "number"},
    "text": {"type": "string"},
    "list": {"type": "array", "items": {"type": "number"}},
    "record": {"type": "object", "properties": {name: {"type": "number"} for name in MEMBERS}},
    "table": {"type": "object", "additionalProperties": {"type": "number"}},
}


class Schemas:
    """Makes constraints for values of one shape, and collects their definitions."""

    def __init__(self, random):
        self.random = random
        self.definitions = {}

    def field(self, shape):
        """The type stands either beside a `$ref` or in its target."""
        typed, other = self.constraints(shape, 2), self.constraints(shape, 2)
        for schema in (typed, other):
            schema.pop("type", None)
            if shape in ("record", "table"):
                # One object cannot be both a record and a table.
                schema.pop("additionalProperties" if shape == "record" else "properties", None)
        typed |= TYPES[shape]
        own, target = self.random.sample([typed, other], 2)
        return own | {"$ref": self.define(target)}

    def define(self, schema):
        name = f"d{len(self.definitions)}"
        self.definitions[name] = schema
        return f"#/$defs/{name}"

    def constraints(self, shape, depth):
        makers = self.own_keywords(shape, depth - 1)
        if depth > 0:

            def same():
                return self.constraints(shape, depth - 1)

            makers |= dict.fromkeys(("not", "if", "then", "else"), same)
            makers |= dict.fromkeys(("allOf", "anyOf", "oneOf"), lambda: [same(), same()])
        chosen = self.random.sample(sorted(makers), self.random.randint(1, 3))
        schema = {keyword: makers[keyword]() for keyword in chosen}
        if depth == 1 and self.random.random() < 0.4:
            schema["$ref"] = self.define(self.constraints(shape, 0))
        return schema

    def own_keywords(self, shape, depth):
        pick, sample = self.random.choice, self.random.sample

        def size():
            return pick([0, 1, 2, 3])

        def number():
            # The language does not write an integer as `4.0`, so its own type stays `number`.
            schema = self.constraints("number", 0)
            return {"allOf": [schema]} | TYPES["number"] if "type" in schema else schema

        def closed():
            return pick([False, number()])

        if shape == "number":
            bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "const")
            return dict.fromkeys(bounds, lambda: pick(NUMBERS)) | {
                "multipleOf": lambda: pick([0.5, 1, 2, 3]),
                "enum": lambda: sample(NUMBERS, 5),
                "type": lambda: pick(["integer", "number"]),
            }
        if shape == "text":
            return dict.fromkeys(("minLength", "maxLength"), size) | {
                "pattern": lambda: pick(["^a", "b$", "a|c"]),
                "enum": lambda: sample(TEXTS, 3),
            }
        if shape == "list":
            sizes = ("minItems", "maxItems", "minContains", "maxContains")
            return dict.fromkeys(sizes, size) | {
                "items": number,
                "contains": number,
                "uniqueItems": lambda: True,
                "unevaluatedItems": closed,
            }
        return dict.fromkeys(("minProperties", "maxProperties"), size) | {
            "properties": lambda: {name: number() for name in sample(MEMBERS, 2)},
            "additionalProperties": closed,
            "unevaluatedProperties": closed,
            "dependentRequired": lambda: {pick(MEMBERS): [pick(MEMBERS)]},
            "dependentSchemas": lambda: {pick(MEMBERS): {"required": [pick(MEMBERS)]}},
            "propertyNames": lambda: {"pattern": pick(["[ab]", "[bc]"])},
            **({"required": lambda: [pick(MEMBERS)]} if shape == "record" else {}),
        }


def value_of(shape, random):
    if shape in ("number", "text"):
        return random.choice(NUMBERS if shape == "number" else TEXTS)
    if shape == "list":
        return random.choices(NUMBERS, k=random.randint(0, 3))
    return {name: random.choice(NUMBERS) for name in random.sample(MEMBERS, random.randint(0, 3))}


def written(value):
    if isinstance(value, dict):
        return "{ " + "; ".join(f"{key}: {item}" for key, item in value.items()) + " }"
    return json.dumps(value)


@pytest.mark.parametrize("shape", TYPES)
def test_the_compiler_agrees_with_jsonschema(shape):
    random = Random(shape)
    files, lines, cases = {}, [], []
    for number in range(60):
        schemas = Schemas(random)
        schema = {"properties": {"x": schemas.field(shape)}, "$defs": schemas.definitions}
        files[f"schemas/k{number}.schema.json"] = json.dumps(schema)
        for count in range(8):
            value = value_of(shape, random)
            lines.append(f"k{number} e{count} {{ x: {written(value)} }}")
            cases.append((schema, value, Draft202012Validator(schema).is_valid({"x": value})))
    project = compile_rules("\n".join(lines), files)
    places = [each.place for each in project.diagnostics if each.severity == "error"]
    assert all(place.source.path.endswith("main.rules") for place in places), project.diagnostics[0]
    refused = {place.source.position(place.start)[0] - 1 for place in places}
    assert [case for line, case in enumerate(cases) if case[2] == (line in refused)] == []
    assert 20 < len(refused) < len(cases) - 20
