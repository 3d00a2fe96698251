"""Python 3.11.0 to 3.11.4, such as Debian 12's, match some possessive repeats wrongly.

When the last turn of `(?:ab?c)*+` fails halfway, they keep what that turn took, so that pattern
matches all of `aca`. Written with an atomic group, as `(?>ab?c)*+`, it is right in every version.
"""

import ast
import importlib
import pkgutil
import re
import warnings
from pathlib import Path
from re import _parser

import pytest

PACKAGES = ("rulewright", "rulewright_2d20", "rulewright_n2", "rulewright_drive")
CANNOT_FAIL_HALFWAY = {"ANY", "ATOMIC_GROUP", "IN", "LITERAL", "NOT_LITERAL"}


def is_unsafe(part) -> bool:
    if not isinstance(part, tuple | list | _parser.SubPattern):
        return False
    if isinstance(part, tuple) and part and part[0] is _parser.POSSESSIVE_REPEAT:
        repeated = part[1][2]
        if len(repeated) != 1 or str(repeated[0][0]) not in CANNOT_FAIL_HALFWAY:
            return True
    return any(map(is_unsafe, part))


def is_unsafe_pattern(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return is_unsafe(_parser.parse(text))
    except re.error:  # Most strings are not patterns.
        return False


def patterns_in(name: str):
    """The module's compiled patterns, and each string in its source that may be a pattern."""
    module = importlib.import_module(name)
    yield from (each.pattern for each in vars(module).values() if isinstance(each, re.Pattern))
    for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        texts = [part.value if isinstance(part, ast.Constant) else "x" for part in parts]
        if all(isinstance(text, str) for text in texts) and "+" in (text := "".join(texts)):
            yield text


@pytest.mark.parametrize(
    ("pattern", "unsafe"),
    [
        ("(?:ab?c)*+", True),
        ("x(?:y|(a|bc)?+)", True),
        ("(?>(?:ab)++)", True),
        ("(?>ab?c)*+", False),
        (r"[ab]*+\w++.?+", False),
        ("(?:ab?c)*", False),
    ],
)
def test_an_unsafe_repeat_is_found_at_any_depth(pattern: str, unsafe: bool) -> None:
    assert is_unsafe_pattern(pattern) == unsafe


@pytest.mark.parametrize("package", PACKAGES)
def test_a_group_that_repeats_possessively_is_atomic(package: str) -> None:
    modules = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    patterns = {pattern for module in modules for pattern in patterns_in(module.name)}
    assert patterns
    assert list(filter(is_unsafe_pattern, patterns)) == []
