"""One file to print, in which each student starts a new page."""

from __future__ import annotations

from grader.export.order import Order
from grader.publish.pages import about
from grader.report.feedback import feedback_of
from grader.report.markup import render


def write_printout(order: Order) -> None:
    standing = order.standing
    outline, policy, folder = standing.run.outline, standing.decisions.policy, standing.folder
    sheets = (
        (s.row.id, feedback_of(outline, folder.findings_of(s.row), s.mark, policy), about(s))
        for s in standing.students
        if s.row.copy or s.mark.final
    )
    page = render("printout.html", order.words.language, outline=outline, sheets=sheets)
    order.write("print.html", page)
