"""Writes the Python of a typed tree. No other module writes the code of a rule."""

from .text import link, string_literal, tuple_literal

__all__ = ["link", "string_literal", "tuple_literal"]
