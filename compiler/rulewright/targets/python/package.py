"""The files of a generated package."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import jinja2

from ... import __version__
from ...code.python import string_literal, tuple_literal
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.packs import required_packs
from ...model.ruleset import Ruleset
from ...runtime.rulebook import DECLARED
from .annotations import Annotations
from .classes import dataclass_of, record_names
from .declared import DeclaredWriter
from .entries import EntryWriter
from .layout import docstring, import_lines, long_lines, statement
from .naming import Namer, Naming, qualified_constant
from .procedures import wrapper_of

# Python needs about 20 kB of memory for each entry of a module that it compiles.
_SHARD_SIZE = 1000
_LAZY = "rulewright.runtime.modules"


class Package:
    def __init__(self, ruleset: Ruleset, templates: jinja2.BytecodeCache | None = None) -> None:
        """`templates` keeps the compiled templates from one process to the next."""
        self._ruleset = ruleset
        self._templates = templates
        self._naming = Naming(ruleset)
        self.files: dict[str, Callable[[], str]] = {
            "__init__.py": self._init,
            "procedures.py": self._procedures,
            "py.typed": str,
        }
        if ruleset.procedures or not ruleset.system.engine:
            self.files[f"{DECLARED}.py"] = self._declared
        for name, source in ruleset.system.python_modules.items():
            self.files[f"{name}.py"] = partial(str, source)
        for kind in ruleset.kinds.values():
            module, shards = self._naming.modules[kind.name], self._shards(kind)
            self.files[f"{module}.py"] = partial(self._kind, kind, shards)
            for number, entries in enumerate(shards, 1):
                self.files[f"_{module}_{number}.py"] = partial(self._shard, kind, entries)

    def render(self, file: str) -> str:
        return self.files[file]()

    def render_for_import(self, file: str) -> str:
        """The same code, but not laid out for a person to read."""
        with long_lines():
            return self.render(file)

    def _shards(self, kind: Kind) -> list[Sequence[Entry]]:
        entries = self._ruleset.of_kind(kind.name)
        if len(entries) <= _SHARD_SIZE:
            return []
        constants = self._naming.constants(kind.name)
        ordered = sorted(entries, key=lambda entry: constants[entry.key])
        return [ordered[i : i + _SHARD_SIZE] for i in range(0, len(ordered), _SHARD_SIZE)]

    def _init(self) -> str:
        pack, modules = self._ruleset.pack, self._naming.modules
        public = sorted([*modules.values(), "procedures", *self._ruleset.system.python_modules])
        packs = ", ".join(f"{each.name} {each.version}" for each in self._ruleset.packs)
        return _template("init.py", self._templates).render(
            docstring=docstring(f"{pack.title}.\n\nHolds the rules of {packs}."),
            pack=pack,
            modules=sorted(modules.items()),
            public=public,
            aliases=sorted(self._naming.module_aliases.items()),
            requires=self._requires(),
            checked_imports=import_lines(((".", name) for name in public), "    "),
        )

    def _requires(self) -> Iterator[str]:
        for pack, below in required_packs(self._ruleset.packs).items():
            names = tuple_literal(map(string_literal, sorted(below)))
            yield statement([f"        {string_literal(pack)}: {names},"])

    def _procedures(self) -> str:
        system, annotations = self._ruleset.system, Annotations(self._naming)
        namer = Namer({*self._naming.classes.values(), "annotations", "dataclass", "dotted"})
        wrappers = [wrapper_of(each, annotations, namer) for each in system.procedures.values()]
        title = system.title or self._ruleset.pack.title
        has_own = f"{DECLARED}.py" in self.files
        if wrappers:
            annotations.use("dataclass", "dataclasses")
            annotations.use("Question")
            annotations.use("PROCEDURES", f".{DECLARED}" if has_own else system.engine)
            annotations.use("RULES", ".")
        return _template("procedures.py", self._templates).render(
            docstring=docstring(
                f"The procedures of {title}. Call one, then `.roll()` or `.odds()`."
            ),
            wrappers=wrappers,
            imports=annotations.header(),
        )

    def _declared(self) -> str:
        engine, annotations = self._ruleset.system.engine, Annotations(self._naming)
        writer = DeclaredWriter(self._ruleset, self._naming, annotations)
        annotations.use("Procedure")
        if engine:
            annotations.use("PROCEDURES as _OF_SYSTEM", engine)
        return _template("declared.py", self._templates).render(
            functions=list(writer.functions()),
            events=writer.events(),
            procedures=writer.procedures(),
            has_engine=bool(engine),
            imports=annotations.header(),
        )

    def _kind(self, kind: Kind, shards: list[Sequence[Entry]]) -> str:
        naming, entries = self._naming, self._ruleset.of_kind(kind.name)
        annotations, records = Annotations(naming, kind.name), record_names(kind, naming)
        annotations.record_class = records.get
        is_die = kind.name == "die"
        added = {name for each in kind.extensions for name in each.fields}
        fields = [each for each in kind.fields.values() if not is_die or each.name in added]
        own = dataclass_of(naming.classes[kind.name], kind.description, fields, annotations)
        nested = [
            dataclass_of(name, "", record.members, annotations) for record, name in records.items()
        ]
        writer = EntryWriter(self._ruleset, naming, kind, annotations, records, in_shard=False)
        blocks = [] if shards else [block for entry in entries for block in writer.blocks(entry)]
        constants = naming.constants(kind.name)
        former, also = self._other_names(kind)
        lazy = [f"former={former!r}".replace("'", '"')] if former else []
        if shards:
            lazy.append(
                f"shards={tuple_literal(string_literal(constants[s[0].key]) for s in shards)}"
            )
        if lazy:
            annotations.use("lazy_names", _LAZY)
            annotations.use("TYPE_CHECKING", "typing")
        if nested:
            annotations.use("dataclass", "dataclasses")
        annotations.use("ClassVar", "typing")
        annotations.use("entry_class")
        annotations.use("Index")
        annotations.use("RULES", ".")
        every = "" if shards else tuple_literal(constants[entry.key] for entry in entries)
        return _template("kind.py", self._templates).render(
            docstring=docstring(f"{kind.plural_title} of {self._ruleset.pack.title}."),
            kind=kind.name,
            module=naming.modules[kind.name],
            base=f"{annotations.use('runtime', 'rulewright')}.Die"
            if is_die
            else annotations.use("Entry"),
            own=own,
            records=nested,
            blocks=_spaced(blocks),
            also={} if shards else also,
            every=statement([f"ALL: tuple[{own.name}, ...] = {every}"]),
            shards=len(shards),
            former=former,
            lazy=statement([f"    __getattr__ = lazy_names(__name__, {', '.join(lazy)})"])
            if lazy
            else "",
            imports=annotations.header(),
        )

    def _shard(self, kind: Kind, entries: Sequence[Entry]) -> str:
        naming = self._naming
        annotations, records = Annotations(naming, kind.name), record_names(kind, naming)
        writer = EntryWriter(self._ruleset, naming, kind, annotations, records, in_shard=True)
        blocks = [block for entry in entries for block in writer.blocks(entry)]
        for name in (naming.classes[kind.name], *writer.records_used):
            annotations.use(name, f".{naming.modules[kind.name]}")
        every = tuple_literal(naming.constants(kind.name)[entry.key] for entry in entries)
        return _template("shard.py", self._templates).render(
            docstring=docstring(f"Part of `{naming.modules[kind.name]}`; import from there."),
            blocks=_spaced(blocks),
            every=statement([f"_ENTRIES = {every}"]),
            imports=annotations.header(),
        )

    def _other_names(self, kind: Kind) -> tuple[dict[str, str], dict[str, str]]:
        """Former constants, and `PACK__ID` for a required pack's entry that holds a shared id."""
        constants = self._naming.constants(kind.name)
        taken = {*self._naming.reserved, *constants.values()}
        shared = {key.id for key in self._ruleset.qualified if key.kind == kind.name}
        former, also = {}, {}
        for entry in self._ruleset.of_kind(kind.name):
            for old in entry.words("formerly"):
                former[old.upper()] = constants[entry.key]
            if entry.id in shared:
                also[qualified_constant(entry.key)] = constants[entry.key]
        return (
            {name: new for name, new in former.items() if name not in taken},
            {name: new for name, new in also.items() if name not in taken},
        )


def project_file(packages: Sequence[str]) -> str:
    major, minor, *_ = __version__.split(".")
    ordered = sorted(packages)
    name = ordered[0].replace("_", "-") if len(ordered) == 1 else "rulewright-generated"
    return _template("pyproject.toml").render(
        name=name, packages=ordered, runtime=f"{major}.{minor}"
    )


def _spaced(blocks: Sequence[str]) -> str:
    """Blocks with two blank lines around functions, and one between constants."""
    parts: list[str] = []
    for previous, block in zip(("def ", *blocks), blocks, strict=False):
        apart = previous.startswith("def ") or block.startswith("def ")
        parts += ["\n\n" if apart else "\n", block, "\n"]
    return "".join(parts)


@lru_cache(maxsize=2)
def _environment(templates: jinja2.BytecodeCache | None) -> jinja2.Environment:
    environment = jinja2.Environment(
        bytecode_cache=templates,
        auto_reload=False,
        loader=jinja2.PackageLoader(__package__ or ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters: dict[str, Any] = environment.filters
    filters["literal"] = string_literal
    return environment


def _template(name: str, templates: jinja2.BytecodeCache | None = None) -> jinja2.Template:
    return _environment(templates).get_template(f"{name}.j2")
