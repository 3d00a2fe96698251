"""The files that the pages for contributors name exist."""

import re

import pytest

from support import REPOSITORY

PATH = re.compile(r"[\w.-]+(/[\w.-]+)*(/|\.(py|md|lark|rules|snap|toml|yaml))")
FROM_THE_TOP = ("compiler/", "docs/", "generated/", "plugins/", "rules/", "schemas/", "tests/")


def base_of(path: str) -> str:
    if path.startswith((*FROM_THE_TOP, "pyproject.toml", "tasks.py")):
        return ""
    return "plugins/2d20/rulewright_2d20" if path.startswith("engine/") else "compiler/rulewright"


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md"])
def test_every_path_exists(page):
    text = re.sub(r"(?s)```.*?```", "", (REPOSITORY / "docs" / page).read_text("utf-8"))
    words = {word for code in re.findall(r"`([^`]+)`", text) for word in code.split()}
    paths = sorted(filter(PATH.fullmatch, words))
    assert len(paths) > 5
    assert [path for path in paths if not (REPOSITORY / base_of(path) / path).exists()] == []
