"""`grader new`."""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli.common import PATH, command, option, say, words
from grader.errors import UsageError
from grader.model.results import Message
from grader.spec.locate import find_spec


@command("new")
@click.argument("solution", type=PATH, required=False)
@option("--from", "model", metavar="EXERCISE")
@option("--out", type=PATH, metavar="DIR")
def new_command(solution: Path | None, model: str | None, out: Path | None) -> None:
    from grader.authoring.scaffold import from_exercise, from_solution
    from grader.planning.store import load_plan

    if model and not (solution and (out or solution.is_file())):
        original = find_spec(model)
        name = words()("new.copy", name=original.resolve().parent.name)
        spec = from_exercise(original, out or solution or Path(name))
        load_plan(spec)  # draws its own cases
        say(Message.of("new.copied", spec=spec))
    elif solution and not model:
        spec = from_solution(solution, out or solution.parent, words())
        say(Message.of("new.drafted", spec=spec))
    else:
        raise UsageError(Message.of("new.usage"))
    say(Message.of("new.next", folder=spec.parent))
