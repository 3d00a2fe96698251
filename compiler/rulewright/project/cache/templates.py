"""Keeping compiled Jinja templates, which cost more to compile than to render."""

from jinja2.bccache import Bucket, BytecodeCache

from .store import Cache


class CompiledTemplates(BytecodeCache):
    """Jinja's bytecode, kept in the cache. Jinja itself notices when a template has changed."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if saved := self._cache.load(("template", bucket.key)):
            bucket.bytecode_from_string(saved)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.save(("template", bucket.key), bucket.bytecode_to_string())
