"""`grader check`."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path

import click

from grader.catalogue import find_spec
from grader.cli.common import PATH, command, exercise_argument, tasks_option, words
from grader.intake.single import read_one
from grader.marks import mark, statuses_of
from grader.outline import outline_of
from grader.plan.store import load_plan
from grader.report.feedback import feedback_of
from grader.report.terminal import Terminal, has_colours
from grader.run.seat import Seat


@command("check")
@exercise_argument
@click.argument("file", type=PATH)
@tasks_option
def check_command(exercise: str, file: Path, tasks: str | None) -> int:
    plan = load_plan(find_spec(exercise)).keeping(tasks)
    outline = outline_of(plan.exercise)
    with closing(Seat(plan)) as seat:
        findings = seat.judge(read_one(file))
    statuses = statuses_of(findings)
    feedback = feedback_of(outline, findings, mark(outline, statuses))
    click.echo(Terminal(words(), has_colours(sys.stdout)).text(feedback))
    return 3 if "error" in statuses.values() else int(feedback.loses_points or findings.missing)
