"""Running targets, and writing their files to the output folder."""
