"""The type checker of effects and formulas."""
