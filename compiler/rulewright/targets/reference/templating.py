"""Jinja, with the user's and plugins' folders searched before the built-in templates."""

import marshal
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from ...diagnostics import Diagnostic, error, has_errors
from ...model.language import ENGLISH, Language, pieces
from ...model.targets import TargetError
from ...source import Place, Source
from ...syntax.decoding import decode

BUILT_IN = Path(__file__).parent / "templates"
_HINT = "mend it, or move it out of the folder to get the built-in one"


Remember = Callable[[str, Callable[[], str]], str]


class _Loader(jinja2.BaseLoader):
    """Keeps compiled templates between builds, since compiling them takes a while."""

    def __init__(self, sources: Mapping[str, Source], remember: Remember) -> None:
        self._sources = sources
        self._remember = remember

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        if template not in self._sources:
            raise jinja2.TemplateNotFound(template)
        return self._sources[template].text, self._sources[template].path, None

    def load(
        self, environment: jinja2.Environment, name: str, globals: Any = None
    ) -> jinja2.Template:
        text, path, _ = self.get_source(environment, name)
        key = sha256(repr((name, path, text, environment.sandboxed)).encode()).hexdigest()
        code = self._remember(
            key, lambda: marshal.dumps(environment.compile(text, name, path)).hex()
        )
        return jinja2.Template.from_code(
            environment, marshal.loads(bytes.fromhex(code)), globals or {}
        )


class Templates:
    """Text that a template prints is escaped for the format, unless it is `Markup` already."""

    def __init__(
        self,
        folders: Sequence[Path],
        escape: Callable[[str], str],
        remember: Remember,
        language: Language = ENGLISH,
    ) -> None:
        self._folders = (*folders, BUILT_IN)
        built_in = dict(_sources(BUILT_IN))
        self._sources = {f"built-in/{name}": source for name, source in built_in.items()} | built_in
        theirs = {name: text for folder in reversed(folders) for name, text in _sources(folder)}
        self._sources.update(theirs)
        self._theirs = {source.path: source for source in theirs.values()}
        # Most of what templates print, such as ids and titles, they print many times.
        escaped = lru_cache(maxsize=4096)(lambda text: Markup(escape(text)))
        self._environment = (ImmutableSandboxedEnvironment if folders else jinja2.Environment)(
            loader=_Loader(self._sources, remember),
            autoescape=True,
            finalize=lambda value: value if type(value) is Markup else escaped(str(value)),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            optimized=False,  # Looking for constants costs more than it saves.
        )
        self._environment.globals.update(label_functions(language, escape))

    @property
    def digest(self) -> str:
        texts = sorted((name, source.text) for name, source in self._sources.items())
        return sha256(repr(texts).encode()).hexdigest()

    def __contains__(self, name: str) -> bool:
        return name in self._sources

    def render(self, name: str, values: Mapping[str, object]) -> Markup:
        try:
            return Markup(self._environment.get_template(name).render(values))
        except Exception as failure:
            diagnostic = self._diagnose(failure)
            if diagnostic is None:
                raise
            raise TargetError([diagnostic]) from failure

    def assets(self) -> dict[str, bytes]:
        """Every file under `assets/`, by its path."""
        files = files_under(self._folders, "assets")
        return {name: path.read_bytes() for name, path in files.items()}

    def _diagnose(self, failure: Exception) -> Diagnostic | None:
        """An error at the last line that ran in a template of the user or a plugin."""
        theirs = self._theirs
        frames = traceback.walk_tb(failure.__traceback__)
        lines = [(theirs[name], n) for f, n in frames if (name := f.f_code.co_filename) in theirs]
        if isinstance(failure, TargetError) or not theirs:
            return None
        if not lines and not isinstance(failure, jinja2.TemplateError):
            return None
        return template_error(_reason(failure), *lines[-1:])


def template_error(reason: str, at: tuple[Source, int] | None = None) -> Diagnostic:
    """`at` is a template and the number of a line in it."""
    place = None
    if at:
        source, line = at
        start = source.offset(line, 1)
        place = Place(source, start, start + len(source.line(source.position(start)[0])))
    return error("template", f"a template cannot be used: {reason}", place, _HINT)


def files_under(folders: Sequence[Path], subfolder: str) -> dict[str, Path]:
    """By their paths within the folders. The first folder that has a file wins."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders)
        for path in sorted(folder.glob(f"{subfolder}/**/*"))
        if path.is_file() and not _is_hidden(path, folder)
    }


def read_template(path: Path) -> Source:
    source, problems = decode(_shown(path), path.read_bytes())
    if has_errors(problems):
        raise TargetError(problems)
    return source


def label_functions(language: Language, escape: Callable[[str], str]) -> dict[str, Any]:
    """What templates call to print a label. A value that is `Markup`, such as a link, stays so."""

    def marked_up(pattern: str, values: Mapping[str, object]) -> Markup:
        parts = pieces(pattern, values)
        return Markup("".join(p if type(p) is Markup else escape(language.spell(p)) for p in parts))

    @cache
    def fixed_label(source: str) -> Markup:
        return marked_up(language.pattern(source), {})

    def label(source: str, /, **values: object) -> Markup:
        return marked_up(language.pattern(source), values) if values else fixed_label(source)

    def plural(one: str, many: str, count: int, /, **values: object) -> Markup:
        return marked_up(language.pattern(one, many, count), {"count": count, **values})

    return {"_": label, "plural": plural, "language": language.code}


def _sources(folder: Path) -> Iterator[tuple[str, Source]]:
    for path in sorted(folder.glob("**/*.j2")):
        if path.is_file() and not _is_hidden(path, folder):
            yield path.relative_to(folder).as_posix(), read_template(path)


def _shown(path: Path) -> str:
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _is_hidden(path: Path, folder: Path) -> bool:
    return any(part.startswith(".") for part in path.relative_to(folder).parts)


def _reason(failure: Exception) -> str:
    if isinstance(failure, jinja2.TemplateNotFound):
        return f"there is no template called `{failure.name}`"
    if isinstance(failure, jinja2.UndefinedError):
        missing = re.findall("'([^']*)'", str(failure))[-1:]
        return f"there is nothing called `{missing[0]}` here" if missing else str(failure)
    if isinstance(failure, RecursionError):
        return "it includes or extends itself; the built-in one is `built-in/` and then its name"
    return str(failure.message if isinstance(failure, jinja2.TemplateError) else failure)
