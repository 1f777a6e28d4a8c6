"""The `grader` command."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

import click

from grader import __version__
from grader.cli.common import Command, Group, complain, language_option
from grader.errors import GraderError, SpecError
from grader.model.results import Message
from grader.reports.student.terminal import use_any_characters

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


def exit_status_of(run: Callable[[], int | None]) -> int:
    """Whatever goes wrong becomes a message, never a traceback."""
    use_any_characters()
    try:
        return run() or 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "grader"
        complain(_reworded(error))
        complain(Message.of("usage.see_help", command=command))
        return 2
    except GraderError as error:
        for problem in error.problems if isinstance(error, SpecError) else ():
            complain(problem.message, f"{problem.file}:{problem.line}: ")
        complain(error.message)
        return error.exit_status
    except (click.Abort, KeyboardInterrupt):
        complain(Message.of("run.interrupted"))
        return 130
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        if not isinstance(error, OSError) or not error.filename:
            complain(Message.of("run.bug", detail=repr(error)))
            return 3
        complain(Message.of("usage.system", path=error.filename, detail=error.strerror))
        if isinstance(error, PermissionError):
            complain(Message.of("usage.locked"))
        return 2


def _reworded(error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        return Message.of("usage.unknown", name=error.option_name)
    if isinstance(error, click.BadParameter) and error.param and error.ctx:
        is_option = isinstance(error.param, click.Option)
        name = error.param.opts[0] if is_option else error.param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return Message.of("usage.missing", name=name)
        return Message.of(
            "usage.bad_value", name=name, expected=error.param.make_metavar(error.ctx)
        )
    return Message.of("usage.other", detail=error.format_message())
