"""Options and arguments that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

_PLUGINS = "rulewright.plugins"


def _remember_plugins(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> None:
    context.meta.setdefault(_PLUGINS, []).extend(names)


PLUGIN_OPTION = click.Option(
    ["--plugin"],
    multiple=True,
    metavar="NAME",
    expose_value=False,
    is_eager=True,
    callback=_remember_plugins,
    help="Load this installed plugin too. May be repeated.",
)


def language_from(context: click.Context, _: click.Parameter, written: str | None) -> str | None:
    if written is None:
        return None
    from ..model.language import language_code

    if code := language_code(written):
        return code
    raise click.BadParameter(f"{written!r} is not a language's code, such as es or pt-BR.")


language_option = click.option(
    "--language",
    metavar="CODE",
    callback=language_from,
    help="Use this translation.  [default: the pack's own language]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, for programs.")
no_cache_option = click.option(
    "--no-cache", is_flag=True, help="Neither read nor write the cache. The result is the same."
)
own_option = click.option(
    "--own", is_flag=True, help="Document only the pack's own entries and changes."
)
players_option = click.option(
    "--players",
    is_flag=True,
    help="Leave out what is for the GM alone: `gm_only` entries, adversaries and scenes.",
)
templates_option = click.option(
    "--templates",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Look here first for the reference's templates. May be repeated.",
)
pyodide_option = click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Take Pyodide's files for the play app from here, and fetch nothing.",
)
no_charts_option = click.option(
    "--no-charts", is_flag=True, help="Leave the odds out of the reference."
)


def named_plugins() -> tuple[str, ...]:
    """What `--plugin` named, before or after the command."""
    context = click.get_current_context(silent=True)
    return tuple(sorted(set(context.meta.get(_PLUGINS, ())))) if context else ()


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """`KEY=VALUE` arguments, each value as it was typed."""
    found: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise click.UsageError(
                f"{pair!r} is not KEY=VALUE. Put no spaces around the `=`, and quote a value "
                'that holds one: weapon="Combi Rifle".'
            )
        if key in found:
            raise click.UsageError(f"{key!r} is given twice. Separate a list's items with commas.")
        found[key] = value
    return found


def read_pairs(pairs: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` arguments as a procedure takes them."""
    return {key: read_value(text) for key, text in split_pairs(pairs).items()}


def read_value(text: str) -> Any:
    """Decode a JSON string, array or null. Anything else stays text, read by the input's type."""
    if text == "null" or text.startswith(('"', "[")):
        import json

        try:
            return json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
        except (ValueError, RecursionError):
            pass
    return text
