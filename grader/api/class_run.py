"""One run over a class, from its submissions to the saved marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from threading import Event

from filelock import Timeout

from grader.classroom.enrolment import student_overrides_of
from grader.classroom.entries.filing import filed
from grader.classroom.entries.group_comments import carried_over, without_carried
from grader.classroom.entries.regrading import carried_into, read_earlier
from grader.classroom.executor import CANCEL_SECONDS, Executor
from grader.classroom.gradebook import Gradebook, Marking, gradebook_of
from grader.classroom.grading import Graded, grade_submissions
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import Change, add_to_history, applied, changes_between
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.errors import Cancelled, UsageError
from grader.model.overrides import Overrides
from grader.reports.whole_class.pages import StudentPages
from grader.reports.whole_class.summaries import write_summaries
from grader.reports.whole_class.tables import write_tables


@dataclass(frozen=True)
class RunOptions:
    html: bool
    reuse: bool
    asked: Sequence[Change]  # what the caller's settings change in `teacher.json`
    progress: Callable[[int, int], object] | None
    cancel: Event


def run_class(
    executor: Executor,
    submissions: list[SubmissionSource],
    run: RunRecord,
    folder: RunFolder,
    overrides: Overrides,
    options: RunOptions,
) -> Gradebook:
    """`run` has its students, and no findings yet."""
    pages = StudentPages(folder, run.outline, overrides.settings, run.language)
    marking, summaries = Marking(run, overrides), dict[str | None, ResultSummary]()
    by_id = {submission.id: submission for submission in run.submissions}
    owners: defaultdict[str | None, list[StudentRecord]] = defaultdict(list)
    for record in run.students:
        owners[record.submission].append(record)

    def report_progress() -> None:
        if options.progress:
            options.progress(len(summaries), len(submissions))

    def done(graded: Graded) -> None:
        key, own = graded.summary.key, by_id[graded.source.id]
        # Grading fills a missing date with that of the files.
        file_date = None if own.handed_in else graded.source.handed_in
        by_id[own.id] = replace(own, key=key, file_date=file_date)
        summaries[own.id] = graded.summary
        if options.html and graded.findings:  # now, while the findings are in memory
            for record in owners[own.id]:
                student = marking.student(
                    replace(record, key=key, file_date=file_date), graded.summary
                )
                pages.write(student, graded.findings)
        report_progress()

    def chosen(submission: SubmissionSource) -> str | None:
        return student_overrides_of(
            overrides, (owners[submission.id] or [by_id[submission.id]])[0]
        ).file

    with _turn_to_grade(folder, options.cancel):
        report_progress()
        isolation = executor.isolation()
        grade_submissions(
            executor, submissions, folder, chosen, options.reuse, done, options.cancel
        )
        run = replace(run, isolation=isolation, submissions=tuple(by_id.values()))
        with folder.locked():
            gradebook = _saved(folder, run, summaries, options.asked)
            _publish(gradebook, options.html)
    return gradebook


def _turn_to_grade(folder: RunFolder, cancel: Event) -> AbstractContextManager[object]:
    while not cancel.is_set():
        with suppress(Timeout):
            return folder.grading_lock().acquire(timeout=CANCEL_SECONDS)
    raise Cancelled


def _saved(
    folder: RunFolder,
    run: RunRecord,
    summaries: dict[str | None, ResultSummary],
    asked: Sequence[Change],
) -> Gradebook:
    """The teacher's entries are read again: they may have gone on marking in the meantime."""
    earlier, stored = read_earlier(folder)
    run, kept = carried_into(run, earlier, stored)
    gradebook = gradebook_of(
        folder, run, applied(asked, kept), lambda record: summaries.get(record.submission)
    )
    if earlier and stored.settings.group_comments:
        with suppress(UsageError):  # damaged findings: the comments stay under their old keys
            gradebook = gradebook.under(carried_over(earlier, gradebook))
            gradebook = gradebook.under(without_carried(earlier, gradebook))
    gradebook = gradebook.under(filed(gradebook))
    if gradebook.overrides == (earlier.overrides if earlier else stored):
        folder.save_run(gradebook.run)
    else:
        folder.save_together(gradebook.run, gradebook.overrides)
        add_to_history(folder, "grade", changes_between(stored, gradebook.overrides))
    return gradebook


def _publish(gradebook: Gradebook, html: bool) -> None:
    folder, run = gradebook.folder, gradebook.run
    with suppress(OSError):  # at once, since pages take a while. A failure is reported below.
        write_tables(gradebook)
    if html:
        pages = StudentPages(folder, run.outline, gradebook.overrides.settings, run.language)
        for student in gradebook.students:
            pages.write(student)
    write_summaries(gradebook, html)
    folder.tidy(run, keep_pages=html)
