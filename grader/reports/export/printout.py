"""One file to print, in which each student starts a new page."""

from __future__ import annotations

from grader.reports.export.order import Order
from grader.reports.student.markup import render
from grader.reports.whole_class.pages import sheet_of


def write_printout(order: Order) -> None:
    gradebook = order.gradebook
    outline, policy, folder = gradebook.run.outline, gradebook.overrides.policy, gradebook.folder
    sheets = (
        (student.row.id, *sheet_of(outline, policy, student, folder.findings_of(student.row)))
        for student in gradebook.students
        if student.row.copy or student.mark.final
    )
    page = render("printout.html", order.words.language, outline=outline, sheets=sheets)
    order.write("print.html", page)
