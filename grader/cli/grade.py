"""`grader grade` and `grader demo`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from grader.catalogue import BUNDLED, find_spec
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
from grader.findings import Message
from grader.intake.classes import read_class
from grader.plan.store import load_plan
from grader.publish.overview import summary
from grader.publish.whole_run import Settings, run_class
from grader.run.folder import RunFolder
from grader.run.panel import Panel, usable_cores
from grader.run.records import Row
from grader.run.standing import Standing

_REPORTS = Path("reports")


@command("demo")
@option("--out", type=PATH, metavar="DIR")
@click.pass_context
def demo_command(context: click.Context, out: Path | None) -> int:
    samples = min((BUNDLED / "datas" / "samples").glob("*/"))  # named after their exercise
    spec = BUNDLED / "exercises" / samples.name
    status: int = context.invoke(
        grade_command, exercise=str(spec), work=samples, out=out or _REPORTS / "demo"
    )
    return status


@command("grade")
@exercise_argument
@click.argument("work", type=PATH, metavar="CLASS")
@option("--out", type=PATH, metavar="DIR")
@tasks_option
@jobs_option
@option("--no-html", is_flag=True)
@option("--no-cache", is_flag=True)
@option("--pattern", metavar="PATH")
def grade_command(
    exercise: str,
    work: Path,
    out: Path | None,
    tasks: str | None,
    jobs: int | None,
    no_html: bool,
    no_cache: bool,
    pattern: str | None,
) -> int:
    plan = load_plan(find_spec(exercise)).keeping(tasks)
    folder = RunFolder(
        out or _REPORTS / f"{plan.exercise.id}-{work.resolve().name.removesuffix('.zip')}"
    )
    decisions = folder.decisions()
    intake = read_class(work, plan.exercise, pattern, besides=[folder.path])
    rows = [
        Row(c.id, c.id, number=c.number, commit=c.commit, notices=c.notices) for c in intake.copies
    ]
    folder.claim()
    settings = Settings(words().language, html=not no_html, reuse=not no_cache)
    panel = Panel(plan, min(jobs or usable_cores(), len(intake.copies)), [work, folder.path])
    with panel, _progress(len(intake.copies)) as advance:
        standing = run_class(panel, intake, rows, folder, decisions, settings, advance)
    return _conclude(standing, settings)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    label = words()("run.grading")
    with click.progressbar(
        length=total, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda: bar.update(1)


def _conclude(standing: Standing, settings: Settings) -> int:
    students, folder = standing.students, standing.folder.path
    say(summary(standing))
    if standing.run.isolation != "kernel":
        say(Message.of("class.guard"))
    if waiting := sum(
        not student.mark.final and not student.digest.missing for student in students
    ):
        say(Message.of("run.waiting", count=waiting, run=folder))
    say(Message.of("run.written", path=folder / ("index.html" if settings.html else "grades.csv")))
    if faulted := [s.row.id for s in students if "error" in s.digest.statuses.values()]:
        complain(Message.of("run.faults", names=", ".join(faulted[:10])))
    return 3 if faulted else 0
