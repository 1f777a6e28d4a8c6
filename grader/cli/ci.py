"""`grader ci`."""

from __future__ import annotations

from pathlib import Path

import click

from grader.catalogue import find_spec
from grader.ci import setups
from grader.ci.workflows import PATHS
from grader.cli.common import PATH, command, exercise_argument, option, say, tasks_option, words
from grader.errors import UsageError
from grader.findings import Message
from grader.plan.store import load_plan

_PLATFORMS = click.Choice([*PATHS, "classroom50", "gradescope"], case_sensitive=False)


@command("ci")
@exercise_argument
@option("--for", "platform", type=_PLATFORMS, default="github", help="help.ci_for")
@option("--teacher", is_flag=True, help="help.ci_teacher")
@option("--out", type=PATH, metavar="DIR", required=True)
@tasks_option
def ci_command(exercise: str, platform: str, teacher: bool, out: Path, tasks: str | None) -> int:
    if teacher and platform == "classroom50":
        raise UsageError(Message.of("ci.classroom50_is_public"))
    plan = load_plan(find_spec(exercise)).keeping(tasks)
    if platform == "gradescope":
        said = setups.gradescope(plan, out, words(), tasks)
    elif platform == "classroom50":
        said = setups.classroom50(plan, out, words())
    elif teacher:
        said = setups.teacher_repository(plan, platform, out, words(), tasks)
    else:
        said = setups.student_repository(plan, platform, out, words())
    for message in said:
        say(message)
    return 0
