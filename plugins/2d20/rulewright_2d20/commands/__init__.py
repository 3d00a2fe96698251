"""The commands that the 2d20 system adds to `rulewright`."""
