"""The resolved ruleset as JSON, YAML, CSV or rules. Each format is a module with a `render`."""
