"""`grader check`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from grader.cli.common import PATH, command, exercise_argument, option, tasks_option, words
from grader.planning.store import load_plan
from grader.selfcheck.watch import print_feedback
from grader.spec.locate import find_spec


@command("check")
@exercise_argument
@click.argument("file", type=PATH)
@tasks_option
@option("--watch", is_flag=True)
def check_command(exercise: str, file: Path, tasks: str | None, watch: bool) -> int:
    plan = replace(load_plan(find_spec(exercise)).keeping(tasks), pictures=False)
    return print_feedback(plan, file, words(), watch)
