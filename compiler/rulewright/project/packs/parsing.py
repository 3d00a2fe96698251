"""Parsing many files at once: from the cache where possible, and on every core."""

import io
import marshal
import pickle
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

from ...diagnostics import has_errors
from ...syntax.decoding import decode
from ...syntax.parser import parse
from ...syntax.tokens import made
from ...syntax.tree import Body, Declaration, Document, Field, Value, Word
from ..cache.fingerprints import digest
from ..cache.store import Cache
from ..parallel import shared_work
from ..progress import Progress

_BYTES_WORTH_A_FORK = 100_000
_COMMON_NODES = (Word, Field, Body, *get_args(Value), *get_args(Declaration))


class RulesFile(NamedTuple):
    folder: Path
    """Its pack's."""
    name: str
    """As messages show it."""
    content: bytes


def read_document(file: RulesFile) -> Document:
    source, problems = decode(file.name, file.content)
    if has_errors(problems):
        return Document(source, (), problems)
    if file.name.endswith(".yaml"):
        from ...syntax.yaml.rules import parse_yaml_rules

        document = parse_yaml_rules(source)
    else:
        document = parse(source)
    return document._replace(diagnostics=(*problems, *document.diagnostics))


def read_documents(
    files: Sequence[RulesFile], cache: Cache, progress: Progress, meanwhile: Callable[[], object]
) -> dict[RulesFile, Document]:
    """`meanwhile` is other work, which is done while helpers make a start on the parsing."""
    stored = {folder: _stored(cache, folder) for folder in {file.folder for file in files}}
    keys = {file: _key(file) for file in files} if cache.usable else {}
    trees = {file: tree for file, key in keys.items() if (tree := stored[file.folder].get(key))}
    missing = [file for file in files if file not in trees]
    is_large = sum(len(file.content) for file in files) > _BYTES_WORTH_A_FORK
    with shared_work(missing, lambda file: _tree(read_document(file)), worth_it=is_large) as work:
        meanwhile()
        documents = {file: _load_tree(file, tree) for file, tree in trees.items()}
        for file in work.untaken():
            progress("Reading", work.taken, len(missing))
            documents[file] = read_document(file)
        for file, tree in work.results():
            if tree:
                documents[file] = _load_tree(file, tree)
                if cache.usable:
                    trees[file] = tree
    documents.update((file, read_document(file)) for file in files if file not in documents)
    for folder in {file.folder for file in missing} if cache.usable else ():
        own = (file for file in files if file.folder == folder)
        kept = {keys[file]: trees.get(file) or _tree(documents[file]) for file in own}
        cache.write(("trees", str(folder)), marshal.dumps(kept))
    return documents


def _key(file: RulesFile) -> str:
    return digest((file.name.rpartition(".")[2], file.content))


def _stored(cache: Cache, folder: Path) -> Mapping[str, bytes | None]:
    content = cache.read(("trees", str(folder)))
    return marshal.loads(content) if content else {}


def _tree(document: Document) -> bytes | None:
    """A document with diagnostics is not kept, since they name its file."""
    if document.diagnostics:
        return None
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, protocol=5)
    pickler.dispatch_table = dict.fromkeys(_COMMON_NODES, _as_tuple)
    pickler.dump(document.declarations)
    return stream.getvalue()


def _as_tuple(node: tuple[Any, ...]) -> tuple[Any, ...]:
    """Loading a named tuple the usual way runs Python code for each, and takes twice as long."""
    return made, (type(node), node[:])


def _load_tree(file: RulesFile, tree: bytes) -> Document:
    return Document(decode(file.name, file.content)[0], pickle.loads(tree))
