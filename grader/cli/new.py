"""`grader new`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import click

import grader
from grader.cli.common import PATH, command, complain, option, say, words
from grader.cli.questions import ask_about_draft
from grader.message import Message


@command("new")
@click.argument("solution", metavar="[SOURCE]", type=PATH, required=False)
@option("--from", "model", metavar="EXERCISE")
@option("--out", type=PATH, metavar="DIR")
def new_command(solution: Path | None, model: str | None, out: Path | None) -> None:
    language = words().language
    written: grader.Written
    # With `--from`, a lone argument that is not a file names the new folder.
    if model and not (solution and (out or solution.is_file())):
        written = grader.copy_exercise(model, out or solution, language=language)
    elif solution and not model:
        written = grader.draft_exercise(solution, out, language=language, progress=_show_progress)
    else:
        raise grader.UsageError(Message.of("new.usage"))
    *said, next_step = written.messages
    say(*said)
    if written.path.is_file():  # a folder of many is too much to ask about
        ask_about_draft(written.path)
    say(next_step)


@cache  # each step is shown once
def _show_progress(name: str, done: int, total: int) -> None:
    complain(Message.of("new.progress", name=name, number=done + 1, total=total))
