"""Rulewright, a compiler for tabletop rules.

The public modules are `rulewright.runtime`, `rulewright.plugin` and `rulewright.testing`.
"""

__version__ = "1.1.0"
