"""`grader validate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

import grader
from grader.cli.common import command, exercise_argument, jobs_option, option, say, words
from grader.cli.questions import ask
from grader.message import Message
from grader.reports.student.terminal import printable

if TYPE_CHECKING:
    from grader.authoring.validation import Finding

_COLOURS = {"ok": "green", "weak": "yellow", "fault": "red"}


@command("validate")
@exercise_argument
@option("--no-mutants", is_flag=True)
@jobs_option
def validate_command(exercise: str, no_mutants: bool, jobs: int | None) -> int:
    found = grader.validate_exercise(exercise, mutants=not no_mutants, jobs=jobs, on_finding=_show)
    if tried := found.mutants_tried:
        click.echo()
        say(Message.of("validate.mutants", caught=tried - len(found.survivors), count=tried))
    if found.survivors:
        say(Message.of("validate.survivors"))
    for mutant in found.survivors:
        place = f"{found.reference}:{mutant.line}"
        click.echo(printable(f"  {place}: {mutant.before}  ->  {mutant.after}"))
    if found.questions:
        click.echo()
        say(Message.of("validate.questions"))
    for question in found.questions:
        click.echo(printable(f"  [{question.key}] {question.text(words().language)}"))
    click.echo()
    say(found.conclusion)
    if found.sound and ask(exercise, found.questions):
        click.echo()
        say(Message.of("validate.again"))
    return 0 if found.sound else 1


def _show(finding: Finding) -> None:
    label = words()(f"validate.{finding.level}")
    click.secho(f"{label:<7}", fg=_COLOURS[finding.level], nl=False)
    say(finding.message)
