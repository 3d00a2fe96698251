"""Inputs that once raised or took quadratic time. At these sizes, that would be hours."""

import pytest

from rulewright.source import Source
from rulewright.syntax.parser import parse

LONG = 1_000_000


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"a b {{ x{' ' * LONG}y! }}", id="spaces in a broken key"),
        pytest.param("a b { !" + '"\\' * LONG, id="quotes that never close"),
        pytest.param("a b { c: " + "‘" * LONG, id="curly quotes"),
    ],
)
def test_a_huge_broken_line_gives_one_short_message(text):
    [problem] = parse(Source("a.rules", text)).diagnostics
    assert problem.code == "syntax"
    assert len(f"{problem.message} {problem.hint}") < 200
