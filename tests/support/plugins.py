"""Installing plugins for the length of a test."""

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .packs import write_files


@contextmanager
def installed_plugins(folder: Path, sources: Mapping[str, str]) -> Iterator[None]:
    """Install each source in `folder` as a distribution, with an entry point of its name.

    Use a new `Loader`, or `run(…, fresh=True)`: a loader lists the installed plugins once.
    """
    modules = {name: f"plugin_{name.replace('-', '_')}" for name in sources}
    for name, module in modules.items():
        metadata = f"{module}-1.0.dist-info"
        files = {
            f"{module}.py": sources[name],
            f"{metadata}/METADATA": f"Metadata-Version: 2.1\nName: plugin-{name}\nVersion: 1.0\n",
            f"{metadata}/entry_points.txt": f"[rulewright]\n{name} = {module}\n",
        }
        write_files(folder, files)
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    # Python takes a file rewritten within the second, at the same size, for the one it compiled.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    imported = dict(sys.modules)
    try:
        yield
    finally:
        sys.dont_write_bytecode = before
        sys.path.remove(str(folder))
        for module in modules.values():
            sys.modules.pop(module, None)
        # A plugin hides a library from the test by putting `None` in its place.
        for name in [name for name, module in sys.modules.items() if module is None]:
            del sys.modules[name]
        sys.modules.update(imported)
