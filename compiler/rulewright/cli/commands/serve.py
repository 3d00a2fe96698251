"""`rulewright serve`."""

from __future__ import annotations

import errno
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import click

from ...diagnostics import error
from ...project.cache.store import Cache
from ...project.folders import real
from ..options import (
    language_option,
    no_cache_option,
    no_charts_option,
    own_option,
    players_option,
    pyodide_option,
    templates_option,
)
from ..packs import new_loader
from ..terminal import complain, note, say, stop

if TYPE_CHECKING:
    from ...tools.serve.live_site import LiveSite
    from ...tools.serve.server import Server

_USUAL_PORTS = range(8000, 8020)


@click.command("serve")
@click.argument("pack", default=".")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Listen here. 0.0.0.0 lets anyone on your network read the reference.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port.  [default: the first free one from 8000]",
)
@language_option
@click.option("--play", is_flag=True, help="Serve the play app, which includes the reference.")
@pyodide_option
@own_option
@players_option
@templates_option
@no_charts_option
@no_cache_option
def command(
    pack: str,
    host: str,
    port: int | None,
    language: str | None,
    play: bool,
    pyodide: Path | None,
    own: bool,
    players: bool,
    templates: tuple[Path, ...],
    no_charts: bool,
    no_cache: bool,
) -> None:
    """Show a pack's reference or play app in a browser, rebuilt as you edit.

    Open pages reload when you save. While the pack has errors, they are shown over the last good
    build. The reference is kept in memory; `build` writes it to files.
    """
    from ...project.output.building import Options
    from ...project.pyodide import Pyodide
    from ...tools.serve.live_site import LiveSite

    if not host.strip():
        raise click.UsageError("--host needs an address.")
    if pyodide and not play:
        raise click.UsageError("--pyodide is for the play app; add --play.")
    cache = Cache(enabled=not no_cache)
    files = Pyodide(pyodide, use_cache=cache.usable, announce=note)
    options = Options(
        own,
        tuple(map(real, templates)),
        not no_charts,
        language=language,
        players=players,
        pyodide=files,
    )
    site = LiveSite(pack, new_loader(cache=cache), options, cache, "play" if play else "html")
    with _listen(host, port, site) as server:
        site.rebuild()
        # No edit of the pack could mend a missing Pyodide.
        if not site.folders or any(each.code == "missing-pyodide" for each in site.diagnostics):
            stop(site.diagnostics)
        complain(site.diagnostics)
        if site.coverage:
            note(site.coverage)
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            say(f"Serving at {server.url}")
            note("Press Ctrl-C to stop.")
            with suppress(KeyboardInterrupt):
                for _ in site.follow(Event()):
                    complain(site.diagnostics)
                    note("Not rebuilt." if site.snapshot.errors else "Rebuilt.")
        finally:
            server.shutdown()


def _listen(host: str, port: int | None, site: LiveSite) -> Server:
    from ...project.files import reason
    from ...tools.serve.server import Server

    for each in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            return Server(host, each, lambda: site.snapshot)
        except OSError as failure:
            why = reason(failure)
            if failure.errno != errno.EADDRINUSE:
                break
        except (TypeError, ValueError):
            why = "that is not an address"
            break
    where = host if port is None else f"{host}, port {port}"
    hint = "leave out --host and --port to get a free port on this computer"
    complain([error("cannot-listen", f"cannot listen on {where}: {why}", None, hint)])
    raise click.exceptions.Exit(1)
