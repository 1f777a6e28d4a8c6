"""CSV, xlsx, and a column to paste."""

from __future__ import annotations

import io

from grader.errors import UsageError
from grader.model.results import Message
from grader.reports.export.order import Order
from grader.reports.whole_class.tables import Cell, as_text, grade_rows, spreadsheet_csv


def _table(order: Order) -> list[list[Cell]]:
    rows = grade_rows(order.gradebook, order.words)
    for row, student in zip(rows[1:], order.gradebook.students, strict=True):
        row[1] = order.mark_of(student)
    return rows


def write_csv(order: Order) -> None:
    order.write("grades.csv", spreadsheet_csv(_table(order), order.words))


def write_xlsx(order: Order) -> None:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    content, rows = io.BytesIO(), _table(order)
    as_typed = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(content, as_typed) as book:
        sheet, bold = book.add_worksheet(order.words("class.marks")), book.add_format({"bold": 1})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(down, across, cell, None if down else bold)
                elif cell is not None:
                    sheet.write_number(down, across, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    order.write("grades.xlsx", content.getvalue())


def write_pronote(order: Order) -> None:
    """A line for every pupil of the list: one less would shift all the marks below it."""
    pupils = order.gradebook.run.class_list.pupils
    if not pupils:
        raise UsageError(Message.of("export.needs_list"))
    students = {student.row.id: student for student in order.gradebook.students}
    marks = [_french(order.mark_of(students.pop(pupil.id))) for pupil in pupils]
    named = [f"{as_text(pupil.id)}\t{mark}" for pupil, mark in zip(pupils, marks, strict=True)]
    for name, lines in (("pronote.txt", marks), ("pronote-names.txt", named)):
        # Without accents there is no need for a byte-order mark, which could get pasted too.
        text = "".join(f"{line}\r\n" for line in lines)
        order.write(name, text.encode("ascii" if text.isascii() else "utf-8-sig", "replace"))
    order.warn("export.unplaced", list(students))


def _french(mark: str | float | None) -> str:
    return (mark or "") if mark is None or isinstance(mark, str) else f"{mark:g}".replace(".", ",")
