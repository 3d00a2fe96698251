"""Keeping results between runs, in the user's cache folder. `store.Cache` is the only way in."""
