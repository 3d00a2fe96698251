"""The compiler's input and output: packs on disk, plugins, the cache and the output folder."""
