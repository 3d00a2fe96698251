"""`pack.yaml`: what a pack is called, and what it needs."""

import keyword
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...bundled import data_folder
from ...diagnostics import Diagnostic, error, has_errors, warning
from ...frozen import Frozen
from ...model.language import language_code
from ...passes.schemas.validator import validate_data
from ...runtime.spelling import alphabetical
from ...source import Place
from ...syntax.yaml.data_file import DataFile, DataPath
from ..folders import MANIFEST, real
from .python_names import IN_EVERY_VERSION, IN_SOME_VERSIONS
from .reading import FileReader, Parsed, escaping_link, parse_data
from .versions import is_version, usual_range

FORMAT = 1

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_LONGEST_NAME = 64
# What release 1.0 imported, directly or not. A generated package of that name would hide it.
# No name can be added, since a pack may have it already.
_LIBRARIES = frozenset({
    "anyio", "attr", "attrs", "cattr", "cattrs", "click", "et_xmlfile", "idna", "jinja2",
    "jsonschema", "jsonschema_specifications", "lark", "lsprotocol", "markdown_it", "markupsafe",
    "mdurl", "openpyxl", "packaging", "pluggy", "pygls", "pygments", "referencing", "regex", "rich",
    "rpds", "ruamel", "typing_extensions", "watchfiles",
})  # fmt: skip
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")


class Requirement(NamedTuple):
    name: str
    versions: str
    """A range, which is empty if any version will do."""
    path: str | None
    place: Place
    """Its name."""
    value_place: Place


class Manifest(Frozen):
    """A `pack.yaml` that has no errors."""

    folder: Path
    file: DataFile
    name: str
    version: str
    title: str
    description: str
    system: str | None
    library: bool
    requires: tuple[Requirement, ...]
    """In alphabetical order, so that nothing depends on the order in which they are written."""
    plugins: tuple[tuple[str, Place], ...]
    language: str | None = None

    def place(self, field: str = "name") -> Place:
        return self.file.place((field,))


def read_manifest(folder: Path, reader: FileReader) -> Parsed[Manifest]:
    """The manifest of the pack at this real path, unless it has errors."""
    path = folder / MANIFEST
    if not real(path).is_relative_to(folder):
        return None, (escaping_link(path),)
    (parsed,) = reader.read(str(path), [path], _parse_manifest)
    return parsed


def _parse_manifest(path: Path, content: bytes, earlier: object) -> Parsed[Manifest]:
    file, found = parse_data(path, content)
    problems = list(found)
    if file is not None:
        problems += _format_problems(file) or _field_problems(file)
    if file is None or has_errors(problems):
        return None, tuple(problems)
    data = file.data
    manifest = Manifest(
        path.parent,
        file,
        data["name"],
        _as_written(file, ("version",)),
        data.get("title") or data["name"].replace("-", " ").title(),
        data.get("description", ""),
        data.get("system"),
        data.get("library", False),
        tuple(_requirement(file, name) for name in sorted(data.get("requires") or {})),
        tuple((n, file.place(("plugins", i))) for i, n in enumerate(data.get("plugins") or ())),
        language_code(data.get("language", "")),
    )
    return manifest, tuple(problems)


def name_problem(name: str) -> tuple[str, str] | None:
    """Why a pack cannot be called this, and a hint; `None` if it can."""
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        corrected = "-".join(re.findall(r"[a-z0-9]+", alphabetical(name)[0]))[:_LONGEST_NAME]
        example = corrected if _NAME.fullmatch(corrected) else "house-rules"
        return (
            f"a pack's name is up to {_LONGEST_NAME} lower-case letters, digits and hyphens, "
            "starting with a letter",
            f"write `{example}`; the `title` can be anything",
        )
    module = name.replace("-", "_")
    if module == "rulewright" or module.startswith("rulewright_"):
        return f"`{name}` could hide one of Rulewright's own modules", "leave out `rulewright`"
    if keyword.iskeyword(module) or module in IN_EVERY_VERSION | _LIBRARIES:
        return f"`{name}` already means something in Python", f"write `{name}-pack`"
    if _WINDOWS_DEVICE.fullmatch(name):
        return f"Windows cannot have a folder called `{name}`", f"write `{name}-pack`"
    return None


@cache
def _schema() -> Any:
    path = data_folder() / "schemas" / "manifest.schema.yaml"
    file, _ = parse_data(path, path.read_bytes())
    assert file is not None
    return file.data


def _format_problems(file: DataFile) -> list[Diagnostic]:
    """A newer format may have any fields at all, so nothing else is said about it."""
    format = file.data.get("format") if isinstance(file.data, dict) else None
    if type(format) is not int or format <= FORMAT:
        return []
    message = f"this pack is in format {format}, and this Rulewright reads format {FORMAT}"
    return [error("newer-format", message, file.place(("format",)), "upgrade Rulewright")]


def _field_problems(file: DataFile) -> list[Diagnostic]:
    if not isinstance(file.data, dict):
        hint = 'start with the lines `format: 1`, `name: my-pack` and `version: "1.0.0"`'
        return [error("invalid-manifest", "the manifest has no fields", file.place(), hint)]
    problems = validate_data(file, _schema(), "invalid-manifest")
    misshapen = file.place(("requires",)) if "requires" in file.data else None
    hint = 'give each pack a line with its versions, as in `infinity-beta: ">=1.0"`'
    problems = [
        p._replace(hint=hint) if p.place == misshapen and not p.hint else p for p in problems
    ]
    name = file.data.get("name")
    if isinstance(name, str) and (problem := name_problem(name)):
        problems.append(error("invalid-pack-name", problem[0], file.place(("name",)), problem[1]))
    elif isinstance(name, str) and name.replace("-", "_") in IN_SOME_VERSIONS:
        message = f"`{name}` is a module in some versions of Python, where the two would clash"
        hint = f"write `{name}-pack`"
        problems.append(warning("invalid-pack-name", message, file.place(("name",)), hint))
    language = file.data.get("language")
    if isinstance(language, str) and language_code(language) is None:
        message, hint = (
            f"`{language}` is not a language's code",
            "write one such as `es` or `pt-BR`",
        )
        problems.append(error("invalid-manifest", message, file.place(("language",)), hint))
    return [*problems, *_version_problems(file)]


def _version_problems(file: DataFile) -> Iterator[Diagnostic]:
    version = _as_written(file, ("version",))
    if (version or file.data.get("version") == "") and not is_version(version):
        place, hint = file.place(("version",)), 'write numbers with dots, as in `"1.0.0"`'
        yield error("invalid-version", f"`{version}` is not a version", place, hint)
    requires = file.data.get("requires")
    for name in requires if isinstance(requires, dict) else ():
        path = _range_path(file, name)
        try:
            usual_range(_as_written(file, path))
        except ValueError:
            text = _as_written(file, path)
            number = re.search(r"[0-9]+(\.[0-9]+)*", text)
            hint = f'write `">={number[0] if number else "1.0"}"` for that version or any later'
            if "/" in text or text.startswith("."):
                hint = f"for a folder, write `{{path: {text}}}`"
            message = f"`{text}` is not a range of versions"
            yield error("invalid-version", message, file.place(path), hint)


def _requirement(file: DataFile, name: str) -> Requirement:
    value = file.data["requires"][name]
    return Requirement(
        name,
        usual_range(_as_written(file, _range_path(file, name))),
        value.get("path") if isinstance(value, dict) else None,
        file.place(("requires", name), key=True),
        file.place(("requires", name)),
    )


def _range_path(file: DataFile, name: str) -> DataPath:
    is_record = isinstance(file.data["requires"][name], dict)
    return ("requires", name, "version") if is_record else ("requires", name)


def _as_written(file: DataFile, path: DataPath) -> str:
    """Text or a number as text; empty for anything else."""
    value = file.data
    for step in path:
        value = value.get(step)
    return "" if value is None or isinstance(value, dict | list | bool) else str(value).strip()
