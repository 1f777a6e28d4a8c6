"""The page of each student, and the class page."""

from __future__ import annotations

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.classroom.intake.dates import shown_date
from grader.classroom.store.folder import RunFolder, slug
from grader.files import write_atomically
from grader.message import Message
from grader.model.marks import deadline_of
from grader.model.outline import Outline
from grader.model.overrides import ClassSettings
from grader.model.results import Findings
from grader.reports.student.feedback import About, Feedback, feedback_of
from grader.reports.student.withheld import without_files


def about(student: MarkedStudent) -> About:
    record, whole = student.record, student.overrides.mark
    messages = []
    if record.commit:
        date = shown_date(record.handed_in)
        messages.append(Message.of("page.commit", commit=record.commit[:12], date=date))
    if record.partners:
        messages.append(Message.of("page.shared"))
    if student.is_marked_by_hand:
        messages.append(Message.of("page.mark_by_hand"))
    comments = (whole.comment if whole else "", student.overrides.comment)
    return About(tuple(messages), "\n".join(filter(None, comments)), student.is_marked_by_hand)


def sheet_of(
    outline: Outline, settings: ClassSettings, student: MarkedStudent, found: Findings
) -> tuple[Feedback, About]:
    """All that one student is given, on a screen or on paper."""
    if student.classmates_files:
        found = without_files(found, outline, student.classmates_files)
    said, extension = about(student), student.overrides.deadline
    # One that ends before the class's deadline changes nothing.
    if extension and deadline_of(settings, student.overrides) in (extension, None):
        granted = Message.of("page.extension", date=shown_date(extension))
        said = replace(said, messages=(granted, *said.messages))
    return feedback_of(outline, found, student.mark, settings.for_student(student.overrides)), said


def student_page(
    outline: Outline,
    settings: ClassSettings,
    language: str,
    student: MarkedStudent,
    found: Findings,
    stamp: str = "",
) -> bytes:
    from grader.reports.student.markup import render  # a run without pages never pays for Jinja2

    feedback, said = sheet_of(outline, settings, student, found)
    values = {"name": student.id, "feedback": feedback, "about": said}
    return render("student.html", language, stamp=stamp, **values)


class StudentPages:
    """Writes a page only if something that it shows has changed."""

    def __init__(
        self, folder: RunFolder, outline: Outline, settings: ClassSettings, language: str
    ) -> None:
        self._folder, self._setting = folder, (outline, settings, language)
        self._basis = ascii((settings, language))

    def write(self, student: MarkedStudent, found: Findings | None = None) -> None:
        record, path = student.record, self._folder.page(student.id)
        marked = (
            student.overrides,
            student.classmates_files,
            student.state,
            student.mark.days_late,
            student.mark.score,
        )
        shown = ascii((record.id, record.key, about(student), marked))
        stamp = hashlib.sha256((self._basis + shown).encode()).hexdigest()[:20]
        if found is None and _is_current(path, stamp):
            return
        found = found or self._folder.findings_of(record)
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
