"""`rulewright import`."""

from __future__ import annotations

import codecs
import sys
from pathlib import Path

import click

from ...diagnostics import has_errors
from ...passes.schemas.validator import validate_schema
from ...project.files import read_bytes, write_atomically
from ...project.loading import Project
from ...runtime.errors import InputError
from ...runtime.limits import SOURCE_BYTES
from ...runtime.spelling import listing
from ...syntax.decoding import decode
from ...syntax.yaml.reader import read_data
from ...terminal_text import counted, one_line
from ...tools.importer.mapping import Decisions, read_mapping
from ...tools.importer.new_fields import schema_text
from ...tools.importer.pipeline import Imported, ImportRequest, import_table
from ...tools.importer.starter import starter_mapping
from ...tools.importer.table import UnreadableFileError
from ..packs import new_loader
from ..terminal import complain, emit, note, stop
from .export import kind_called

_FILE = click.Path(dir_okay=False, path_type=Path)


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except (LookupError, ValueError):
        raise click.BadParameter(f"there is no encoding called {name!r}") from None


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--kind", required=True, metavar="KIND", help="What each row is.")
@click.option("--pack", required=True, metavar="PACK", help="Where names are looked up.")
@click.option("-o", "--output", type=_FILE, help="Write the rules here, if all rows can be read.")
@click.option("--mapping", type=_FILE, help="A file that settles unknown columns and words.")
@click.option("--write-mapping", type=_FILE, help="Write a mapping with a blank for each question.")
@click.option("--write-fields", type=_FILE, help="Keep unknown columns, as fields in this schema.")
@click.option("--sheet", multiple=True, metavar="NAME", help="Read this sheet. May be repeated.")
@click.option("--encoding", metavar="NAME", callback=_known_encoding, help="Such as cp1251.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
def command(
    file: Path,
    kind: str,
    pack: str,
    output: Path | None,
    mapping: Path | None,
    write_mapping: Path | None,
    write_fields: Path | None,
    sheet: tuple[str, ...],
    encoding: str | None,
    force: bool,
) -> None:
    """Turn a table into rules.

    FILE is CSV, TSV, xlsx, JSON, YAML, Markdown, a Foundry VTT pack, or profiles or a roll table
    pasted from a PDF; - is standard input. Whatever is left out or guessed is reported.

    \b
    Example:
      rulewright import armoury.csv --kind weapon --pack infinity-beta -o armoury.rules
    """
    _check_destinations(file, mapping, output, write_mapping, write_fields, force)
    data = sys.stdin.buffer.read(SOURCE_BYTES + 1) if str(file) == "-" else read_bytes(file)
    decisions = _decisions(mapping)
    project = _load(pack, output)
    name = kind_called(kind, project.ruleset.kinds).name
    schema = _schema_to_extend(write_fields, name) if write_fields else ""
    request = ImportRequest(str(file), data, name, decisions, sheet, encoding, bool(write_fields))
    assert project.extensions is not None
    imported = import_table(request, project.ruleset, project.extensions)
    has_rules = imported.ok or (output is None and imported.entries > 0)
    if write_fields and imported.new_fields and has_rules:
        write_fields.parent.mkdir(exist_ok=True)
        write_atomically(write_fields, schema_text(imported.new_fields, schema))
    if output is None:
        emit(imported.text)
    elif imported.ok:
        write_atomically(output, imported.text)
    complain(imported.diagnostics)
    for decision in imported.decisions:
        note(f"note: {one_line(decision)}")
    note(_summary(imported, output))
    if write_fields and imported.new_fields and has_rules:
        note(f"Added {listing(imported.new_fields, 'and')} to {name} in {write_fields}.")
    if write_mapping is not None:
        write_atomically(write_mapping, starter_mapping(decisions, imported.questions))
        note(f"Wrote {write_mapping}. Fill in its blanks, and import again with --mapping.")
    elif imported.questions:
        note("Add `--write-mapping FILE` for a mapping file with a blank for each question.")
    if not imported.ok:
        raise click.exceptions.Exit(1)


def _check_destinations(
    table: Path,
    mapping: Path | None,
    output: Path | None,
    starter: Path | None,
    schema: Path | None,
    force: bool,
) -> None:
    """Refuse to overwrite a file without `force`, and one that is read even with it.

    The mapping is an exception, since the new one keeps all of the old one's choices.
    """
    for path, others in (
        (output, (table, mapping, starter)),
        (starter, (table,)),
        (schema, (table, mapping, output, starter)),
    ):
        if path is None:
            continue
        if any(other and path.resolve() == other.resolve() for other in others):
            raise click.UsageError(f"{path} cannot be both read and written, or written twice.")
        if not force and (path.is_file() or (path.is_symlink() and not path.exists())):
            raise InputError(f"{path} exists already", "add --force to replace it")


def _schema_to_extend(path: Path, kind: str) -> str:
    """The text of the schema that `--write-fields` names; empty if there is none yet."""
    if path.name != f"{kind}.schema.yaml":
        hint = f"write `schemas/{kind}.schema.yaml`, in the pack that will hold the rules"
        raise InputError("--write-fields needs a file that is named after the kind", hint)
    if not path.is_file():
        return ""
    source, problems = decode(str(path), read_bytes(path))
    file, found = read_data(source)
    problems = (*problems, *found, *(validate_schema(file) if file and file.data else ()))
    if has_errors(problems):
        stop(problems)
    return source.text


def _decisions(mapping: Path | None) -> Decisions:
    if mapping is None:
        return Decisions()
    source, problems = decode(str(mapping), read_bytes(mapping))
    if has_errors(problems):
        stop(problems)
    try:
        return read_mapping(source)
    except UnreadableFileError as fault:
        stop(fault.diagnostics)


def _load(pack: str, output: Path | None) -> Project:
    """The pack, if it can do without the file that is about to be replaced."""
    loader = new_loader()
    if output is not None and output.is_file():
        project = loader.load(pack, {output.absolute(): ""})
        if project.ok:
            return project
    project = loader.load(pack)
    if not project.ok:
        stop(project.diagnostics)
    return project


def _summary(imported: Imported, output: Path | None) -> str:
    entries = f"{imported.entries:,} {'entry' if imported.entries == 1 else 'entries'}"
    if imported.ok:
        return f"Imported {entries}{f' to {output}' if output else ''}."
    failed = f"{counted(imported.left_out, 'row')} could not be read"
    if output is not None or not imported.entries:
        return f"Nothing was written{f': {failed}' if imported.left_out else ''}."
    return f"Imported {entries}; {failed}."
