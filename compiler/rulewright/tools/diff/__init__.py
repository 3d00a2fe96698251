"""What changed between two rulesets, by entry and field, and what that did to the odds."""
