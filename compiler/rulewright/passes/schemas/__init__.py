"""Reading kinds from their JSON Schemas, and validating values against them."""
