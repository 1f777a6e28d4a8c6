"""`grader ci`."""

from __future__ import annotations

from pathlib import Path

import click

from grader.ci import setups
from grader.ci.workflows import PATHS
from grader.cli.common import PATH, command, exercise_argument, option, say, tasks_option, words
from grader.errors import UsageError
from grader.model.results import Message
from grader.planning.store import load_plan
from grader.spec.locate import find_spec

_PLATFORMS = click.Choice([*PATHS, "classroom50", "gradescope"], case_sensitive=False)


@command("ci")
@exercise_argument
@option("--for", "platform", type=_PLATFORMS, default="github", help="help.ci_for")
@option("--teacher", is_flag=True, help="help.ci_teacher")
@option("--class", "work", metavar="PATH", help="help.ci_class")
@option("--out", type=PATH, metavar="DIR", required=True)
@tasks_option
def ci_command(
    exercise: str, platform: str, teacher: bool, work: str | None, out: Path, tasks: str | None
) -> int:
    teacher = teacher or work is not None
    if teacher and platform == "classroom50":
        raise UsageError(Message.of("ci.classroom50_is_public"))
    plan = load_plan(find_spec(exercise)).keeping(tasks)
    if platform == "gradescope":
        said = setups.gradescope(plan, out, words(), tasks)
    elif platform == "classroom50":
        said = setups.classroom50(plan, out, words())
    elif teacher:
        inside = _inside(out, work or "students")
        said = setups.teacher_repository(plan, platform, out, words(), tasks, inside)
    else:
        said = setups.student_repository(plan, platform, out, words())
    for message in said:
        say(message)
    return 0


def _inside(repository: Path, work: str) -> str:
    """As the job will name it, even if it was typed on Windows."""
    root = repository.resolve()
    path = (root / work.replace("\\", "/")).resolve()
    if root not in path.parents:
        raise UsageError(Message.of("ci.class_outside", path=work, folder=repository))
    return path.relative_to(root).as_posix()
