"""What the commands share: their language, their help, their errors and common options."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from grader.errors import Cancelled, GraderError, UsageError, explained
from grader.locale import LANGUAGES, Wording, asked_language, default_language
from grader.message import Message
from grader.reports.student.terminal import printable, use_any_characters

PATH = click.Path(path_type=Path, readable=False)

Decorator = Callable[[Callable[..., Any]], Any]


def chosen_language() -> str | None:
    return asked_language(sys.argv[1:])


def words() -> Wording:
    return Wording(chosen_language() or default_language())


def say(*messages: Message) -> None:
    for message in messages:
        click.echo(printable(words().plain(message)))


def complain(*messages: Message) -> None:
    for message in messages:
        click.echo(printable(words().plain(message)), err=True)


def exit_status_of(run: Callable[[], int | None]) -> int:
    """Whatever goes wrong becomes a message, never a traceback."""
    use_any_characters()
    problem: GraderError
    try:
        return run() or 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "grader"
        problem = UsageError(_reworded(error), Message.of("usage.see_help", command=command))
    except click.Abort:
        problem = Cancelled()
    except (Exception, KeyboardInterrupt) as error:
        problem = explained(error)
    complain(*problem.messages)
    return problem.exit_status


def _reworded(error: click.UsageError) -> Message:
    """Click words its errors in English only."""
    if isinstance(error, click.NoSuchOption):
        return Message.of("usage.unknown", name=error.option_name)
    if isinstance(error, click.BadOptionUsage):
        return Message.of("usage.option_value", name=error.option_name)
    if not (isinstance(error, click.BadParameter) and error.param and error.ctx):
        return Message.of("usage.other")
    is_option = isinstance(error.param, click.Option)
    name = error.param.opts[0] if is_option else error.param.human_readable_name
    if isinstance(error, click.MissingParameter):
        return Message.of("usage.missing", name=name)
    return Message.of("usage.bad_value", name=name, expected=error.param.make_metavar(error.ctx))


class Command(click.Command):
    """Its help texts are keys of the catalogue."""

    def get_short_help_str(self, limit: int = 45) -> str:
        return words()(f"help.{self.name}")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        said = words()
        formatter.write_usage(
            ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), said("help.Usage")
        )
        formatter.write_paragraph()
        formatter.write_text(self.get_short_help_str())
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option)]
        rows = [
            (record[0], said("help.help" if "--help" in option.opts else option.help or ""))
            for option in options
            if (record := option.get_help_record(ctx))
        ]
        with formatter.section(said("help.Options")):
            formatter.write_dl(rows)
        if isinstance(self, click.Group):
            commands = filter(
                None, (self.get_command(ctx, name) for name in self.list_commands(ctx))
            )
            with formatter.section(said("help.Commands")):
                formatter.write_dl([(c.name or "", c.get_short_help_str()) for c in commands])


class Group(Command, click.Group):
    pass


def option(name: str, *more: str, **settings: Any) -> Decorator:
    settings.setdefault("help", f"help.{name[2:].replace('-', '_')}")
    return click.option(name, *more, **settings)


def command(name: str) -> Callable[[Callable[..., Any]], Command]:
    return lambda function: click.command(name, cls=Command)(language_option(function))


_LANGUAGE = click.Choice(LANGUAGES, case_sensitive=False)
language_option = option("--lang", type=_LANGUAGE, expose_value=False)
exercise_argument = click.argument("exercise")
tasks_option = option("--tasks", metavar="A,B")
jobs_option = option("--jobs", type=click.IntRange(min=1), metavar="1|2|3...")
