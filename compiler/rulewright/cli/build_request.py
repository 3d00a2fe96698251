"""What one `rulewright build` command asks for."""

from pathlib import Path
from typing import NamedTuple


class BuildRequest(NamedTuple):
    packs: tuple[str | Path, ...]
    skip_libraries: bool
    root: Path
    targets: tuple[str, ...]
    own: bool
    templates: tuple[Path, ...]
    charts: bool
    check: bool
    paper: str
    language: str | None
    players: bool
    pyodide: Path | None = None
