"""Moodle's grading worksheet and feedback files, and Canvas's gradebook."""

from __future__ import annotations

import csv
import html
import io
import re
import zipfile
from collections.abc import Iterator

from grader.classroom.gradebook import MarkedStudent
from grader.classroom.intake.class_list import ClassList, Table, class_list_of, read_table
from grader.classroom.intake.dates import parse_number
from grader.classroom.intake.names import words_of
from grader.classroom.intake.sheets import tidy
from grader.errors import UsageError
from grader.message import Message
from grader.reports.export.request import ExportRequest
from grader.reports.whole_class.pages import about, student_page
from grader.reports.whole_class.tables import as_text


def _platform_table(request: ExportRequest, platform: str) -> tuple[Table, ClassList] | None:
    """The file that was given; or else the class list, if it came from that platform."""
    gradebook, path = request.gradebook, request.worksheet
    listed_at = gradebook.overrides.class_list
    if not path and listed_at and gradebook.run.class_list.platform == platform:
        path = gradebook.folder.path / listed_at
    if not path:
        if gradebook.run.platform != platform:
            raise UsageError(Message.of(f"export.needs_{platform}"))
        return None
    table = read_table(path)
    if table.platform != platform:
        raise UsageError(Message.of(f"export.not_{platform}", path=path))
    return table, class_list_of(table, None)


def _numbered(request: ExportRequest) -> list[tuple[str, MarkedStudent]]:
    """Without the platform's table, only the numbers in the download say who is who."""
    students = request.gradebook.students
    alone = {s.id: s for s in students if s.record.number and not s.record.partners}
    unnumbered = [s.id for s in students if s.record.submission and s.id not in alone]
    request.warn("export.no_number", unnumbered)
    return [(s.record.number, s) for s in alone.values() if not s.record.owner_in_doubt]


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def write_moodle(request: ExportRequest) -> None:
    if given := _platform_table(request, "moodle"):
        table, class_list = given
        placed = request.placed(class_list)
        by_row = {listed.row: student for listed, student in placed.items()}
        rows = [_filled(request, table, row, by_row.get(at)) for at, row in enumerate(table.rows)]
        request.write("moodle-worksheet.csv", _csv([table.header, *rows]))
        numbered = [(listed.number, student) for listed, student in placed.items()]
    else:
        numbered = _numbered(request)
    request.write("moodle-feedback.zip", _feedback_zip(request, numbered))
    request.said.append(Message.of("export.moodle_next" if given else "export.moodle_no_sheet"))


def _filled(
    request: ExportRequest, table: Table, row: list[str], student: MarkedStudent | None
) -> list[str]:
    """Other cells stay as they are: an emptied comment would erase the one in Moodle."""
    if "scale" in table.columns:
        raise UsageError(Message.of("export.scale"))
    row = (row + [""] * len(table.header))[: len(table.header)]
    if "full" in table.columns:  # Moodle does not read it back, but a spreadsheet would
        row[table.columns["full"]] = as_text(row[table.columns["full"]])
    if student is None:
        return row
    maximum = table.cell(row, "maximum")
    mark = request.mark_of(student, parse_number(maximum) if maximum else None)
    if isinstance(mark, int | float):  # Moodle reads any word as 0
        row[table.columns["grade"]] = f"{mark:g}"
    if student.mark.final and "feedback" in table.columns:
        lines = html.escape("\n".join(_comment(request, student))).replace("\\", "&#92;")
        row[table.columns["feedback"]] = "<p>" + lines.replace("\n", "<br>") + "</p>"
    return row


def _comment(request: ExportRequest, student: MarkedStudent) -> Iterator[str]:
    words, mark = request.words, student.mark
    if comment := about(student).comment:
        yield comment
    if not student.summary.missing:
        for task in request.gradebook.run.outline.tasks:
            points, most = map(words.number, mark.of_task(task))
            yield f"{words.plain(task.title) if task.title else task.id} · {points} / {most}"
    if mark.days_late:
        yield words("page.late", days=mark.days_late, penalty=words.number(mark.penalty))


def _feedback_zip(request: ExportRequest, numbered: list[tuple[str, MarkedStudent]]) -> bytes:
    gradebook, content = request.gradebook, io.BytesIO()
    setting = gradebook.run.outline, gradebook.overrides.settings, request.words.language
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, student in numbered:
            if student.record.submission:
                name = re.sub(r"[^a-z0-9 ]", "", " ".join(words_of(student.id)))[:40].strip()
                page = student_page(*setting, student, gradebook.folder.findings_of(student.record))
                file = f"{name or 'x'}_{number}_assignsubmission_file_feedback.html"
                archive.writestr(file, page)
    return content.getvalue()


def write_canvas(request: ExportRequest) -> None:
    """Only rows with a mark: Canvas takes an empty cell for the removal of one."""
    title = request.column or request.words.plain(request.gradebook.run.outline.title)
    out_of: float | None = request.gradebook.students[0].mark.out_of
    if given := _platform_table(request, "canvas"):
        table, class_list = given
        width = 1 + [tidy(heading).lower() for heading in table.header].index("section")
        header = table.header[:width]
        title, possible = _assignment(table, width, title, must_exist=bool(request.column))
        out_of = possible or out_of
        named = [(table.rows[p.row][:width], s) for p, s in request.placed(class_list).items()]
    else:
        header = ["Student", "ID", "Section"]
        named = [([s.id, number, ""], s) for number, s in _numbered(request) if number.isdigit()]
    rows = [[*header, title], ["Points Possible", *[""] * (len(header) - 1), f"{out_of:g}"]]
    for identity, student in named:
        mark = request.mark_of(student, out_of)
        if isinstance(mark, int | float) or (mark or "").upper() == "EX":
            cells = [*map(as_text, identity), *[""] * (len(header) - len(identity))]
            rows.append([*cells, mark if isinstance(mark, str) else f"{mark:g}"])
    request.write("canvas-gradebook.csv", _csv(rows))
    request.said.append(Message.of("export.canvas_next", column=title))


def _assignment(table: Table, first: int, title: str, must_exist: bool) -> tuple[str, float | None]:
    """The heading of the gradebook's column, with its id, and its points."""
    found = [
        index
        for index, heading in enumerate(table.header[first:], first)
        if words_of(title) in (words_of(heading), words_of(re.sub(r"\(\d+\)\s*$", "", heading)))
    ]
    if len(found) != 1:
        if must_exist or found:
            columns = ", ".join(h for h in table.header[first:] if re.search(r"\(\d+\)\s*$", h))
            raise UsageError(Message.of("export.no_column", name=title, columns=columns or "-"))
        return title, None
    found_rows = (row for row in table.rows if words_of(row[0]) == ["points", "possible"])
    row: list[str] = next(found_rows, [])
    possible = "".join(row[found[0] : found[0] + 1]).strip()
    return table.header[found[0]], parse_number(possible) if possible else None
