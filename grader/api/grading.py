"""Grading a class: reads the submissions and the teacher's entries, and chooses the executor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event

from grader.api.class_run import RunOptions, run_class
from grader.api.exercise import (
    AnyExercise,
    AnyPath,
    Tasks,
    checked_jobs,
    load_exercise,
    task_list,
    wording,
)
from grader.api.run import Run
from grader.classroom.enrolment import enrolled, record_of, student_overrides_of
from grader.classroom.entries.regrading import carried_into, read_earlier, refuse_other_work
from grader.classroom.executor import Executor
from grader.classroom.intake.class_list import ClassList, read_class_list
from grader.classroom.intake.classes import read_class
from grader.classroom.intake.sources import Intake, SubmissionSource
from grader.classroom.local_executor import LocalExecutor
from grader.classroom.pool import usable_cores
from grader.classroom.request import GradingRequest
from grader.classroom.setting_changes import SettingChanges
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import changes_between
from grader.classroom.store.records import RunRecord, StudentRecord
from grader.errors import UsageError, explaining_file_errors
from grader.message import Message
from grader.model.marks import deadline_of
from grader.model.outline import outline_of
from grader.model.overrides import Overrides
from grader.model.plan import Plan
from grader.spec.locate import BUNDLED

Progress = Callable[[int, int], object]  # is given how many submissions are done, and their total

_REPORTS = Path("reports")


@explaining_file_errors()
def grade_class(
    exercise: AnyExercise,
    submissions: AnyPath,
    out: AnyPath | None = None,
    *,
    tasks: Tasks = None,
    jobs: int | None = None,
    html: bool = True,
    cache: bool = True,
    pattern: str | None = None,
    settings: SettingChanges | None = None,
    cluster: str | None = None,
    language: str | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Run:
    """Grade a folder or an archive into `out`, keeping what the teacher has entered there.

    `progress` is called in the caller's thread. Setting `cancel` from any thread raises
    `Cancelled`; the submissions that were graded by then are not graded again next time.
    """
    jobs, language = checked_jobs(jobs), wording(language).language
    loaded, source = load_exercise(exercise), Path(submissions)
    changes = settings or SettingChanges()
    request = GradingRequest(loaded.spec, source, task_list(tasks), pattern, html)
    plan = loaded.plan.keeping(request.tasks)
    usual_name = f"{loaded.id}-{source.resolve().name.removesuffix('.zip')}"
    folder = RunFolder(Path(out or _REPORTS / usual_name))
    folder.keep_apart_from(source)

    earlier, stored = read_earlier(folder)
    listed, list_files = _class_list(folder, changes.for_class(stored, language), language)
    intake = read_class(source, plan.exercise, pattern, besides=[folder.path, *list_files])
    graded_tasks = {task.id for task in plan.exercise.tasks}
    run = RunRecord(
        outline_of(plan.exercise),
        students=(),
        isolation="",
        language=language,
        platform=intake.platform,
        ignored=tuple(intake.ignored),
        submissions=tuple(map(record_of, intake.submissions)),
        class_list=listed,
        arguments=request.to_arguments(),
        other_tasks=tuple(task for task in loaded.tasks if task not in graded_tasks),
    )
    run, kept = carried_into(run, earlier, stored)
    if earlier and stored != Overrides():
        refuse_other_work(earlier, run, source)
    overrides = changes.for_students(changes.for_class(kept, language), run.students, language)
    secrets = [source, folder.path, *list_files]
    if intake.platform == "git":
        intake = _at_commits(intake, run.students, overrides)
        secrets += {each.repository for each in intake.submissions if each.repository}
        records = tuple(map(record_of, intake.submissions))
        run = enrolled(replace(run, submissions=records), overrides)

    folder.claim()
    options = RunOptions(html, cache, changes_between(kept, overrides), progress, cancel or Event())
    processes = min(jobs or usable_cores(), len(intake.submissions))
    with _open_executor(plan, processes, secrets, cluster) as executor:
        return Run(run_class(executor, intake.submissions, run, folder, overrides, options))


@explaining_file_errors()
def regrade(
    run: AnyPath,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Run:
    """Grade a run again as it was asked for, from the present spec and submissions."""
    record = RunFolder(Path(run)).run()
    if not record.arguments:
        raise UsageError(Message.of("usage.not_a_run", path=Path(run)))
    request = GradingRequest.from_arguments(record.arguments)
    return grade_class(
        request.spec,
        request.submissions,
        run,
        tasks=request.tasks,
        jobs=jobs,
        html=request.html,
        pattern=request.pattern,
        language=record.language,
        progress=progress,
        cancel=cancel,
    )


def grade_sample_class(
    out: AnyPath | None = None, *, language: str | None = None, progress: Progress | None = None
) -> Run:
    """Grade the sample class that comes with the grader."""
    # This file lists the tasks that the samples were set, and is named after their exercise.
    tasks = min((BUNDLED / "datas" / "samples").glob("*.tasks"))
    return grade_class(
        BUNDLED / "exercises" / tasks.stem,
        tasks.with_suffix(""),
        out or _REPORTS / "demo",
        tasks=tasks.read_text(encoding="utf-8").strip(),
        language=language,
        progress=progress,
    )


def _open_executor(plan: Plan, jobs: int, secrets: list[Path], cluster: str | None) -> Executor:
    if cluster:
        from grader.classroom.dask_executor import DaskExecutor

        return DaskExecutor(plan, cluster)
    return LocalExecutor(plan, jobs, secrets)


def _class_list(
    folder: RunFolder, overrides: Overrides, language: str
) -> tuple[ClassList, list[Path]]:
    """The list, and its file if there is one."""
    if not overrides.class_list:
        return ClassList(), []
    file = folder.path / overrides.class_list
    if not file.is_file():
        raise UsageError(Message.of("list.gone", path=file))
    return read_class_list(file, language), [file]


def _at_commits(intake: Intake, records: Sequence[StudentRecord], overrides: Overrides) -> Intake:
    from grader.classroom.intake.repositories import Wanted, at_commits  # only Git classes need it

    settings = overrides.settings
    by_submission = {each.submission: student_overrides_of(overrides, each) for each in records}

    def wanted(submission: SubmissionSource) -> Wanted:
        own = by_submission.get(submission.id) or overrides.about(submission.id)
        return Wanted(deadline_of(settings, own), own.commit, bool(settings.late_penalty))

    return at_commits(intake, wanted)
