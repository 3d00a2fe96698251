"""How this game looks in the reference, and the odds shown there."""
