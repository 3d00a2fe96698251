"""An example Rulewright plugin: NPCs, and cards for them as CSV."""
