"""`grader grade` and `grader demo`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

import grader
from grader.cli.common import (
    PATH,
    command,
    complain,
    exercise_argument,
    jobs_option,
    option,
    say,
    tasks_option,
    words,
)
from grader.message import Message

_FAULTS_NAMED = 10


def _by_student(context: click.Context, flag: click.Parameter, typed: Sequence[str]) -> object:
    pairs = {}
    for text in typed:
        name, equals, value = text.rpartition("=")
        if not equals:
            raise grader.UsageError(Message.of("teacher.no_equals", option=flag.opts[0], text=text))
        pairs[name.strip()] = value
    return pairs


_FOR_STUDENTS: dict[str, Any] = {"multiple": True, "callback": _by_student}
_TURNS_OFF: dict[str, Any] = {"is_flag": True, "callback": lambda context, flag, given: not given}


@command("demo")
@option("--out", type=PATH, metavar="DIR")
def demo_command(out: Path | None) -> int:
    with _progress_bar() as progress:
        run = grader.grade_sample_class(out, language=words().language, progress=progress)
    return conclude(run)


@command("grade")
@exercise_argument
@click.argument("submissions", type=PATH, metavar="CLASS")
@option("--out", type=PATH, metavar="DIR")
@tasks_option
@jobs_option
@option("--no-html", "html", **_TURNS_OFF)
@option("--no-cache", "cache", **_TURNS_OFF)
@option("--pattern", metavar="PATH")
@option("--class-list", metavar="FILE")
@option("--deadline", metavar="DATE")
@option("--late", metavar="N|N%")
@option("--extension", "extensions", metavar="NAME=DATE", **_FOR_STUDENTS)
@option("--commit", "commits", metavar="NAME=HASH", help="help.student_commit", **_FOR_STUDENTS)
@option("--file-dates/--no-file-dates", default=None, help="help.file_dates")
@option("--out-of", metavar="N")
@option("--round", "rounding", metavar="STEP")
@option("--withhold/--no-withhold", default=None, help="help.withhold")
@option(
    "--release-answers/--no-release-answers",
    "answers_released",
    default=None,
    help="help.answers_released",
)
@option("--cluster", metavar="ADDRESS")
def grade_command(**options: Any) -> int:
    with _progress_bar() as progress:
        run = grader.grade_class(**api_keywords(options), progress=progress)
    return conclude(run)


def api_keywords(options: dict[str, Any]) -> dict[str, Any]:
    """The options of `grader grade`, as the arguments of `grade_class`."""
    remembered = {field.name: options[field.name] for field in fields(grader.SettingChanges)}
    others = {name: value for name, value in options.items() if name not in remembered}
    return others | {"settings": grader.SettingChanges(**remembered), "language": words().language}


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    with ExitStack() as stack:
        bar: Any = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                look: dict[str, Any] = {"label": words()("run.grading"), "show_pos": True}
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, file=sys.stderr, hidden=hidden, **look)
                stack.enter_context(bar)
            bar.update(done - bar.pos)

        yield show


def conclude(run: grader.Run) -> int:
    """Tells the teacher how it went, and returns the exit status."""
    page = run.path / "index.html"
    written = Message.of("run.written", path=page if page.exists() else run.path / "grades.csv")
    say(*run.messages, written)
    if not run.faults:
        return 0
    complain(Message.of("run.faults", names=", ".join(run.faults[:_FAULTS_NAMED])))
    return grader.GraderError.exit_status
