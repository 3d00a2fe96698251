"""Turning the tables that people already have into rules.

`readers` turn a file into tables. `layout` and `columns` decide what each column fills. `drafting`
and `rows` read each row into a draft, `checking` compiles the drafts, and `writing` prints them.
"""
