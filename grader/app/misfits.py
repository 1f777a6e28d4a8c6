"""Entries that no longer fit: how the teacher confirms, attaches or discards them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from grader.app.forms import GONE, Form, check_named, student_named
from grader.classroom.enrolment import with_student_overrides, with_students
from grader.classroom.gradebook import (
    WHOLE_MARK,
    Gradebook,
    MarkedStudent,
    misfit_weights,
    stray_names,
)
from grader.errors import UsageError
from grader.message import Message
from grader.model.overrides import Overrides, StudentOverrides

Value = TypeVar("Value")


def unknown_checks(gradebook: Gradebook) -> dict[str, list[MarkedStudent]]:
    """Keys of no check, with the students who have an entry there. A weight may be all there is."""
    known = {WHOLE_MARK, *(check.key for _, check in gradebook.run.outline.checks())}
    weighted = misfit_weights(gradebook.run, gradebook.overrides)
    found: defaultdict[str, list[MarkedStudent]] = defaultdict(list, {key: [] for key in weighted})
    for student in gradebook.students:
        for key in student.misfits:
            found[key].append(student)
    return {key: students for key, students in found.items() if key not in known}


def confirm(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    """All of a student's entries hold for the work that is now theirs."""
    student = student_named(gradebook, form["student"])
    if form["work"] != student.work:
        raise UsageError(GONE)
    own = student.overrides
    confirmed = replace(
        own,
        checks={key: replace(entry, work=student.work) for key, entry in own.checks.items()},
        mark=own.mark and replace(own.mark, work=student.work),
        comment_work=student.work if own.comment else "",
    )
    return with_student_overrides(gradebook.overrides, student.record, confirmed)


def attach_check(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    """For the whole class. What would replace another entry stays where it is."""
    old, overrides = form["check"], gradebook.overrides
    if old not in unknown_checks(gradebook):
        raise UsageError(GONE)
    new = None if "discard" in form else check_named(gradebook.run.outline, _target(form)).key

    def moved(by_check: dict[str, Value]) -> dict[str, Value]:
        if old not in by_check or new in by_check:
            return by_check
        rest = {key: value for key, value in by_check.items() if key != old}
        return rest | {new: by_check[old]} if new else rest

    students = {k: replace(own, checks=moved(own.checks)) for k, own in overrides.students.items()}
    settings = overrides.settings
    settings = replace(
        settings, weights=moved(settings.weights), weights_on=moved(settings.weights_on)
    )
    attached = with_students(replace(overrides, settings=settings), students)
    if attached == overrides:
        raise UsageError(Message.of("entries.taken"))
    return attached


def attach_student(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    """What the student already has is not replaced: the rest stays under its old name."""
    name, overrides = form["name"], gradebook.overrides
    if name not in stray_names(gradebook.run, overrides):
        raise UsageError(GONE)
    stray, left = overrides.students[name], StudentOverrides()
    if "discard" not in form:
        student = student_named(gradebook, _target(form))
        both = student.overrides.over(stray)
        overrides, left = (
            with_student_overrides(overrides, student.record, both),
            stray.without(both),
        )
        if left == stray:
            raise UsageError(Message.of("entries.taken"))
    return with_students(overrides, overrides.students | {name: left})


def _target(form: Form) -> str:
    if not form.get("to"):
        raise UsageError(Message.of("entries.choose"))
    return form["to"]
