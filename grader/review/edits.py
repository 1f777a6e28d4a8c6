"""From each form of the review page to the teacher's decisions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from grader.decisions import Decisions, Entry
from grader.errors import UsageError
from grader.findings import Message
from grader.intake.dates import parse_number
from grader.intake.sheets import tidy
from grader.outline import CheckOutline, Outline
from grader.run.enrolment import row_named, with_personal
from grader.run.standing import WHOLE_MARK, Standing, Student
from grader.run.teacher_edits import SWITCHES, edited_date, with_policy

Form = MultiDict[str, str]

_GONE = Message.of("review.gone")


def student_named(standing: Standing, name: str) -> Student:
    found = next((student for student in standing.students if student.row.id == name), None)
    if found is None:
        raise UsageError(_GONE)
    return found


def check_named(outline: Outline, key: str) -> CheckOutline:
    found = next((check for _, check in outline.checks() if check.key == key), None)
    if found is None:
        raise UsageError(_GONE)
    return found


def most_points(check: CheckOutline) -> float:
    """A check without points can still be ruled passed, which frees those that need it."""
    return check.points or 1


def overrules(student: Student, check: CheckOutline | None) -> bool:
    """Whether points would replace a verdict, or the whole mark. The student is owed a reason."""
    return not check or not (check.kind == "manual" or student.is_left_to_teacher(check.key))


def _text(form: Form, name: str) -> str:
    return form[name].replace("\r\n", "\n").strip()


def _points(standing: Standing, form: Form, language: str) -> Decisions:
    student, key = student_named(standing, form["student"]), form["check"]
    check = None if key == WHOLE_MARK else check_named(standing.run.outline, key)
    most = most_points(check) if check else student.mark.out_of
    points = parse_number(form["points"], high=most) if form["points"].strip() else None
    comment = _text(form, "comment")
    if points is not None and not comment and overrules(student, check):
        raise UsageError(Message.of("review.needs_reason"))
    # The digest is that of the work on the page, which a regrade may have replaced since.
    entry = Entry(points, comment, form["work"], None if check else most)
    kept = entry if points is not None or comment else None
    return _with_entry(standing.decisions, student, key, kept)


def _all_waiting(standing: Standing, form: Form, language: str) -> Decisions:
    """The same points for the copies of one page, except those that were marked meanwhile."""
    check, decisions = check_named(standing.run.outline, form["check"]), standing.decisions
    points = parse_number(form["points"], high=most_points(check))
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
        personal = replace(personal, comment=_text(form, "comment"))
    if "deadline" in form:
        personal = replace(
            personal,
            deadline=edited_date(form["deadline"], personal.deadline, language),
            handed_in=edited_date(form["handed_in"], personal.handed_in, language, end=False),
        )
    if "file" in form:
        if form["file"] not in ("", *standing.folder.findings_of(student.row).sources):
            raise UsageError(_GONE)
        personal = replace(personal, file=form["file"] or None)
    return with_personal(standing.decisions, student.row, personal)


def _owners(standing: Standing, form: Form, language: str) -> Decisions:
    copy, owners = form["copy"], dict(standing.decisions.owners)
    if not any(row.id == copy for row in standing.run.copies):
        raise UsageError(_GONE)
    typed = form.getlist("suggested") or form.getlist("owner")
    # Taken to the letter, `leo roy` would be a new student, and `ROY Léo` stay without a copy.
    known = [row for row in standing.run.rows if not (row.unsettled and row.copy)]
    rows = {name: row_named(name, known) for name in map(tidy, typed) if name}
    names = tuple(dict.fromkeys(row.id if row else name for name, row in rows.items()))
    if "reset" in form:
        owners.pop(copy, None)
    elif "nobody" in form:
        owners[copy] = ()
    elif not names:
        raise UsageError(Message.of("review.needs_owner"))
    else:
        for row in rows.values():
            if row and row.copy not in (None, copy):
                raise UsageError(Message.of("review.has_copy", name=row.id, copy=row.copy))
        owners[copy] = names
    return replace(standing.decisions, owners=owners)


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
    return replace(standing.decisions, policy=replace(policy, weights=weights))


def _policy(standing: Standing, form: Form, language: str) -> Decisions:
    boxes = {name: name in form for name in SWITCHES}
    return with_policy(standing.decisions, {**form.to_dict(), **boxes}, language)


EDITS: dict[str, Callable[[Standing, Form, str], Decisions]] = {
    "points": _points,
    "waiting": _all_waiting,
    "student": _student,
    "owners": _owners,
    "group": _group,
    "weight": _weight,
    "policy": _policy,
}
