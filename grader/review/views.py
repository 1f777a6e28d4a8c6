"""What each page of the review shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from grader.intake.names import lookalikes
from grader.publish.overview import alerts, class_alerts, mistake_groups, summary
from grader.report.feedback import CheckView, Feedback, feedback_of
from grader.review.edits import check_named, student_named
from grader.run.standing import Standing, Student

Query = Mapping[str, str]
Values = dict[str, Any]

COPIES_A_PAGE = 50
_REUSED_COMMENTS = 9  # one for each digit key


def _one_per_copy(standing: Standing) -> list[Student]:
    return [s for s in standing.students if not s.digest.missing and _speaks_for_copy(s)]


def _speaks_for_copy(student: Student) -> bool:
    return all(student.row.id < partner for partner in student.row.partners)


def _feedback(standing: Standing, student: Student) -> Feedback:
    """The teacher sees what is withheld from the student."""
    policy = replace(standing.decisions.policy, withhold=False)
    found = standing.folder.findings_of(student.row)
    return feedback_of(standing.run.outline, found, student.mark, policy)


def _waits_on(student: Student, key: str) -> bool:
    return student.mark.checks[key].is_open and not student.mark.final


def _home(standing: Standing, query: Query) -> Values:
    copies, questions = _one_per_copy(standing), []
    for task, check in standing.run.outline.checks():
        left = sum(_waits_on(student, check.key) for student in copies)
        if left or check.kind == "manual":
            questions.append((task, check, left))
    return {
        "summary": summary(standing),
        "alerts": class_alerts(standing),
        "questions": questions,
        "students": [(student, alerts(student)) for student in standing.students],
    }


def _question(standing: Standing, query: Query) -> Values:
    check, copies = check_named(standing.run.outline, query["check"]), _one_per_copy(standing)
    entries = (student.personal.checks.get(check.key) for student in copies)
    used = Counter((entry.comment, entry.points) for entry in entries if entry and entry.comment)
    if check.kind != "manual":  # those who passed need no second look
        copies = [
            student
            for student in copies
            if student.digest.statuses[check.key] != "passed"
            or check.key in student.personal.checks
        ]
    pages = max(1, -(-len(copies) // COPIES_A_PAGE))
    asked = query.get("page", "")
    page = min(pages, max(1, int(asked) if asked.isdecimal() and len(asked) < 9 else 1))

    def shown(student: Student) -> tuple[Student, CheckView, dict[str, str]]:
        feedback = _feedback(standing, student)
        views = (view for task in feedback.tasks for view in task.checks)
        view = next(view for view in views if view.outline.key == check.key)
        return student, view, feedback.findings.sources

    return {
        "check": check,
        "copies": list(map(shown, copies[(page - 1) * COPIES_A_PAGE : page * COPIES_A_PAGE])),
        "page": page,
        "pages": pages,
        "reusable": [pair for pair, _ in used.most_common(_REUSED_COMMENTS)],
    }


def _student(standing: Standing, query: Query) -> Values:
    student = student_named(standing, query["id"])
    return {"student": student, "feedback": _feedback(standing, student), "alerts": alerts(student)}


def _owners(standing: Standing, query: Query) -> Values:
    rows = standing.run.rows
    free = [row.id for row in rows if row.copy is None]
    by_copy: dict[str | None, list[Any]] = {}
    for row in rows:
        by_copy.setdefault(row.copy, []).append(row)
    unsettled, settled = [], []
    for copy in standing.run.copies:
        own = by_copy.get(copy.id, [])
        if own and own[0].unsettled:
            unsettled.append((copy, own[0].id, lookalikes(copy.name, free)))
        else:
            settled.append((copy, [row.id for row in own]))
    return {"unsettled": unsettled, "settled": settled, "free": free}


VIEWS: dict[str, Callable[[Standing, Query], Values]] = {
    "home": _home,
    "question": _question,
    "student": _student,
    "owners": _owners,
    "mistakes": lambda standing, query: {"groups": mistake_groups(standing.students)},
    "settings": lambda standing, query: {},
}
