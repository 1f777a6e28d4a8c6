"""`grader validate`."""

from __future__ import annotations

import os

import click

from grader.classroom.pool import usable_cores
from grader.cli.common import command, exercise_argument, jobs_option, option, say, words
from grader.errors import SpecError
from grader.model.results import Message
from grader.planning.store import load_plan
from grader.reports.student.terminal import printable
from grader.spec.locate import find_spec

_COLOURS = {"ok": "green", "weak": "yellow", "fault": "red"}


@command("validate")
@exercise_argument
@option("--no-mutants", is_flag=True)
@jobs_option
def validate_command(exercise: str, no_mutants: bool, jobs: int | None) -> int:
    from grader.authoring.validation import Validation

    try:
        plan = load_plan(find_spec(exercise))
    except SpecError as error:
        if not all(problem.message.key.startswith("spec.reference_") for problem in error.problems):
            raise
        for problem in error.problems:
            _report("fault", problem.message, f"{problem.file}:{problem.line}: ")
        say(Message.of("validate.unsound"))
        return 1
    sound = True
    with Validation(plan, jobs or usable_cores()) as validation:
        for finding in validation.findings():
            _report(finding.level, finding.message)
            sound &= finding.sound
        tried = [] if no_mutants else list(validation.mutants())
    survivors = [mutant for mutant, survives in tried if survives]
    if tried:
        say(
            Message.of("validate.mutants", caught=len(tried) - len(survivors), count=len(tried)),
            "\n",
        )
    if survivors:
        say(Message.of("validate.survivors"))
    file = os.path.basename(plan.exercise.reference.name)
    for mutant in survivors:
        click.echo(printable(f"  {file}:{mutant.line}: {mutant.before}  ->  {mutant.after}"))
    say(Message.of("validate.sound" if sound else "validate.unsound"), "\n")
    return 0 if sound else 1


def _report(level: str, message: Message, where: str = "") -> None:
    label = words()(f"validate.{level}")
    click.secho(f"{label:<7}", fg=_COLOURS[level], nl=False)
    say(message, where)
