"""Checking effects, formulas and procedures for types, and translating them to Python."""
