"""Where the bundled schemas and packs are, in a wheel or in a checkout."""

from functools import cache
from pathlib import Path


@cache
def data_folder() -> Path:
    """The folder that holds `schemas/` and `rules/`."""
    here = Path(__file__).parent
    return here / "_data" if (here / "_data").is_dir() else here.parent.parent


def bundled_schemas(group: str) -> list[Path]:
    return sorted((data_folder() / "schemas" / group).glob("*.schema.yaml"))


def is_bundled_schema(path: str) -> bool:
    """Bundled schemas are checked by the project's tests, and not again on every run."""
    return Path(path).absolute().is_relative_to(data_folder() / "schemas")
