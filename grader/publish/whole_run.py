"""A whole run: from copies to marks and pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from grader.decisions import Decisions
from grader.intake.copies import Copy, Intake
from grader.outline import outline_of
from grader.publish.pages import StudentPages
from grader.publish.summaries import write_summaries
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
    owners: defaultdict[str | None, list[Row]] = defaultdict(list)
    for row in rows:
        owners[row.copy].append(row)

    def record(row: Row, graded: Graded | None) -> None:
        students[row.id] = student_of(outline, decisions, row, graded.digest if graded else None)
        if settings.html:
            pages.write(students[row.id], graded.findings if graded else None)

    def done(graded: Graded) -> None:
        for row in owners[graded.copy.id]:
            record(replace(row, key=graded.digest.key, handed_in=graded.copy.handed_in), graded)
        advance()

    def chosen(copy: Copy) -> str | None:
        return next(filter(None, (decisions.about(row.id).file for row in owners[copy.id])), None)

    isolation = panel.isolation()
    grade_copies(panel, intake.copies, folder, chosen, settings.reuse, done)
    for row in owners[None]:
        record(row, None)
    ordered = [students[row.id] for row in rows]
    final_rows = tuple(student.row for student in ordered)
    run = Run(
        outline, final_rows, isolation, settings.language, intake.platform, tuple(intake.ignored)
    )
    folder.save_run(run)
    standing = Standing(folder, run, decisions, ordered)
    write_summaries(standing, settings.html)
    folder.tidy(run, keep_pages=settings.html)
    return standing
