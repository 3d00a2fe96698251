"""The reference as a typeset book."""
