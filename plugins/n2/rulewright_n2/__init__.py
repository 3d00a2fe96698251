"""The Infinity wargame, second edition."""
