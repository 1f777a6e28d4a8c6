"""`grader grade` and `grader demo`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from grader.classroom.enrolment import enrolled, record_of, student_overrides_of
from grader.classroom.entries.regrading import carried_into, read_earlier, refuse_other_work
from grader.classroom.gradebook import Gradebook
from grader.classroom.intake.class_list import ClassList, read_class_list
from grader.classroom.intake.classes import read_class
from grader.classroom.intake.sources import Intake, SubmissionSource
from grader.classroom.local_executor import LocalExecutor
from grader.classroom.pool import usable_cores
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import changes_between
from grader.classroom.store.records import RunRecord, StudentRecord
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
from grader.errors import UsageError
from grader.model.marks import deadline_of
from grader.model.outline import outline_of
from grader.model.overrides import Overrides
from grader.model.results import Message
from grader.planning.store import load_plan
from grader.reports.whole_class.overview import class_alerts, summary
from grader.reports.whole_class.whole_run import Settings, run_class
from grader.spec.locate import BUNDLED, find_spec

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
    whole = load_plan(spec)
    plan = whole.keeping(tasks)
    folder = RunFolder(
        out or _REPORTS / f"{plan.exercise.id}-{work.resolve().name.removesuffix('.zip')}"
    )
    folder.keep_apart_from(work)
    terms, (earlier, stored) = Terms(**typed), read_earlier(folder)
    overrides = terms.for_class(stored, language)
    lists = [folder.path / overrides.class_list] if overrides.class_list else []
    if lists and not lists[0].is_file():
        raise UsageError(Message.of("list.gone", path=lists[0]))
    listed = read_class_list(lists[0], language) if lists else ClassList()
    intake = read_class(work, plan.exercise, pattern, besides=[folder.path, *lists])

    again = [
        f"--{name}={value}" for name, value in (("tasks", tasks), ("pattern", pattern)) if value
    ]
    if no_html:
        again.append("--no-html")
    outline = outline_of(plan.exercise)
    run = RunRecord(
        outline,
        students=(),
        isolation="",
        language=language,
        platform=intake.platform,
        ignored=tuple(intake.ignored),
        submissions=tuple(map(record_of, intake.submissions)),
        class_list=listed,
        arguments=(*again, "--", str(spec.resolve()), str(work.resolve())),
        other_tasks=tuple(t.id for t in whole.exercise.tasks if t not in plan.exercise.tasks),
    )
    run, kept = carried_into(run, earlier, stored)
    if earlier and stored != Overrides():
        refuse_other_work(earlier, run, work)
    overrides = terms.for_students(terms.for_class(kept, language), list(run.students), language)
    secrets = [work, folder.path, *lists]
    if intake.platform == "git":
        intake, clones = _at_commits(intake, run.students, overrides)
        run = enrolled(
            replace(run, submissions=tuple(map(record_of, intake.submissions))), overrides
        )
        secrets += clones
    folder.claim()
    settings = Settings(not no_html, not no_cache, changes_between(kept, overrides))
    executor: LocalExecutor
    if cluster:
        from grader.classroom.dask_executor import DaskExecutor

        executor = DaskExecutor(plan, cluster)
    else:
        executor = LocalExecutor(
            plan, min(jobs or usable_cores(), len(intake.submissions)), secrets
        )
    with folder.grading_lock(), executor, _progress(len(intake.submissions)) as advance:
        gradebook = run_class(
            executor, intake.submissions, run, folder, overrides, settings, advance
        )
    return _conclude(gradebook, settings)


def _at_commits(
    intake: Intake, records: Sequence[StudentRecord], overrides: Overrides
) -> tuple[Intake, list[Path]]:
    """Also where the repositories lie, which no student's code may read."""
    from grader.classroom.intake.repositories import Wanted, at_commits

    settings, student_overrides = (
        overrides.settings,
        {record.submission: student_overrides_of(overrides, record) for record in records},
    )

    def wanted(submission: SubmissionSource) -> Wanted:
        own = student_overrides.get(submission.id) or overrides.about(submission.id)
        return Wanted(deadline_of(settings, own), own.commit, bool(settings.late_penalty))

    return at_commits(intake, wanted), list(
        {c.repository for c in intake.submissions if c.repository}
    )


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    label = words()("run.grading")
    with click.progressbar(
        length=total, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda: bar.update(1)


def _conclude(gradebook: Gradebook, settings: Settings) -> int:
    students, folder = gradebook.students, gradebook.folder.path
    say(summary(gradebook))
    if gradebook.run.isolation != "kernel":
        say(Message.of("class.guard"))
    for alert in class_alerts(gradebook):
        say(alert)
    if waiting := sum(student.waits or student.state == "unsettled" for student in students):
        say(Message.of("run.waiting", count=waiting, run=folder))
    say(Message.of("run.written", path=folder / ("index.html" if settings.html else "grades.csv")))
    if faulted := [s.id for s in students if "error" in s.summary.statuses.values()]:
        complain(Message.of("run.faults", names=", ".join(faulted[:10])))
    return 3 if faulted else 0
