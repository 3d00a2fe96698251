"""What a ruleset is turned into."""
