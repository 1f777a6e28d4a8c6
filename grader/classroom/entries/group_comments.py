"""Whom the comments on common mistakes reach, and how they follow them through a regrade."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from statistics import mode

from grader.classroom.enrolment import with_student_overrides
from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.message import Message
from grader.model.overrides import Overrides
from grader.values.show import cut

_QUOTED = 60  # characters of a comment


def members(gradebook: Gradebook) -> dict[str, list[MarkedStudent]]:
    """By group, all on whose page its comment would appear, unless they are left out."""
    found: defaultdict[str, list[MarkedStudent]] = defaultdict(list)
    for student in gradebook.students:
        for key in groups_of(gradebook, student):
            found[key].append(student)
    return dict(found)


def groups_of(gradebook: Gradebook, student: MarkedStudent) -> dict[str, None]:
    first_failures = student.summary.first_failures
    if first_failures and all(first.failure.behaviour for first in first_failures):
        return dict.fromkeys(first.failure.group(first.check) for first in first_failures)
    if "failed" not in student.summary.statuses.values():
        return {}
    # A run stored without behaviours has a group for each failure, not only for a task's first.
    return dict.fromkeys(
        verdict.failure.group(f"{task}/{check}")
        for task, found in gradebook.folder.findings_of(student.record).tasks.items()
        for check, verdict in found.verdicts.items()
        if verdict.failure
    )


def unreached(gradebook: Gradebook) -> list[Message]:
    comments = gradebook.overrides.settings.group_comments
    reached = members(gradebook) if comments else {}
    return [
        Message.of("mistakes.unreached", comment=cut(comment, width=_QUOTED))
        for key, comment in comments.items()
        if key not in reached
    ]


def carried_over(before: Gradebook, after: Gradebook) -> Overrides:
    """Each comment also under the new groups of those who had it, and for them alone.

    A group's key changes with the checks, and with the grader. The mistake does not.
    """
    overrides = after.overrides
    comments = dict(overrides.settings.group_comments)
    had: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by new group, then by student
    for student, old, new in _moves(before, after):
        so_far = had[new].get(student.id)
        had[new][student.id] = f"{so_far}\n{comments[old]}" if so_far else comments[old]
    left_out = {student.id: set(student.overrides.left_out_of) for student in after.students}
    grouped = members(after)
    for new in [key for key in had if key not in comments]:
        comments[new] = mode(had[new].values())
        for student in grouped[new]:
            if had[new].get(student.id) != comments[new]:
                left_out[student.id].add(new)
    for student in after.students:
        if left_out[student.id] != set(student.overrides.left_out_of):
            groups = tuple(sorted(left_out[student.id]))
            student_overrides = replace(student.overrides, left_out_of=groups)
            overrides = with_student_overrides(overrides, student.record, student_overrides)
    return replace(overrides, settings=replace(overrides.settings, group_comments=comments))


def without_carried(before: Gradebook, after: Gradebook) -> Overrides:
    """Drops a comment's old key once all who had it have it under their new one."""
    settings, grouped = after.overrides.settings, members(after)
    comments = settings.group_comments
    arrived: dict[str, bool] = {}
    for student, old, new in _moves(before, after):
        has_it = comments[old] in comments.get(new, "") and new not in student.overrides.left_out_of
        arrived[old] = arrived.get(old, True) and has_it
    kept = {key: text for key, text in comments.items() if key in grouped or not arrived.get(key)}
    return replace(after.overrides, settings=replace(settings, group_comments=kept))


def _moves(before: Gradebook, after: Gradebook) -> list[tuple[MarkedStudent, str, str]]:
    """Each student who had a comment and still makes that mistake, with the old key and the new."""
    comments = after.overrides.settings.group_comments
    by_work = {student.work: student for student in before.students}
    by_id = {student.id: student for student in before.students}
    moves = []
    for student in after.students:
        earlier = by_work.get(student.work) or by_id.get(student.id)
        if earlier is None:
            continue
        now = {
            first.check.partition("/")[0]: first.failure.group(first.check)
            for first in student.summary.first_failures
        }
        for old in groups_of(before, earlier):
            new = now.get(old.partition("/")[0], old)
            if old in comments and new != old and old not in student.overrides.left_out_of:
                moves.append((student, old, new))
    # Work that was replaced holds the same mistake only if it behaves like work that was not.
    sure = {(old, new) for student, old, new in moves if student.work in by_work}
    return [(student, old, new) for student, old, new in moves if (old, new) in sure]
