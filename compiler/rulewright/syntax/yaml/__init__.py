"""Reading YAML and JSON: data files, and rules written as `*.rules.yaml`."""
