"""The 2d20 system, as the Infinity RPG plays it."""
