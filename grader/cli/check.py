"""`grader check`."""

from __future__ import annotations

from pathlib import Path

import click

import grader
from grader.cli.common import PATH, command, exercise_argument, option, tasks_option, words
from grader.selfcheck.printing import print_feedback


@command("check")
@exercise_argument
@click.argument("file", type=PATH)
@tasks_option
@option("--watch", is_flag=True)
def check_command(exercise: str, file: Path, tasks: str | None, watch: bool) -> int:
    with grader.Checker(exercise, tasks=tasks) as checker:
        return print_feedback(lambda work: checker.check(work).feedback, file, words(), watch)
