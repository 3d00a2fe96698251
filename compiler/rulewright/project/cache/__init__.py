"""Keeping results between runs, in the user's cache folder."""
