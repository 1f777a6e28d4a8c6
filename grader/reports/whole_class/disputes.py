"""The open questions on which some student disagrees with the reference. No other is raised."""

from __future__ import annotations

from dataclasses import dataclass

from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.message import Message
from grader.model.outline import CheckOutline, TaskOutline
from grader.reports.questions import OpenQuestion


@dataclass(frozen=True)
class Dispute:
    question: OpenQuestion
    students: list[tuple[MarkedStudent, str]]  # each with a `task/check` on which it shows
    waiting: list[MarkedStudent]  # the teacher has marked the others by hand


def disputes(gradebook: Gradebook) -> list[Dispute]:
    """Those that hold up a mark."""
    concerned = [student for student in gradebook.students if student.summary.questions]
    found = (
        _dispute(task, OpenQuestion(task.id, question), concerned)
        for task in gradebook.run.outline.tasks
        for question in task.questions
    )
    return [dispute for dispute in found if dispute.waiting]


def _dispute(task: TaskOutline, question: OpenQuestion, concerned: list[MarkedStudent]) -> Dispute:
    asked, students, waiting = question.outline.id, [], []
    for student in concerned:
        keys = [c.key for c in task.checks if student.summary.questions.get(c.key) == asked]
        students += [(student, key) for key in keys[:1]]
        held = (check for check in task.checks if student.waits_on(check.key))
        if any(asked in questions_holding(student, task, check) for check in held):
            waiting.append(student)
    return Dispute(question, students, waiting)


def questions_holding(student: MarkedStudent, task: TaskOutline, check: CheckOutline) -> set[str]:
    """The ids of the questions that a check waits on, itself or through the checks it needs."""
    if check.by_teacher or student.summary.statuses.get(check.key) != "pending":
        return set()
    if question := student.summary.questions.get(check.key):
        return {question}
    needed = (other for other in task.checks if other.id in check.needs)
    return {question for other in needed for question in questions_holding(student, task, other)}


def disputes_alert(found: list[Dispute]) -> Message:
    students = {student.id for dispute in found for student in dispute.waiting}
    return Message.of("class.questions", count=len(found), students=len(students))
