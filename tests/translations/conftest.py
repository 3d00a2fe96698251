from reference.conftest import sites, tabs, visit

__all__ = ["sites", "tabs", "visit"]
