"""The command line. Each command is a module with a click command called `command`."""
