"""`rulewright lsp`."""

import os
import sys

import click

from ...tools.lsp.server import create_server
from ..options import named_plugins
from ..ranking_check import ranking_problems


@click.command("lsp")
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Many editors add it.
def command() -> None:
    """Run the language server on standard input and output, for an editor to talk to."""
    # Whatever a plugin prints must not land in the protocol's stream.
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server = create_server(named_plugins(), ranking_problems)
    server.start_io(sys.stdin.buffer, protocol)
    raise click.exceptions.Exit(server.exit_status)
