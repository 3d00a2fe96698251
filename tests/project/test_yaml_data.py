import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.bundled import data_folder
from rulewright.source import Source
from rulewright.syntax.yaml.reader import read_bundled_data, read_data


def data_of(text: str) -> object:
    file, problems = read_data(Source("x.yaml", text))
    assert file is not None and not problems
    return file.data


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("a: 1.10", {"a": Decimal("1.10")}),
        (
            "a: [no, 010, 2d20, 1..3, '7', !!str 7, ~]",
            {"a": ["no", 10, "2d20", "1..3", "7", "7", None]},
        ),
        ("%YAML 1.1\n---\na: no", {"a": "no"}),
        ("3: x\ntrue: y", {"3": "x", "true": "y"}),
        ("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}", {"a": {"x": 1, "y": 1}, "b": {"x": 1, "y": 2}}),
        ('{\n\t"a": "\\ud83c\\udfb2"\n}', {"a": "🎲"}),
        ("a:\n\tb:\n\t\t- c: 1\n\t\t  d: 2\ne: 3", {"a": {"b": [{"c": 1, "d": 2}]}, "e": 3}),
        ("---\na: 1\n---\n", {"a": 1}),
        ('a: 1\t# c\nb:\t"x\ty"\t\n\t# c\nc: p\tq\t', {"a": 1, "b": "x\ty", "c": "p\tq"}),
        ("a: |\t# c\n  x\t# y\nb:\n  -\t1", {"a": "x\t# y\n", "b": [1]}),
    ],
)
def test_values(text: str, expected: object) -> None:
    assert repr(data_of(text)) == repr(expected)


def test_places_count_characters() -> None:
    file, _ = read_data(Source("x.yaml", "é🎲: one\nlist:\n  - [a, b]\n  - c  # note\nlast: 1\n"))
    assert file is not None
    assert file.place(("list", 0)).text == "[a, b]"
    assert file.place(("list",)).text == "- [a, b]\n  - c"
    assert file.place(("last",), key=True).text == "last"


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9)
)
ALIAS_TOWER = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (ALIAS_BOMB, "yaml-too-large", 7),
        (ALIAS_TOWER, "yaml-too-large", 33),
        ("[" * 100_000, "yaml-too-large", 1),
        ("a: 1234567890123456789", "yaml-too-large", 1),
        ("a: 1e999", "yaml-too-large", 1),
        ("a: &a [*a]", "yaml-syntax", 1),
        ("a: 1\nb: !!python/object/apply:os.getcwd []", "yaml-syntax", 2),
        ("a:\n\tb: 1\n  c: 2", "yaml-syntax", 2),
        ('a: 1\nb: "open\nc: 2', "yaml-syntax", 2),
        ("a: 1\n---\nb: 2", "yaml-syntax", 3),
        ("a: 1\nb: \x01", "yaml-syntax", 2),
        ('a: "\\ud800"', "yaml-syntax", 1),
        ("[a]: 1", "yaml-syntax", 1),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals(text: str, code: str, line: int) -> None:
    file, (problem,) = read_data(Source("x.yaml", text))
    assert file is None and problem.place is not None
    assert (problem.code, problem.place.source.position(problem.place.start)[0]) == (code, line)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**17), 10**17) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(JSON, st.sampled_from([None, 2, "\t"]))
def test_json_reads_as_the_json_module_reads_it(value: object, indent: int | str | None) -> None:
    assert data_of(json.dumps(value, indent=indent)) == value


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"a1:-[]{},'\"&*!|>%#?\\\n\t ", "<<: ", "%YAML 1.", "---\n"])))
def test_any_text_gives_data_or_a_diagnostic(pieces: list[str]) -> None:
    file, problems = read_data(Source("x.yaml", "".join(pieces)))
    assert file is not None or problems


def test_both_parsers_read_every_bundled_schema_alike() -> None:
    paths = sorted((data_folder() / "schemas").rglob("*.schema.yaml"))
    assert paths
    for path in paths:
        source = Source(path.name, path.read_text("utf-8"))
        assert read_bundled_data(source) == read_data(source), path
