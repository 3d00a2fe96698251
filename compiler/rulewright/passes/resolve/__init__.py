"""Giving each written name and value its meaning, one file at a time."""
