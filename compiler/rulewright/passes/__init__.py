"""The compiler's passes: pure functions from parsed packs to a ruleset."""
