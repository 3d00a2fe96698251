"""Infinity Drive, a 2d6 role-playing game."""
