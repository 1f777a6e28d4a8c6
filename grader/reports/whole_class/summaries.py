"""Writes all that concerns the whole class."""

from __future__ import annotations

from grader.classroom.gradebook import Gradebook
from grader.files import write_atomically
from grader.reports.whole_class.pages import StudentPages, class_page
from grader.reports.whole_class.tables import write_tables


def write_summaries(gradebook: Gradebook, html: bool) -> None:
    if html:
        write_atomically(gradebook.folder.path / "index.html", class_page(gradebook))
    write_tables(gradebook)  # last, since Windows refuses a file that a spreadsheet has open


def republish(gradebook: Gradebook) -> None:
    """Bring every file up to date with the teacher's overrides."""
    run, html = gradebook.run, (gradebook.folder.path / "index.html").exists()
    pages = StudentPages(gradebook.folder, run.outline, gradebook.overrides.settings, run.language)
    if html:
        for student in gradebook.students:
            pages.write(student)
    gradebook.folder.drop_other_pages(run.students if html else ())
    write_summaries(gradebook, html)
