"""The targets that come with Rulewright, offered through the same hook as anyone else's."""

from ...plugin import Target, hook
from ...targets.play import PLAY
from ...targets.python.target import TARGET
from ...targets.reference import HTML, MARKDOWN, PDF

RULEWRIGHT_API = 1
REPLACEABLE_TARGETS = (PDF, PLAY)
"""Newer than plugin API 1, so a plugin may already have a target of the same name, and keeps it."""


@hook
def rulewright_targets() -> list[Target]:
    return [TARGET, MARKDOWN, HTML]
