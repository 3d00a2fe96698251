"""The targets that come with Rulewright, offered through the same hook as anyone else's."""

from ..plugin import Target, hook

RULEWRIGHT_API = 1


@hook
def rulewright_targets() -> list[Target]:
    from ..targets import python, reference

    return [python.TARGET, reference.MARKDOWN, reference.HTML]
