"""The language server. server.py lists what it answers."""
