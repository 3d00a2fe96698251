"""The group of all commands, each imported only when it is run."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..project.plugins.command_names import COMMANDS
from .options import PLUGIN_OPTION, named_plugins
from .terminal import complain, showing_input_warnings


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None
        if cmd_name in COMMANDS:
            module = "import_" if cmd_name == "import" else cmd_name
            command = import_module(f"{__package__}.commands.{module}").command
        else:
            from .plugin_commands import bundled_command, plugin_commands

            command = plugin_commands().get(cmd_name) or bundled_command(cmd_name)
        if command and not any("--plugin" in option.opts for option in command.params):
            command.params.append(PLUGIN_OPTION)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        command = self.get_command(ctx, name)
        if command is None and not ctx.resilient_parsing:
            from ..runtime.spelling import did_you_mean
            from .plugin_commands import bundled_commands

            known = [*COMMANDS, *bundled_commands()]
            hint = did_you_mean(name, known) or "a plugin's commands follow `--plugin NAME`."
            ctx.fail(f"there is no command {name!r}; {hint}")
        return name, command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from .plugin_commands import bundled_commands, plugin_commands

        rows = COMMANDS | {name: summary for name, (_, summary) in bundled_commands().items()}
        for name, command in plugin_commands().items() if named_plugins() else ():
            rows[name] = command.get_short_help_str(60)
        with formatter.section("Commands"):
            formatter.write_dl(list(rows.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with showing_input_warnings():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            ctx.exit(141)
        except Exception as problem:
            if os.environ.get("RULEWRIGHT_DEBUG"):
                sys.excepthook(type(problem), problem, problem.__traceback__)
            from .failures import explain

            complain([explain(problem)])
            ctx.exit(1)


@click.group(
    cls=_Commands,
    params=[PLUGIN_OPTION],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="rulewright", message="%(prog)s %(version)s")
def rulewright() -> None:
    """Compile tabletop rules into Python, a reference, exact odds and tests.

    PACK is a folder with a pack.yaml, or the name of a bundled or installed pack.

    \b
    Try:
      rulewright show infinity-beta "Combi Rifle"
      rulewright odds infinity-beta attack weapon="Combi Rifle" tn=13 armour=1 stress=8
      rulewright new pack house-rules
    """
