"""A whole run: from copies to marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.classroom.enrolment import student_overrides_of
from grader.classroom.entries.filing import filed
from grader.classroom.entries.group_comments import carried_over, without_carried
from grader.classroom.entries.regrading import carried_into, read_earlier
from grader.classroom.gradebook import Gradebook, Marking, gradebook_of
from grader.classroom.grading import Graded, grade_submissions
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.local_executor import LocalExecutor
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import Change, add_to_history, applied, changes_between
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.errors import UsageError
from grader.model.overrides import Overrides
from grader.reports.whole_class.pages import StudentPages
from grader.reports.whole_class.summaries import write_summaries
from grader.reports.whole_class.tables import write_tables


@dataclass(frozen=True)
class Settings:
    html: bool = True
    reuse: bool = True
    asked: Sequence[Change] = ()  # what the command's options change in the teacher's decisions


def run_class(
    executor: LocalExecutor,
    submissions: list[SubmissionSource],
    run: RunRecord,
    folder: RunFolder,
    overrides: Overrides,
    settings: Settings,
    advance: Callable[[], None] = lambda: None,
) -> Gradebook:
    """`run` has its students, and no findings yet."""
    pages = StudentPages(folder, run.outline, overrides.settings, run.language)
    marking, summaries = Marking(run, overrides), dict[str | None, ResultSummary]()
    by_id = {submission.id: submission for submission in run.submissions}
    owners: defaultdict[str | None, list[StudentRecord]] = defaultdict(list)
    for record in run.students:
        owners[record.submission].append(record)

    def done(graded: Graded) -> None:
        key, own = graded.summary.key, by_id[graded.source.id]
        # Grading fills a missing date with that of the files.
        file_date = None if own.handed_in else graded.source.handed_in
        by_id[own.id] = replace(own, key=key, file_date=file_date)
        summaries[own.id] = graded.summary
        if settings.html and graded.findings:  # now, while the findings are in memory
            for record in owners[own.id]:
                student = marking.student(
                    replace(record, key=key, file_date=file_date), graded.summary
                )
                pages.write(student, graded.findings)
        advance()

    def chosen(submission: SubmissionSource) -> str | None:
        return student_overrides_of(
            overrides, (owners[submission.id] or [by_id[submission.id]])[0]
        ).file

    isolation = executor.isolation()
    grade_submissions(executor, submissions, folder, chosen, settings.reuse, done)
    run = replace(run, isolation=isolation, submissions=tuple(by_id.values()))
    with folder.locked():
        gradebook = _saved(folder, run, summaries, settings.asked)
        _publish(gradebook, settings.html)
    return gradebook


def _saved(
    folder: RunFolder,
    run: RunRecord,
    summaries: dict[str | None, ResultSummary],
    asked: Sequence[Change],
) -> Gradebook:
    """The decisions are read again: the teacher may have gone on marking in the meantime."""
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
