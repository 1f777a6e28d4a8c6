"""Writes all that concerns the whole class."""

from __future__ import annotations

from grader.files import write_atomically
from grader.publish.pages import StudentPages, class_page
from grader.publish.tables import write_tables
from grader.run.standing import Standing


def write_summaries(standing: Standing, html: bool) -> None:
    if html:
        write_atomically(standing.folder.path / "index.html", class_page(standing))
    write_tables(standing)  # last, since Windows refuses a file that a spreadsheet has open


def republish(standing: Standing) -> None:
    """Bring every file up to date with the teacher's decisions."""
    run, html = standing.run, (standing.folder.path / "index.html").exists()
    pages = StudentPages(standing.folder, run.outline, standing.decisions.policy, run.language)
    for student in standing.students if html else ():
        pages.write(student)
    standing.folder.drop_other_pages(run.rows if html else ())
    write_summaries(standing, html)
