"""A whole run: from copies to marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from grader.decisions import Decisions
from grader.intake.class_list import ClassList
from grader.intake.copies import Copy, Intake
from grader.outline import outline_of
from grader.publish.pages import StudentPages
from grader.publish.summaries import write_summaries
from grader.run.enrolment import personal_of, row_of
from grader.run.folder import RunFolder
from grader.run.grading import Graded, grade_copies
from grader.run.panel import Panel
from grader.run.records import Row, Run
from grader.run.standing import Standing, Student, student_of


@dataclass(frozen=True)
class Settings:
    language: str
    html: bool = True
    reuse: bool = True
    class_list: ClassList = field(default_factory=ClassList)
    arguments: tuple[str, ...] = ()


def run_class(
    panel: Panel,
    intake: Intake,
    rows: list[Row],
    folder: RunFolder,
    decisions: Decisions,
    settings: Settings,
    advance: Callable[[], None] = lambda: None,
) -> Standing:
    outline = outline_of(panel.plan.exercise)
    pages = StudentPages(folder, outline, decisions.policy, settings.language)
    students: dict[str, Student] = {}
    copies = {copy.id: row_of(copy) for copy in intake.copies}
    owners: defaultdict[str | None, list[Row]] = defaultdict(list)
    for row in rows:
        owners[row.copy].append(row)

    def record(row: Row, graded: Graded | None) -> None:
        students[row.id] = student_of(outline, decisions, row, graded.digest if graded else None)
        if settings.html:
            pages.write(students[row.id], graded.findings if graded else None)

    def done(graded: Graded) -> None:
        key, own = graded.digest.key, copies[graded.copy.id]
        # Grading fills a missing date with that of the files.
        file_date = None if own.handed_in else graded.copy.handed_in
        copies[own.id] = replace(own, key=key, file_date=file_date)
        for row in owners[own.id]:
            date = row.handed_in or own.handed_in
            record(replace(row, key=key, handed_in=date, file_date=file_date), graded)
        advance()

    def chosen(copy: Copy) -> str | None:
        return personal_of(decisions, (owners[copy.id] or [copies[copy.id]])[0]).file

    isolation = panel.isolation()
    grade_copies(panel, intake.copies, folder, chosen, settings.reuse, done)
    for row in owners[None]:
        record(row, None)
    ordered = [students[row.id] for row in rows]
    final_rows = tuple(student.row for student in ordered)
    run = Run(
        outline,
        final_rows,
        isolation,
        settings.language,
        intake.platform,
        tuple(intake.ignored),
        tuple(copies.values()),
        settings.class_list,
        settings.arguments,
    )
    folder.save_run(run)
    standing = Standing(folder, run, decisions, ordered)
    write_summaries(standing, settings.html)
    folder.tidy(run, keep_pages=settings.html)
    return standing
