"""The short cuts for simple definitions and fields must give what the grammar gives."""

import random

from rulewright.source import Source
from rulewright.syntax import fast_path
from rulewright.syntax.parser import ValueSyntaxError, parse, parse_value

HEADINGS = (
    'weapon a_1 "An Axe" {', "weapon 9 {", 'weapon a "" {', "weapon extends {", 'weapon a """ {',
    'weapon a "x\\"y" {', "patch weapon {", "remove a {", 'test a "b" {', "tests a {",
    "weapon a extends b {", 'weapon a  "B"{', 'test "a" {', 'test "" {', 'test """ {',
)  # fmt: skip
VALUES = (
    "Close", "One  Handed", "1", "-2", "1.50", "1+5CD", "2d6 - 1", "1..3", "true", '"text"', '""',
    "Spread 2", "Burning 1 + 2d6", "Toxic 1..2, Subtle,  3", "a,, b", "1" * 40, "Épée 2", "[a]",
    '"""\n  Two\n  lines.\n  """', '"""one"""', '"""a""", "b"', '"""open', "{}", "{ a: 1 }",
    "{ d20: 4, 18; CD: 6 }", '{\n  a: "b"\n  Two Words: 1\n}', "{ a: { b: 1 } }", "{ a: 1 }, {}",
    "{ a: 1 } b", "{ a: 1",
)  # fmt: skip
KEYS = ("field", "field", "CD", "d20", "true", "on", "_", "a.b")
ENDS = ("\n", "\n  ", "; ", " \n\n", " # note\n", " ")


def test_the_short_cuts_change_no_node_and_no_message(monkeypatch):
    chance = random.Random(1)

    def definition():
        values = chance.choices(VALUES, k=chance.randrange(4))
        lines = "".join(f"{chance.choice(KEYS)}: {value}{chance.choice(ENDS)}" for value in values)
        return f"{chance.choice(HEADINGS)}{chance.choice(ENDS)}{lines}}}{chance.choice(ENDS)}"

    sources = [Source("a.rules", definition() + definition()) for _ in range(2000)]
    assert sum(fast_path.declaration(source.text, 0) is not None for source in sources) > 50
    quick = [repr(parse(source)) for source in sources]
    monkeypatch.setattr(fast_path, "declaration", lambda text, start: None)
    monkeypatch.setattr(fast_path, "fields", lambda text, position: ([], position))
    assert quick == [repr(parse(source)) for source in sources]


def test_offsets_are_right_in_a_file_of_any_size():
    for size in (2**16 - 1, 2**16, 2**16 + 1):
        text = "weapon a { burst: 2}".rjust(size)
        (node,) = parse(Source("a.rules", text)).declarations
        assert (node.end, node.body.fields[0].value) == (size, (2, size - 2, size - 1))


def test_the_short_cut_for_a_lone_value_changes_nothing(monkeypatch):
    def read(text):
        try:
            return repr(parse_value(text, 7))
        except ValueSyntaxError as problem:
            return problem.message

    texts = [
        *VALUES,
        *(f"{first}{gap}{last}" for first in VALUES for last in VALUES for gap in ", "),
    ]
    assert sum(fast_path.lone_value(text) is not None for text in texts) > 50
    quick = list(map(read, texts))
    monkeypatch.setattr(fast_path, "lone_value", lambda text: None)
    assert list(map(read, texts)) == quick
