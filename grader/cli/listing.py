"""`grader list`."""

from __future__ import annotations

import click

import grader
from grader.cli.common import command, words


@command("list")
def list_command() -> None:
    said = words()
    for exercise in grader.list_exercises(language=said.language):
        tasks = said("list.tasks", ids=", ".join(exercise.tasks))
        click.echo(f"{click.style(exercise.id, bold=True)}  {exercise.title}")
        click.echo(click.wrap_text(tasks, initial_indent="    ", subsequent_indent="    "))
