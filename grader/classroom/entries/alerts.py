"""What the teacher must be told of their own entries."""

from __future__ import annotations

from collections import defaultdict

from grader.classroom.entries.group_comments import unreached
from grader.classroom.gradebook import WHOLE_MARK, Gradebook, misfit_weights, stray_names
from grader.model.results import Message

_MOST_NAMES = 10


def entry_alerts(gradebook: Gradebook) -> list[Message]:
    return [*doubts(gradebook), *unreached(gradebook)]


def doubts(gradebook: Gradebook) -> list[Message]:
    """About the entries that hold marks open, or that count for nobody."""
    run, overrides, students = gradebook.run, gradebook.overrides, gradebook.students
    named = {
        "entries.outdated": [student.id for student in students if student.outdated],
        "class.strays": stray_names(run, overrides),
        "entries.may_inherit": [student.id for student in students if student.strays],
    }
    messages = [Message.of(key, names=_some(names)) for key, names in named.items() if names]
    messages += [
        Message.of("entries.no_file", name=student.id, file=student.overrides.file)
        for student in students
        if student.lacks_chosen_file
    ]
    known = {WHOLE_MARK, *(check.key for _, check in run.outline.checks())}
    misfits = defaultdict(list)
    for student in students:
        for check in student.misfits:
            misfits[check].append(student.id)
    for check, names in misfits.items():
        key = "entries.too_many" if check in known else "entries.no_check"
        messages.append(Message.of(key, check=check, names=_some(names)))
    for check in misfit_weights(run, overrides):
        key = "entries.weight_changed" if check in known else "entries.weight_no_check"
        messages.append(Message.of(key, check=check))
    return messages


def _some(names: list[str]) -> str:
    shown, more = ", ".join(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return f"{shown} (+{more})" if more > 0 else shown
