"""The reference as Markdown files."""
