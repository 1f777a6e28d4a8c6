"""Entries that no longer fit: how the teacher confirms, attaches or discards them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from grader.decisions import Decisions, Personal
from grader.errors import UsageError
from grader.findings import Message
from grader.review.forms import GONE, Form, check_named, student_named
from grader.run.enrolment import with_personal, with_students
from grader.run.standing import WHOLE_MARK, Standing, Student, misfit_weights, stray_names

Value = TypeVar("Value")


def unknown_checks(standing: Standing) -> dict[str, list[Student]]:
    """Keys of no check, with the students who have an entry there. A weight may be all there is."""
    known = {WHOLE_MARK, *(check.key for _, check in standing.run.outline.checks())}
    weighted = misfit_weights(standing.run, standing.decisions)
    found: defaultdict[str, list[Student]] = defaultdict(list, {key: [] for key in weighted})
    for student in standing.students:
        for key in student.misfits:
            found[key].append(student)
    return {key: students for key, students in found.items() if key not in known}


def confirm(standing: Standing, form: Form, language: str) -> Decisions:
    """All of a student's entries hold for the work that is now theirs."""
    student = student_named(standing, form["student"])
    if form["work"] != student.work:
        raise UsageError(GONE)
    own = student.personal
    confirmed = replace(
        own,
        checks={key: replace(entry, work=student.work) for key, entry in own.checks.items()},
        mark=own.mark and replace(own.mark, work=student.work),
        comment_work=student.work if own.comment else "",
    )
    return with_personal(standing.decisions, student.row, confirmed)


def attach_check(standing: Standing, form: Form, language: str) -> Decisions:
    """For the whole class. What would replace another entry stays where it is."""
    old, decisions = form["check"], standing.decisions
    if old not in unknown_checks(standing):
        raise UsageError(GONE)
    new = None if "discard" in form else check_named(standing.run.outline, _target(form)).key

    def moved(by_check: dict[str, Value]) -> dict[str, Value]:
        if old not in by_check or new in by_check:
            return by_check
        rest = {key: value for key, value in by_check.items() if key != old}
        return rest | {new: by_check[old]} if new else rest

    students = {k: replace(own, checks=moved(own.checks)) for k, own in decisions.students.items()}
    policy = decisions.policy
    policy = replace(policy, weights=moved(policy.weights), weights_on=moved(policy.weights_on))
    attached = with_students(replace(decisions, policy=policy), students)
    if attached == decisions:
        raise UsageError(Message.of("entries.taken"))
    return attached


def attach_student(standing: Standing, form: Form, language: str) -> Decisions:
    """What the student already has is not replaced: the rest stays under its old name."""
    name, decisions = form["name"], standing.decisions
    if name not in stray_names(standing.run, decisions):
        raise UsageError(GONE)
    stray, left = decisions.students[name], Personal()
    if "discard" not in form:
        student = student_named(standing, _target(form))
        both = student.personal.over(stray)
        decisions, left = with_personal(decisions, student.row, both), _not_in(both, stray)
        if left == stray:
            raise UsageError(Message.of("entries.taken"))
    return with_students(decisions, decisions.students | {name: left})


def _target(form: Form) -> str:
    if not form.get("to"):
        raise UsageError(Message.of("entries.choose"))
    return form["to"]


def _not_in(whole: Personal, part: Personal) -> Personal:
    fields = {name: value for name, value in vars(part).items() if value != vars(whole)[name]}
    fields["checks"] = {key: e for key, e in part.checks.items() if e != whole.checks[key]}
    fields["comment_work"] = part.comment_work if fields.get("comment") else ""
    return Personal(**fields)
