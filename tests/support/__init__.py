"""What the tests share: packs from strings, the bundled packs, and the command line."""

from .command_line import Result, run
from .packs import (
    LOADER,
    REPOSITORY,
    bundled,
    codes,
    compile_ok,
    compile_pack,
    compile_rules,
    manifest,
    odds,
    roll,
    write_files,
    write_pack,
)
from .plugins import installed_plugins

__all__ = [
    "LOADER", "REPOSITORY", "Result", "bundled", "codes", "compile_ok", "compile_pack",
    "compile_rules", "installed_plugins", "manifest", "odds", "roll", "run", "write_files",
    "write_pack",
]  # fmt: skip
