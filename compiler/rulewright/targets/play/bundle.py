"""The Python that the app runs: the generated package, and all that it imports."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from hashlib import sha256
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import error
from ...model.targets import Build, TargetError
from ...model.wording import with_translated_names
from ..python import render_package

_INTERFACE = "rulewright.runtime.interface"
_GENERATED_IMPORT = re.compile(r"^from (\w[\w.]*) import ", re.MULTILINE)
_MODULE_DOCSTRING = re.compile(r'\A(?:#[^\n]*\n)*""".*?"""', re.DOTALL)


class _Import(NamedTuple):
    module: str
    by: str
    needed: bool
    """False for an import that may never run, or that may name something other than a module."""


def python_bundle(build: Build) -> str:
    """JSON that holds each file's text by its path, and what `Interface` is to be given."""
    package, engine = build.ruleset.pack.identifier, build.ruleset.system.engine
    generated = render_package(with_translated_names(build.ruleset, build.language))
    files = {f"{package}/{name}": text for name, text in generated.items()}
    roots = {name for text in generated.values() for name in _generated_imports(text)}
    waiting = [_Import(name, package, True) for name in sorted({*roots, _INTERFACE, engine} - {""})]
    seen: set[str] = set()
    while waiting:
        wanted = waiting.pop()
        module = wanted.module
        if module in seen or module.partition(".")[0] in sys.stdlib_module_names:
            continue
        spec = _spec_of(module)
        source = _source_of(spec) if spec else None
        if spec is None or source is None:
            if wanted.needed:
                raise _cannot_run(wanted)
            continue
        seen.add(module)
        is_package = spec.submodule_search_locations is not None
        files[module.replace(".", "/") + ("/__init__.py" if is_package else ".py")] = source
        waiting += _imports_of(build, spec, source, wanted.needed)
    return json.dumps({"package": package, "engine": engine, "files": dict(sorted(files.items()))})


def _generated_imports(text: str) -> list[str]:
    """Parsing a large package would be slow, so this searches for lines that look like imports.

    A pack's title could look like one, but only the module's docstring has text at a line's start.
    """
    return _GENERATED_IMPORT.findall(_MODULE_DOCSTRING.sub("", text))


def _spec_of(module: str) -> ModuleSpec | None:
    """None for the compiler's modules too, since those need packages that a browser lacks."""
    if module.startswith("rulewright.") and module.split(".")[1] != "runtime":
        return None
    try:
        return find_spec(module)
    except (ImportError, ValueError):
        return None


def _source_of(spec: ModuleSpec) -> str | None:
    if spec.origin and spec.origin.endswith(".py"):
        return decode_source(Path(spec.origin).read_bytes())
    is_namespace = spec.origin is None and spec.submodule_search_locations is not None
    return "" if is_namespace else None


def _imports_of(build: Build, spec: ModuleSpec, source: str, needed: bool) -> Iterator[_Import]:
    if parent := spec.name.rpartition(".")[0]:
        yield _Import(parent, spec.name, needed)
    key = sha256(f"imports {source}".encode()).hexdigest()
    found = build.remember(key, lambda: json.dumps(list(_names_imported(ast.parse(source)))))
    for name, always in json.loads(found):
        yield _Import(resolve_name(name, spec.parent), spec.name, needed and always)


def _names_imported(tree: ast.Module) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it is surely a module that is imported with this one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node in tree.body) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = "." * node.level + (node.module or "")
            yield base, node in tree.body
            prefix = f"{base}." if node.module else base
            yield from ((prefix + alias.name, False) for alias in node.names)


def _cannot_run(wanted: _Import) -> TargetError:
    message = f"`{wanted.by}` imports `{wanted.module}`, which cannot run in a browser"
    hint = "a plugin's engine and functions may import only plain Python and `rulewright.runtime`"
    return TargetError([error("cannot-build-app", message, None, hint)])
