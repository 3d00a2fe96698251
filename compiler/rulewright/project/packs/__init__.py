"""Finding packs, reading their manifests and files, and following `requires`."""
