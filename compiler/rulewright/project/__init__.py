"""The edges of the compiler: packs on disk, installed plugins, the cache and the output folder."""
