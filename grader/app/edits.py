"""From each form of the review page to the teacher's overrides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from grader.app.forms import GONE, Form, check_named, scale_of, student_named
from grader.app.misfits import attach_check, attach_student, confirm
from grader.app.owners import edit_owners
from grader.classroom.enrolment import with_student_overrides
from grader.classroom.entries.settings import SWITCHES, edited_date, with_settings
from grader.classroom.gradebook import WHOLE_MARK, Gradebook, MarkedStudent
from grader.classroom.intake.dates import parse_number
from grader.classroom.store.history import read_history, undone
from grader.errors import UsageError
from grader.message import Message
from grader.model.outline import CheckOutline
from grader.model.overrides import ManualPoints, Overrides


def overrules(student: MarkedStudent, check: CheckOutline | None) -> bool:
    """Whether points would replace a verdict, or the whole mark. The student is owed a reason."""
    return not check or not (check.by_teacher or student.is_left_to_teacher(check.key))


def _text(form: Form, name: str) -> str:
    return form[name].replace("\r\n", "\n").strip()


def _same_scale(form: Form, scale: float) -> float:
    """12 typed on a page that said "out of 20" is not 12 out of 100."""
    if "scale" in form and parse_number(form["scale"]) != scale:
        raise UsageError(Message.of("review.stale_page"))
    return scale


def _points(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    student, key = student_named(gradebook, form["student"]), form["check"]
    check = None if key == WHOLE_MARK else check_named(gradebook.run.outline, key)
    most = _same_scale(form, scale_of(gradebook, student, key))
    points = parse_number(form["points"], high=most) if form["points"].strip() else None
    comment = _text(form, "comment")
    if points is not None and not comment and overrules(student, check):
        raise UsageError(Message.of("review.needs_reason"))
    # The hash is that of the work on the page, which a regrade may have replaced since.
    entry = ManualPoints(points, comment, form.get("work", ""), None if points is None else most)
    kept = entry if points is not None or comment else None
    return _with_entry(gradebook.overrides, student, key, kept)


def _all_waiting(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    """The same points for the submissions of one page, but not those marked meanwhile."""
    check, overrides = check_named(gradebook.run.outline, form["check"]), gradebook.overrides
    points = parse_number(form["points"], high=_same_scale(form, check.most_points))
    shown = dict(zip(form.getlist("student"), form.getlist("work"), strict=False))
    for student in gradebook.students:
        if student.id in shown and student.waits_on(check.key):
            own = student.overrides.checks.get(check.key, ManualPoints())
            entry = ManualPoints(points, own.comment or _text(form, "comment"), shown[student.id])
            overrides = _with_entry(overrides, student, check.key, entry)
    return overrides


def _with_entry(
    overrides: Overrides, student: MarkedStudent, key: str, entry: ManualPoints | None
) -> Overrides:
    if key == WHOLE_MARK:
        entered = replace(student.overrides, mark=entry)
    else:
        checks = {k: e for k, e in (student.overrides.checks | {key: entry}).items() if e}
        entered = replace(student.overrides, checks=checks)
    return with_student_overrides(overrides, student.record, entered)


def _student(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    student = student_named(gradebook, form["student"])
    entered = student.overrides
    if "comment" in form:
        comment = _text(form, "comment")
        work = form.get("work", "") if comment else ""
        entered = replace(entered, comment=comment, comment_work=work)
    if "deadline" in form:
        deadline = edited_date(form["deadline"], entered.deadline, language)
        entered = replace(entered, deadline=deadline)
    if "handed_in" in form:
        handed_in = edited_date(form["handed_in"], entered.handed_in, language, end=False)
        entered = replace(entered, handed_in=handed_in)
    if "file" in form:
        if form["file"] not in ("", *gradebook.folder.findings_of(student.record).sources):
            raise UsageError(GONE)
        entered = replace(entered, file=form["file"] or None)
    return with_student_overrides(gradebook.overrides, student.record, entered)


def _group(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    """The comment on a common mistake or, if a student is named, whether they get it."""
    if "student" in form:
        student, group = student_named(gradebook, form["student"]), form["group"]
        groups = [other for other in student.overrides.left_out_of if other != group]
        if "receives" not in form:
            groups.append(group)
        entered = replace(student.overrides, left_out_of=tuple(sorted(groups)))
        return with_student_overrides(gradebook.overrides, student.record, entered)
    settings = gradebook.overrides.settings
    comments = settings.group_comments | {form["group"]: _text(form, "comment")}
    kept = {group: comment for group, comment in comments.items() if comment}
    return replace(gradebook.overrides, settings=replace(settings, group_comments=kept))


def _weight(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    settings, check = (
        gradebook.overrides.settings,
        check_named(gradebook.run.outline, form["check"]),
    )
    weights = {key: weight for key, weight in settings.weights.items() if key != check.key}
    # Even the exercise's own 0 is kept: typed, it stops the check from blocking others.
    if form["weight"].strip():
        weights[check.key] = parse_number(form["weight"])
    replaced = settings.weights_on | {check.key: check.points}
    return replace(
        gradebook.overrides, settings=replace(settings, weights=weights, weights_on=replaced)
    )


def _settings(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    boxes = {name: name in form for name in SWITCHES}
    return with_settings(gradebook.overrides, {**form.to_dict(), **boxes}, language)


def _undo(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    number = form.get("step", -1, type=int)
    return undone(number, read_history(gradebook.folder), gradebook.overrides)


EDITS: dict[str, Callable[[Gradebook, Form, str], Overrides]] = {
    "points": _points,
    "waiting": _all_waiting,
    "student": _student,
    "owners": edit_owners,
    "group": _group,
    "weight": _weight,
    "policy": _settings,
    "confirm": confirm,
    "attach_check": attach_check,
    "attach_student": attach_student,
    "undo": _undo,
}
