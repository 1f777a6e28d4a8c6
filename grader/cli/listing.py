"""`grader list`."""

from __future__ import annotations

import click

from grader.cli.common import command, words
from grader.spec.document import Document
from grader.spec.locate import bundled_specs


@command("list")
def list_command() -> None:
    said = words()
    for name, spec in bundled_specs().items():
        tree = Document(str(spec), spec.read_text(encoding="utf-8")).tree
        tasks = said("list.tasks", ids=", ".join(task["id"] for task in tree["tasks"]))
        click.echo(f"{click.style(name, bold=True)}  {said.plain(tree['title'])}")
        click.echo(click.wrap_text(tasks, initial_indent="    ", subsequent_indent="    "))
