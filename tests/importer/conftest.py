import pytest

from support import run


@pytest.fixture
def imported(tmp_path):
    """Runs `rulewright import` on a file with this content, and any mapping."""

    def run_import(content, *more, name="table.csv", mapping=None, kind="weapon", pack=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        if mapping is not None:
            (tmp_path / "mapping.yaml").write_text(f"format: 1\n{mapping}", "utf-8")
            more += ("--mapping", "mapping.yaml")
        options = ("--kind", kind, "--pack", pack or "infinity-beta", *more)
        return run("import", name, *options, cwd=tmp_path)

    return run_import
