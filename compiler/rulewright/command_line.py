"""What a plugin's command may use, so that it loads packs and prints as the built-in ones do.

Import it inside the command, since a plugin is also loaded where there is no command line.
"""

from .cli.game import load_game as _load_game
from .cli.terminal import emit_json, paint, say, watching
from .project.parallel import shared_work
from .runtime import Rulebook
from .terminal_text import bar, columns

__all__ = [
    "bar", "columns", "emit_json", "load_rules", "paint", "say", "shared_work", "watching",
]  # fmt: skip


def load_rules(pack: str) -> Rulebook:
    """The generated Python of a pack, from the cache if it can be. Errors end the command."""
    return _load_game(pack).rulebook
