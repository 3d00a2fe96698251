"""What the reference says, whatever its output format."""
