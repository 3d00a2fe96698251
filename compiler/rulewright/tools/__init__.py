"""The tools behind the larger commands."""
