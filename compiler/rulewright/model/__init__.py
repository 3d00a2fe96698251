"""The compiled ruleset: immutable data that targets, lints and tools read."""
