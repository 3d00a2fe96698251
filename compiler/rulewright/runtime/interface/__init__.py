"""Questions and answers as JSON, for bots and for the play app. docs/json.md describes them."""

from .answering import Interface

__all__ = ["Interface"]
