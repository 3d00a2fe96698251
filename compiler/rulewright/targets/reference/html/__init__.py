"""The reference as a static site."""
