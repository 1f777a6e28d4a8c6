"""A whole run: from copies to marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.classroom.enrolment import student_overrides_of
from grader.classroom.filing import filed
from grader.classroom.folder import RunFolder
from grader.classroom.gradebook import Gradebook, Marking, gradebook_of
from grader.classroom.grading import Graded, grade_copies
from grader.classroom.group_comments import carried_over, without_carried
from grader.classroom.history import Change, applied, changes_between, record
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.local_executor import LocalExecutor
from grader.classroom.records import ResultSummary, Run, StudentRecord
from grader.classroom.regrading import carried_into, read_earlier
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
    run: Run,
    folder: RunFolder,
    overrides: Overrides,
    settings: Settings,
    advance: Callable[[], None] = lambda: None,
) -> Gradebook:
    """`run` has its students, and no findings yet."""
    pages = StudentPages(folder, run.outline, overrides.policy, run.language)
    marking, digests = Marking(run, overrides), dict[str | None, ResultSummary]()
    copies = {copy.id: copy for copy in run.copies}
    owners: defaultdict[str | None, list[StudentRecord]] = defaultdict(list)
    for row in run.rows:
        owners[row.copy].append(row)

    def done(graded: Graded) -> None:
        key, own = graded.digest.key, copies[graded.copy.id]
        # Grading fills a missing date with that of the files.
        file_date = None if own.handed_in else graded.copy.handed_in
        copies[own.id] = replace(own, key=key, file_date=file_date)
        digests[own.id] = graded.digest
        if settings.html and graded.findings:  # now, while the findings are in memory
            for row in owners[own.id]:
                student = marking.student(replace(row, key=key, file_date=file_date), graded.digest)
                pages.write(student, graded.findings)
        advance()

    def chosen(copy: SubmissionSource) -> str | None:
        return student_overrides_of(overrides, (owners[copy.id] or [copies[copy.id]])[0]).file

    isolation = executor.isolation()
    grade_copies(executor, submissions, folder, chosen, settings.reuse, done)
    run = replace(run, isolation=isolation, copies=tuple(copies.values()))
    with folder.locked():
        gradebook = _saved(folder, run, digests, settings.asked)
        _publish(gradebook, settings.html)
    return gradebook


def _saved(
    folder: RunFolder, run: Run, digests: dict[str | None, ResultSummary], asked: Sequence[Change]
) -> Gradebook:
    """The decisions are read again: the teacher may have gone on marking in the meantime."""
    earlier, stored = read_earlier(folder)
    run, kept = carried_into(run, earlier, stored)
    gradebook = gradebook_of(folder, run, applied(asked, kept), lambda row: digests.get(row.copy))
    if earlier and stored.policy.group_comments:
        with suppress(UsageError):  # damaged findings: the comments stay under their old keys
            gradebook = gradebook.under(carried_over(earlier, gradebook))
            gradebook = gradebook.under(without_carried(earlier, gradebook))
    gradebook = gradebook.under(filed(gradebook))
    if gradebook.overrides == (earlier.overrides if earlier else stored):
        folder.save_run(gradebook.run)
    else:
        folder.save_together(gradebook.run, gradebook.overrides)
        record(folder, "grade", changes_between(stored, gradebook.overrides))
    return gradebook


def _publish(gradebook: Gradebook, html: bool) -> None:
    folder, run = gradebook.folder, gradebook.run
    with suppress(OSError):  # at once, since pages take a while. A failure is reported below.
        write_tables(gradebook)
    if html:
        pages = StudentPages(folder, run.outline, gradebook.overrides.policy, run.language)
        for student in gradebook.students:
            pages.write(student)
    write_summaries(gradebook, html)
    folder.tidy(run, keep_pages=html)
