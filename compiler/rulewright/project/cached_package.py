"""A pack's generated Python, imported from the cache. This module imports no compiler."""

import marshal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, ModuleType

from ..targets.importing import compile_module, import_from_memory
from .cache.dependencies import Dependency
from .cache.fingerprints import digest
from .cache.store import Cache


@contextmanager
def cached_package(
    cache: Cache,
    folder: str,
    plugins: Sequence[str],
    dependencies: Sequence[Dependency],
    files: Sequence[str],
    render: Callable[[str], str],
) -> Iterator[ModuleType]:
    """The package of the pack in a folder. `render` is called for a file that is not cached.

    A question imports only some of the files, so after an edit the others are not rendered. Most
    of those that are rendered come out as before, and their bytecode is reused.
    """
    with cache.pieces(("modules", folder, *plugins), dependencies) as modules:
        modules.used |= modules.saved  # Other questions import other files.

        def compiled(file: str) -> bytes:
            source = render(file)
            with cache.pieces(("bytecode", folder, file)) as bytecode:
                return bytecode.get(
                    digest([source]), lambda: marshal.dumps(compile_module(file, source))
                )

        def code_of(file: str) -> CodeType:
            code: CodeType = marshal.loads(modules.get(file, lambda: compiled(file)))
            return code

        yield import_from_memory(files, code_of)
