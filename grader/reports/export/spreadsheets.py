"""CSV, xlsx, and a column to paste."""

from __future__ import annotations

import io

from grader.errors import UsageError
from grader.message import Message
from grader.reports.export.request import ExportRequest
from grader.reports.whole_class.tables import Cell, as_text, grade_rows, spreadsheet_csv


def _table(request: ExportRequest) -> list[list[Cell]]:
    rows = grade_rows(request.gradebook, request.words)
    for row, student in zip(rows[1:], request.gradebook.students, strict=True):
        row[1] = request.mark_of(student)
    return rows


def write_csv(request: ExportRequest) -> None:
    request.write("grades.csv", spreadsheet_csv(_table(request), request.words))


def write_xlsx(request: ExportRequest) -> None:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    content, rows = io.BytesIO(), _table(request)
    as_typed = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(content, as_typed) as book:
        sheet, bold = book.add_worksheet(request.words("class.marks")), book.add_format({"bold": 1})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(down, across, cell, None if down else bold)
                elif cell is not None:
                    sheet.write_number(down, across, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    request.write("grades.xlsx", content.getvalue())


def write_pronote(request: ExportRequest) -> None:
    """A line for every student of the list: one less would shift all the marks below it."""
    roster = request.gradebook.run.class_list.roster
    if not roster:
        raise UsageError(Message.of("export.needs_list"))
    students = {student.id: student for student in request.gradebook.students}
    marks = [_french(request.mark_of(students.pop(listed.id))) for listed in roster]
    named = [f"{as_text(listed.id)}\t{mark}" for listed, mark in zip(roster, marks, strict=True)]
    for name, lines in (("pronote.txt", marks), ("pronote-names.txt", named)):
        # Without accents there is no need for a byte-order mark, which could get pasted too.
        text = "".join(f"{line}\r\n" for line in lines)
        request.write(name, text.encode("ascii" if text.isascii() else "utf-8-sig", "replace"))
    request.warn("export.unplaced", list(students))


def _french(mark: str | float | None) -> str:
    return (mark or "") if mark is None or isinstance(mark, str) else f"{mark:g}".replace(".", ",")
