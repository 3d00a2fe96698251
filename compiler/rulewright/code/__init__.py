"""Checking effects and formulas for types, and translating them to Python."""
