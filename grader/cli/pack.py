"""`grader pack`."""

from __future__ import annotations

from pathlib import Path

from grader.cli.common import PATH, command, exercise_argument, option, say, tasks_option, words
from grader.pack.folder import write_pack
from grader.pack.summary import summary
from grader.planning.store import load_plan
from grader.spec.locate import find_spec


@command("pack")
@exercise_argument
@option("--out", type=PATH, required=True, metavar="DIR")
@tasks_option
@option("--web", is_flag=True)
@option("--pyodide", type=PATH, metavar="DIR")
def pack_command(
    exercise: str, out: Path, tasks: str | None, web: bool, pyodide: Path | None
) -> None:
    plan = load_plan(find_spec(exercise)).keeping(tasks)
    written = write_pack(plan, out, words().language, web, pyodide)
    for message in summary(plan.exercise, written, out):
        say(message)
