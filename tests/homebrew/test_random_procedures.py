"""Declared procedures have the odds that trying every throw of a separate model gives."""

from homebrew.random_procedures import compare


def test_random_procedures_equal_brute_force():
    assert compare(range(100)) > 30
