"""A whole run: from copies to marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.decisions import Decisions
from grader.errors import UsageError
from grader.intake.copies import Copy
from grader.publish.pages import StudentPages
from grader.publish.summaries import write_summaries
from grader.publish.tables import write_tables
from grader.run.enrolment import personal_of
from grader.run.filing import filed
from grader.run.folder import RunFolder
from grader.run.grading import Graded, grade_copies
from grader.run.group_comments import carried_over, without_carried
from grader.run.history import Change, applied, changes_between, record
from grader.run.panel import Panel
from grader.run.records import Digest, Row, Run
from grader.run.regrading import carried_into, read_earlier
from grader.run.standing import Marking, Standing, standing_of


@dataclass(frozen=True)
class Settings:
    html: bool = True
    reuse: bool = True
    asked: Sequence[Change] = ()  # what the command's options change in the teacher's decisions


def run_class(
    panel: Panel,
    submissions: list[Copy],
    run: Run,
    folder: RunFolder,
    decisions: Decisions,
    settings: Settings,
    advance: Callable[[], None] = lambda: None,
) -> Standing:
    """`run` has its students, and no findings yet."""
    pages = StudentPages(folder, run.outline, decisions.policy, run.language)
    marking, digests = Marking(run, decisions), dict[str | None, Digest]()
    copies = {copy.id: copy for copy in run.copies}
    owners: defaultdict[str | None, list[Row]] = defaultdict(list)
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

    def chosen(copy: Copy) -> str | None:
        return personal_of(decisions, (owners[copy.id] or [copies[copy.id]])[0]).file

    isolation = panel.isolation()
    grade_copies(panel, submissions, folder, chosen, settings.reuse, done)
    run = replace(run, isolation=isolation, copies=tuple(copies.values()))
    with folder.locked():
        standing = _saved(folder, run, digests, settings.asked)
        _publish(standing, settings.html)
    return standing


def _saved(
    folder: RunFolder, run: Run, digests: dict[str | None, Digest], asked: Sequence[Change]
) -> Standing:
    """The decisions are read again: the teacher may have gone on marking in the meantime."""
    earlier, stored = read_earlier(folder)
    run, kept = carried_into(run, earlier, stored)
    standing = standing_of(folder, run, applied(asked, kept), lambda row: digests.get(row.copy))
    if earlier and stored.policy.group_comments:
        with suppress(UsageError):  # damaged findings: the comments stay under their old keys
            standing = standing.under(carried_over(earlier, standing))
            standing = standing.under(without_carried(earlier, standing))
    standing = standing.under(filed(standing))
    if standing.decisions == (earlier.decisions if earlier else stored):
        folder.save_run(standing.run)
    else:
        folder.save_together(standing.run, standing.decisions)
        record(folder, "grade", changes_between(stored, standing.decisions))
    return standing


def _publish(standing: Standing, html: bool) -> None:
    folder, run = standing.folder, standing.run
    with suppress(OSError):  # at once, since pages take a while. A failure is reported below.
        write_tables(standing)
    if html:
        pages = StudentPages(folder, run.outline, standing.decisions.policy, run.language)
        for student in standing.students:
            pages.write(student)
    write_summaries(standing, html)
    folder.tidy(run, keep_pages=html)
