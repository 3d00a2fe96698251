"""The type checker of effects, formulas and procedures."""
