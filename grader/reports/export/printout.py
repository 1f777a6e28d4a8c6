"""One file to print, in which each student starts a new page."""

from __future__ import annotations

from grader.reports.export.request import ExportRequest
from grader.reports.student.markup import render
from grader.reports.whole_class.pages import sheet_of


def write_printout(request: ExportRequest) -> None:
    gradebook, folder = request.gradebook, request.gradebook.folder
    outline, settings = gradebook.run.outline, gradebook.overrides.settings
    sheets = (
        (student.id, *sheet_of(outline, settings, student, folder.findings_of(student.record)))
        for student in gradebook.students
        if student.record.submission or student.mark.final
    )
    page = render("printout.html", request.words.language, outline=outline, sheets=sheets)
    request.write("print.html", page)
