"""One file to print, in which each student starts a new page."""

from __future__ import annotations

from grader.export.order import Order
from grader.publish.pages import sheet_of
from grader.report.markup import render


def write_printout(order: Order) -> None:
    standing = order.standing
    outline, policy, folder = standing.run.outline, standing.decisions.policy, standing.folder
    sheets = (
        (student.row.id, *sheet_of(outline, policy, student, folder.findings_of(student.row)))
        for student in standing.students
        if student.row.copy or student.mark.final
    )
    page = render("printout.html", order.words.language, outline=outline, sheets=sheets)
    order.write("print.html", page)
