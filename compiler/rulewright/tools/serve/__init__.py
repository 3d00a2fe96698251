"""The HTML reference on a local server, rebuilt as its pack is edited."""
