"""The state of play: the parties, the pools and the rules in play."""
