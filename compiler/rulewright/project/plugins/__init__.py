"""Loading plugins, and collecting what they contribute."""
