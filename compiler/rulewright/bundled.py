"""Where the bundled schemas and packs are, in a wheel or in a checkout."""

from pathlib import Path


def data_folder() -> Path:
    """The folder that holds `schemas/` and `rules/`."""
    here = Path(__file__).parent
    return here / "_data" if (here / "_data").is_dir() else here.parent.parent


def bundled_schemas(group: str) -> list[Path]:
    return sorted((data_folder() / "schemas" / group).glob("*.schema.yaml"))
