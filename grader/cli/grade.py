"""`grader grade` and `grader demo`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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
from grader.cli.terms import Terms, terms_options
from grader.decisions import Decisions
from grader.errors import UsageError
from grader.findings import Message
from grader.intake.class_list import ClassList, read_class_list
from grader.intake.classes import read_class
from grader.intake.copies import Copy, Intake
from grader.marks import deadline_of
from grader.outline import outline_of
from grader.plan.store import load_plan
from grader.publish.overview import class_alerts, summary
from grader.publish.whole_run import Settings, run_class
from grader.run.enrolment import enrol, follow_renames, personal_of, row_of
from grader.run.folder import RunFolder
from grader.run.panel import Panel
from grader.run.pool import usable_cores
from grader.run.records import Row
from grader.run.standing import Standing

_REPORTS = Path("reports")


@command("demo")
@option("--out", type=PATH, metavar="DIR")
@click.pass_context
def demo_command(context: click.Context, out: Path | None) -> int:
    # It lists the tasks that the samples beside it were set, and is named after their exercise.
    tasks = min((BUNDLED / "datas" / "samples").glob("*.tasks"))
    status: int = context.invoke(
        grade_command,
        exercise=str(BUNDLED / "exercises" / tasks.stem),
        work=tasks.with_suffix(""),
        tasks=tasks.read_text(encoding="utf-8").strip(),
        out=out or _REPORTS / "demo",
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
@terms_options
@option("--cluster", metavar="ADDRESS")
def grade_command(
    exercise: str,
    work: Path,
    out: Path | None,
    tasks: str | None,
    jobs: int | None,
    no_html: bool,
    no_cache: bool,
    pattern: str | None,
    cluster: str | None,
    **typed: Any,
) -> int:
    spec, language = find_spec(exercise), words().language
    plan = load_plan(spec).keeping(tasks)
    folder = RunFolder(
        out or _REPORTS / f"{plan.exercise.id}-{work.resolve().name.removesuffix('.zip')}"
    )
    folder.keep_apart_from(work)
    terms, stored = Terms(**typed), folder.decisions()
    decisions = terms.for_class(stored, language)
    lists = [folder.path / decisions.class_list] if decisions.class_list else []
    if lists and not lists[0].is_file():
        raise UsageError(Message.of("list.gone", path=lists[0]))
    listed = read_class_list(lists[0], language) if lists else ClassList()
    intake = read_class(work, plan.exercise, pattern, besides=[folder.path, *lists])

    def enrolled() -> list[Row]:
        copies = list(map(row_of, intake.copies))
        return enrol(copies, listed, intake.platform, outline_of(plan.exercise), decisions)

    if stored != Decisions():
        present = {name for copy in intake.copies for name in (copy.id, copy.number) if name}
        folder.refuse_other_work(plan.exercise.id, work, present)
    if decisions.students or decisions.owners:
        decisions = follow_renames(decisions, folder.earlier_copies(), intake.copies)
    rows, secrets = enrolled(), [work, folder.path, *lists]
    decisions = terms.for_students(decisions, rows, language)
    if intake.platform == "git":
        intake, clones = _at_commits(intake, rows, decisions)
        rows, secrets = enrolled(), [*secrets, *clones]
    folder.claim()
    if decisions != stored:
        folder.save_decisions(decisions)
    again = [
        f"--{name}={value}" for name, value in (("tasks", tasks), ("pattern", pattern)) if value
    ]
    again += ["--no-html"] * no_html + ["--", str(spec.resolve()), str(work.resolve())]
    settings = Settings(language, not no_html, not no_cache, listed, tuple(again))
    panel: Panel
    if cluster:
        from grader.run.cluster import Cluster

        panel = Cluster(plan, cluster)
    else:
        panel = Panel(plan, min(jobs or usable_cores(), len(intake.copies)), secrets)
    with panel, _progress(len(intake.copies)) as advance:
        standing = run_class(panel, intake, rows, folder, decisions, settings, advance)
    return _conclude(standing, settings)


def _at_commits(intake: Intake, rows: list[Row], decisions: Decisions) -> tuple[Intake, list[Path]]:
    """Also where the repositories lie, which no student's code may read."""
    from grader.intake.repositories import Wanted, at_commits

    policy, personal = decisions.policy, {row.copy: personal_of(decisions, row) for row in rows}

    def wanted(copy: Copy) -> Wanted:
        own = personal.get(copy.id) or decisions.about(copy.id)
        return Wanted(deadline_of(policy, own), own.commit, bool(policy.late_penalty))

    return at_commits(intake, wanted), list({c.repository for c in intake.copies if c.repository})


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
    for alert in class_alerts(standing):
        say(alert)
    if waiting := sum(student.waits or student.state == "unsettled" for student in students):
        say(Message.of("run.waiting", count=waiting, run=folder))
    say(Message.of("run.written", path=folder / ("index.html" if settings.html else "grades.csv")))
    if faulted := [s.row.id for s in students if "error" in s.digest.statuses.values()]:
        complain(Message.of("run.faults", names=", ".join(faulted[:10])))
    return 3 if faulted else 0
