"""`results.json` and `grades.csv`."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.files import write_atomically
from grader.locale import Wording
from grader.model.marks import CheckMark

RESULTS_FORMAT = 1

Cell = str | float | None


def _plain(number: float | None) -> float | None:
    return None if number is None else int(number) if number == int(number) else round(number, 6)


def write_tables(gradebook: Gradebook) -> None:
    """Under the folder's lock. One that is up to date is left alone: it may be open elsewhere."""
    words = Wording(gradebook.run.language)
    grades = spreadsheet_csv(grade_rows(gradebook, words), words)
    for name, content in (("results.json", results_json(gradebook)), ("grades.csv", grades)):
        path = gradebook.folder.path / name
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content)
    gradebook.folder.set_aside_old_exports()


def results_json(gradebook: Gradebook) -> bytes:
    """One student a line. Built from repeated pieces, since a cohort has a million checks."""

    @cache
    def check_json(name: str, mark: CheckMark, growth: str | None) -> str:
        fields = {"id": name, "status": mark.status}
        numbers = {"points": _plain(mark.points), "max_points": _plain(mark.max_points)}
        extra = {"growth": growth, "by_teacher": bool(mark.entry and mark.entry.points is not None)}
        return json.dumps(fields | numbers | {key: value for key, value in extra.items() if value})

    def student_json(student: MarkedStudent) -> str:
        mark, growth, tasks = student.mark, student.summary.growth, []
        for task in outline.tasks:
            points, most = map(_plain, mark.of_task(task))
            checks = (check_json(c.id, mark.checks[c.key], growth.get(c.key)) for c in task.checks)
            tasks.append(
                _with_list({"id": task.id, "points": points, "max_points": most}, "checks", checks)
            )
        head = {"id": student.id, "score": _plain(mark.score), "out_of": _plain(mark.out_of)}
        extra = {
            "missing": student.summary.missing and not mark.owner_in_doubt,
            "days_late": mark.days_late,
            "penalty": mark.penalty,
            "commit": student.record.commit,
            "partners": student.record.partners,
            "unsettled": mark.owner_in_doubt,
            "to_confirm": mark.to_confirm,
        }
        return "\n" + _with_list(
            head | {"final": mark.final} | {k: v for k, v in extra.items() if v}, "tasks", tasks
        )

    outline = gradebook.run.outline
    head = {"format": RESULTS_FORMAT, "exercise": outline.id, "isolation": gradebook.run.isolation}
    return (_with_list(head, "students", map(student_json, gradebook.students)) + "\n").encode()


def _with_list(fields: dict[str, Any], key: str, items: Iterable[str]) -> str:
    return f'{json.dumps(fields)[:-1]}, "{key}": [{", ".join(items)}]}}'


def grade_rows(gradebook: Gradebook, words: Wording) -> list[list[Cell]]:
    """A mark that still waits for the teacher leaves its cell empty: it must not pass for final."""
    tasks = gradebook.run.outline.tasks
    labels = ("page.student", "page.mark", "page.out_of", "page.state", "page.so_far")
    rows: list[list[Cell]] = [[*map(words, labels), *(task.id for task in tasks)]]
    for student in gradebook.students:
        mark, state = student.mark, words(f"page.{student.state}")
        final, so_far = (mark.score, None) if mark.final else (None, mark.score)
        points = [
            None if mark.is_open(t) or student.summary.missing else mark.of_task(t)[0]
            for t in tasks
        ]
        rows.append([student.id, final, mark.out_of, state, so_far, *points])
    return rows


def as_text(cell: str) -> str:
    """A spreadsheet would take these first characters for the start of a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def spreadsheet_csv(rows: list[list[Cell]], words: Wording) -> bytes:
    """With the separator and decimal mark that a spreadsheet in that language expects."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if words.decimal_mark == "," else ",")
    for row in rows:
        writer.writerow(
            as_text(c) if isinstance(c, str) else c if c is None else words.number(c) for c in row
        )
    return text.getvalue().encode("utf-8-sig", "replace")
