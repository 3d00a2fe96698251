"""Combining each definition with its parent and its patches into one entry."""
