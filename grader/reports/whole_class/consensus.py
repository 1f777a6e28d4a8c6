"""Tells when the class agrees against the reference, which may then be the one that is wrong."""

from __future__ import annotations

from dataclasses import dataclass

from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.classroom.store.records import FirstFailure
from grader.message import Message
from grader.model.outline import TaskOutline
from grader.reports.questions import call_of, one_line

_FEWEST = 3  # submissions: two that agree may only have worked together
_LEAST_SHARE = 1 / 3  # of all who tried, so that a hard task's commonest mistake is not enough


@dataclass(frozen=True)
class Consensus:
    task: str
    first: FirstFailure
    students: list[MarkedStudent]  # one for each submission
    with_reference: int

    @property
    def warning(self) -> Message:
        counts = {"count": len(self.students), "others": self.with_reference}
        return Message.of("class.consensus", task=self.task, **counts)

    @property
    def example(self) -> Message:
        failure, case = self.first.failure, self.first.failure.case
        assert case
        return Message.of(
            "class.consensus_case",
            call=call_of(case),
            expected=one_line(case.expected or ""),
            obtained=one_line(failure.exception or case.obtained or ""),
        )


def consensuses(gradebook: Gradebook) -> list[Consensus]:
    tasks, settings = gradebook.run.outline.tasks, gradebook.overrides.settings
    handed_in = (s for s in gradebook.students if s.state != "unsettled" and not s.summary.missing)
    students = list({student.record.submission: student for student in handed_in}.values())
    # Nobody is judged on a task whose reference is itself in doubt.
    trusted = [task for task in tasks if not _consensus(task, students)]
    found = []
    for task in tasks:
        others = [other for other in trusted if other is not task]
        agreed = _consensus(task, [s for s in students if _is_mostly_right(s, others)])
        if agreed is None:
            continue
        check, failure = agreed.first.check, agreed.first.failure
        # A hint or a comment shows that the teacher knows it for a mistake.
        is_known = failure.hint or settings.group_comments.get(failure.group(check))
        if not is_known and settings.weights.get(check) != 0:
            found.append(agreed)
    return found


def _is_mostly_right(student: MarkedStudent, tasks: list[TaskOutline]) -> bool:
    started = (task for task in tasks if task.id not in student.summary.to_do)
    statuses = [student.summary.statuses.get(c.key) for task in started for c in task.checks]
    return statuses.count("passed") >= statuses.count("failed") + statuses.count("skipped")


def _consensus(task: TaskOutline, students: list[MarkedStudent]) -> Consensus | None:
    """A student who is alone to fail in some way has a mistake of their own, and no say."""
    keys = {check.key for check in task.checks}
    tried = [student for student in students if task.id not in student.summary.to_do]
    groups: dict[str, list[tuple[MarkedStudent, FirstFailure]]] = {}
    for student in tried:
        for first in student.summary.first_failures:
            if first.check in keys and _shows_results(first):
                groups.setdefault(first.failure.group(first.check), []).append((student, first))
    if not groups:
        return None
    largest, *rivals = sorted(groups.values(), key=len, reverse=True)
    first = largest[0][1]
    differing = {student.id for group in groups.values() for student, _ in group}
    with_reference = sum(
        student.summary.statuses.get(first.check) == "passed" and student.id not in differing
        for student in tried
    )
    against = with_reference + sum(len(group) for group in rivals if len(group) > 1)
    if len(largest) <= against or len(largest) < max(_FEWEST, _LEAST_SHARE * len(tried)):
        return None
    return Consensus(task.id, first, [student for student, _ in largest], with_reference)


def _shows_results(first: FirstFailure) -> bool:
    """Code that is slow, stopped or written another way says nothing of the right result."""
    failure, case = first.failure, first.failure.case
    if failure.never_ran or case is None or case.expected is None:
        return False
    return case.obtained is not None or bool(failure.exception)
