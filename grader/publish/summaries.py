"""Writes all that concerns the whole class."""

from __future__ import annotations

from grader.files import write_atomically
from grader.messages import Wording
from grader.publish.pages import StudentPages, class_page
from grader.publish.tables import grade_rows, results_json, spreadsheet_csv
from grader.run.standing import Standing


def write_summaries(standing: Standing, html: bool) -> None:
    folder, words = standing.folder.path, Wording(standing.run.language)
    write_atomically(folder / "results.json", results_json(standing))
    if html:
        write_atomically(folder / "index.html", class_page(standing))
    # Last, since Windows refuses it while a spreadsheet has it open.
    write_atomically(folder / "grades.csv", spreadsheet_csv(grade_rows(standing, words), words))


def republish(standing: Standing) -> None:
    """Bring every file up to date with the teacher's decisions."""
    run, html = standing.run, (standing.folder.path / "index.html").exists()
    pages = StudentPages(standing.folder, run.outline, standing.decisions.policy, run.language)
    for student in standing.students if html else ():
        pages.write(student)
    standing.folder.drop_other_pages(run.rows if html else ())
    write_summaries(standing, html)
