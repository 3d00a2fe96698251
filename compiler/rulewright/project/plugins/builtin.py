"""The targets that come with Rulewright, offered through the same hook as anyone else's."""

from ...plugin import Target, hook
from ...targets.python import TARGET
from ...targets.reference import HTML, MARKDOWN

RULEWRIGHT_API = 1


@hook
def rulewright_targets() -> list[Target]:
    return [TARGET, MARKDOWN, HTML]
