"""The page of each student, and the class page."""

from __future__ import annotations

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from grader.classroom.folder import RunFolder, slug
from grader.classroom.gradebook import Gradebook, Student
from grader.classroom.intake.dates import shown_date
from grader.files import write_atomically
from grader.model.marks import deadline_of
from grader.model.outline import Outline
from grader.model.overrides import Policy
from grader.model.results import Findings, Message
from grader.reports.student.feedback import About, Feedback, feedback_of


def about(student: Student) -> About:
    row, whole = student.row, student.student_overrides.mark
    messages = []
    if row.commit:
        date = shown_date(row.handed_in)
        messages.append(Message.of("page.commit", commit=row.commit[:12], date=date))
    if row.partners:
        messages.append(Message.of("page.shared"))
    is_by_hand = bool(whole and whole.points is not None)
    if is_by_hand:
        messages.append(Message.of("page.mark_by_hand"))
    comments = (whole.comment if whole else "", student.student_overrides.comment)
    return About(tuple(messages), "\n".join(filter(None, comments)), is_by_hand)


def sheet_of(
    outline: Outline, policy: Policy, student: Student, found: Findings
) -> tuple[Feedback, About]:
    """All that one student is given, on a screen or on paper."""
    said, extension = about(student), student.student_overrides.deadline
    # One that ends before the class's deadline changes nothing.
    if extension and deadline_of(policy, student.student_overrides) in (extension, None):
        granted = Message.of("page.extension", date=shown_date(extension))
        said = replace(said, messages=(granted, *said.messages))
    return feedback_of(
        outline, found, student.mark, policy.for_student(student.student_overrides)
    ), said


def student_page(
    outline: Outline,
    policy: Policy,
    language: str,
    student: Student,
    found: Findings,
    stamp: str = "",
) -> bytes:
    from grader.reports.student.markup import render  # a run without pages never pays for Jinja2

    feedback, said = sheet_of(outline, policy, student, found)
    values = {"name": student.row.id, "feedback": feedback, "about": said}
    return render("student.html", language, stamp=stamp, **values)


class StudentPages:
    """Writes a page only if something that it shows has changed."""

    def __init__(self, folder: RunFolder, outline: Outline, policy: Policy, language: str) -> None:
        self._folder, self._setting = folder, (outline, policy, language)
        self._basis = ascii((policy, language))

    def write(self, student: Student, found: Findings | None = None) -> None:
        row, path = student.row, self._folder.page(student.row.id)
        marked = (
            student.student_overrides,
            student.state,
            student.mark.days_late,
            student.mark.score,
        )
        shown = ascii((row.id, row.key, about(student), marked))
        stamp = hashlib.sha256((self._basis + shown).encode()).hexdigest()[:20]
        if found is None and _is_current(path, stamp):
            return
        found = found or self._folder.findings_of(row)
        write_atomically(path, student_page(*self._setting, student, found, stamp))


def _is_current(path: Path, stamp: str) -> bool:
    """A page that was cut short still begins with its stamp."""
    try:
        with path.open("rb") as page:
            start = page.read(64)
            page.seek(-16, os.SEEK_END)
            return stamp.encode() in start and b"</html>" in page.read()
    except OSError:
        return False


def class_page(gradebook: Gradebook) -> bytes:
    from grader.reports.student.markup import render
    from grader.reports.whole_class.overview import Overview
    from grader.reports.whole_class.similarity import similar_pairs

    return render(
        "class.html",
        gradebook.run.language,
        view=Overview(gradebook),
        similar=similar_pairs(gradebook),
        href=lambda student: f"students/{slug(student)}.html",
    )
