"""Each diagnostic code has a snapshot. support/snapshots.py describes their format."""

import ast
from pathlib import Path

import pytest

from support import REPOSITORY
from support.snapshots import manual_page, read_snapshot, replay

SNAPSHOTS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.snap"))}
SOURCES = ("compiler/rulewright", "plugins/2d20", "plugins/n2", "plugins/drive")
UPDATE = "run `pytest tests/diagnostics --update-snapshots`, and read the difference"


@pytest.fixture
def updating(request: pytest.FixtureRequest) -> bool:
    return request.config.getoption("--update-snapshots")


@pytest.mark.parametrize("code", SNAPSHOTS)
def test_message(code: str, tmp_path: Path, updating: bool) -> None:
    snapshot = read_snapshot(SNAPSHOTS[code])
    said = replay(snapshot, tmp_path)
    assert f"[{code}]" in said
    if updating:
        SNAPSHOTS[code].write_text(str(snapshot._replace(output=said)), "utf-8")
    else:
        assert said == snapshot.output, UPDATE


def test_every_code_has_a_snapshot() -> None:
    codes = {
        node.args[0].value
        for folder in SOURCES
        for path in (REPOSITORY / folder).rglob("*.py")
        if "scaffolds" not in path.parts
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", None)) in ("error", "warning")
        and len(node.args) > 1
        and isinstance(node.args[0], ast.Constant)
    }
    assert "missing-pack" in codes
    assert sorted(codes - SNAPSHOTS.keys()) == []


def test_the_manual_shows_every_snapshot(updating: bool) -> None:
    page = manual_page({code: read_snapshot(path) for code, path in SNAPSHOTS.items()})
    path = REPOSITORY / "docs" / "diagnostics.md"
    if updating:
        path.write_text(page, "utf-8")
    assert path.read_text("utf-8") == page, UPDATE
