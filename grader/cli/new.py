"""`grader new`."""

from __future__ import annotations

from pathlib import Path

import click

import grader
from grader.cli.common import PATH, command, option, say, words
from grader.message import Message


@command("new")
@click.argument("solution", type=PATH, required=False)
@option("--from", "model", metavar="EXERCISE")
@option("--out", type=PATH, metavar="DIR")
def new_command(solution: Path | None, model: str | None, out: Path | None) -> None:
    language = words().language
    # With `--from`, a lone argument that is not a file names the new folder.
    if model and not (solution and (out or solution.is_file())):
        written = grader.copy_exercise(model, out or solution, language=language)
    elif solution and not model:
        written = grader.draft_exercise(solution, out, language=language)
    else:
        raise grader.UsageError(Message.of("new.usage"))
    say(*written.messages)
