"""From each form of the review page to the teacher's decisions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from grader.decisions import Decisions, Entry
from grader.errors import UsageError
from grader.findings import Message
from grader.intake.dates import parse_number
from grader.outline import CheckOutline
from grader.review.forms import GONE, Form, check_named, scale_of, student_named
from grader.review.misfits import attach_check, attach_student, confirm
from grader.review.owners import edit_owners
from grader.run.enrolment import with_personal
from grader.run.history import read_history, undone
from grader.run.standing import WHOLE_MARK, Standing, Student
from grader.run.teacher_edits import SWITCHES, edited_date, with_policy


def overrules(student: Student, check: CheckOutline | None) -> bool:
    """Whether points would replace a verdict, or the whole mark. The student is owed a reason."""
    return not check or not (check.kind == "manual" or student.is_left_to_teacher(check.key))


def _text(form: Form, name: str) -> str:
    return form[name].replace("\r\n", "\n").strip()


def _same_scale(form: Form, scale: float) -> float:
    """12 typed on a page that said "out of 20" is not 12 out of 100."""
    if "scale" in form and parse_number(form["scale"]) != scale:
        raise UsageError(Message.of("review.stale_page"))
    return scale


def _points(standing: Standing, form: Form, language: str) -> Decisions:
    student, key = student_named(standing, form["student"]), form["check"]
    check = None if key == WHOLE_MARK else check_named(standing.run.outline, key)
    most = _same_scale(form, scale_of(standing, student, key))
    points = parse_number(form["points"], high=most) if form["points"].strip() else None
    comment = _text(form, "comment")
    if points is not None and not comment and overrules(student, check):
        raise UsageError(Message.of("review.needs_reason"))
    # The digest is that of the work on the page, which a regrade may have replaced since.
    entry = Entry(points, comment, form.get("work", ""), None if points is None else most)
    kept = entry if points is not None or comment else None
    return _with_entry(standing.decisions, student, key, kept)


def _all_waiting(standing: Standing, form: Form, language: str) -> Decisions:
    """The same points for the copies of one page, except those that were marked meanwhile."""
    check, decisions = check_named(standing.run.outline, form["check"]), standing.decisions
    points = parse_number(form["points"], high=_same_scale(form, check.most_points))
    shown = dict(zip(form.getlist("student"), form.getlist("work"), strict=False))
    for student in standing.students:
        if student.row.id in shown and student.waits_on(check.key):
            own = student.personal.checks.get(check.key, Entry())
            entry = Entry(points, own.comment or _text(form, "comment"), shown[student.row.id])
            decisions = _with_entry(decisions, student, check.key, entry)
    return decisions


def _with_entry(decisions: Decisions, student: Student, key: str, entry: Entry | None) -> Decisions:
    if key == WHOLE_MARK:
        personal = replace(student.personal, mark=entry)
    else:
        checks = {k: e for k, e in (student.personal.checks | {key: entry}).items() if e}
        personal = replace(student.personal, checks=checks)
    return with_personal(decisions, student.row, personal)


def _student(standing: Standing, form: Form, language: str) -> Decisions:
    student = student_named(standing, form["student"])
    personal = student.personal
    if "comment" in form:
        comment = _text(form, "comment")
        work = form.get("work", "") if comment else ""
        personal = replace(personal, comment=comment, comment_work=work)
    if "deadline" in form:
        deadline = edited_date(form["deadline"], personal.deadline, language)
        personal = replace(personal, deadline=deadline)
    if "handed_in" in form:
        handed_in = edited_date(form["handed_in"], personal.handed_in, language, end=False)
        personal = replace(personal, handed_in=handed_in)
    if "file" in form:
        if form["file"] not in ("", *standing.folder.findings_of(student.row).sources):
            raise UsageError(GONE)
        personal = replace(personal, file=form["file"] or None)
    return with_personal(standing.decisions, student.row, personal)


def _group(standing: Standing, form: Form, language: str) -> Decisions:
    """The comment on a common mistake or, if a student is named, whether they get it."""
    if "student" in form:
        student, group = student_named(standing, form["student"]), form["group"]
        groups = [other for other in student.personal.left_out_of if other != group]
        if "receives" not in form:
            groups.append(group)
        personal = replace(student.personal, left_out_of=tuple(sorted(groups)))
        return with_personal(standing.decisions, student.row, personal)
    policy = standing.decisions.policy
    comments = policy.group_comments | {form["group"]: _text(form, "comment")}
    kept = {group: comment for group, comment in comments.items() if comment}
    return replace(standing.decisions, policy=replace(policy, group_comments=kept))


def _weight(standing: Standing, form: Form, language: str) -> Decisions:
    policy, check = standing.decisions.policy, check_named(standing.run.outline, form["check"])
    weights = {key: weight for key, weight in policy.weights.items() if key != check.key}
    # Even the exercise's own 0 is kept: typed, it stops the check from blocking others.
    if form["weight"].strip():
        weights[check.key] = parse_number(form["weight"])
    replaced = policy.weights_on | {check.key: check.points}
    return replace(standing.decisions, policy=replace(policy, weights=weights, weights_on=replaced))


def _policy(standing: Standing, form: Form, language: str) -> Decisions:
    boxes = {name: name in form for name in SWITCHES}
    return with_policy(standing.decisions, {**form.to_dict(), **boxes}, language)


def _undo(standing: Standing, form: Form, language: str) -> Decisions:
    number = form.get("step", -1, type=int)
    return undone(number, read_history(standing.folder), standing.decisions)


EDITS: dict[str, Callable[[Standing, Form, str], Decisions]] = {
    "points": _points,
    "waiting": _all_waiting,
    "student": _student,
    "owners": edit_owners,
    "group": _group,
    "weight": _weight,
    "policy": _policy,
    "confirm": confirm,
    "attach_check": attach_check,
    "attach_student": attach_student,
    "undo": _undo,
}
