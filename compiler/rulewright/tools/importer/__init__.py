"""Turning the tables that people already have into rules.

file → `readers` → tables → `columns` and `rows` → drafts → `checking` → rules text
"""
