"""The errors and warnings that need the whole ruleset."""
