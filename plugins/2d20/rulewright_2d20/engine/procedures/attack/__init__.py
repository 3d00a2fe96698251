"""The procedure `attack`."""
