"""The `grader` command."""

from __future__ import annotations

import gc
import sys
from importlib import import_module
from typing import NoReturn

import click

from grader import __version__
from grader.cli.common import Command, Group, exit_status_of, language_option

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# By name, the module that holds it. Only the one that is asked for is imported.
_COMMANDS = {
    "demo": "grade",
    "grade": "grade",
    "check": "check",
    "review": "review",
    "export": "export",
    "list": "listing",
    "new": "new",
    "validate": "validate",
    "pack": "pack",
    "ci": "ci",
    "doctor": "doctor",
}


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command:
        if cmd_name not in _COMMANDS:
            raise click.NoSuchOption(cmd_name, ctx=ctx)
        module = import_module(f"grader.cli.{_COMMANDS[cmd_name]}")
        command: Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group("grader", cls=_Commands, invoke_without_command=True)
@click.version_option(__version__, message="grader %(version)s", help="help.version")
@language_option
@click.pass_context
def _grader(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> NoReturn:
    # Modules and syntax trees are many small objects, which Python would scan over and over.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = exit_status_of(
        lambda: _grader.main(prog_name="grader", standalone_mode=False, windows_expand_args=False)
    )
    gc.freeze()  # or it would look for cycles in all that it is about to drop
    sys.exit(status)
