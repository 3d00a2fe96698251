"""Rulewright, a compiler for tabletop rules.

The public modules are `rulewright.runtime`, `rulewright.plugin`, `rulewright.testing` and
`rulewright.command_line`.
"""

__version__ = "1.1.0"
