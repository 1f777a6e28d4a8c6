"""What the teacher must be told of their own entries."""

from __future__ import annotations

from collections import defaultdict
from difflib import get_close_matches

from grader.classroom.enrolment import partial_owners
from grader.classroom.entries.group_comments import unreached
from grader.classroom.gradebook import WHOLE_MARK, Gradebook, misfit_weights, stray_names
from grader.classroom.intake.names import without_version, words_of
from grader.message import Message

_MOST_NAMES = 10
_MISSPELT = 0.85  # how alike two names must be


def entry_alerts(gradebook: Gradebook) -> list[Message]:
    return [*doubts(gradebook), *_about_files(gradebook), *unreached(gradebook)]


def owner_alerts(gradebook: Gradebook) -> list[Message]:
    """What the teacher settles on the review's page of owners."""
    run, owners = gradebook.run, gradebook.overrides.owners
    named = {
        "class.unsettled": gradebook.names("unsettled"),
        "class.unmatched": gradebook.names("unmatched"),
        "entries.two_versions": _versions(gradebook),
    }
    messages = _naming(named)
    messages += [
        Message.of("entries.partial_owner", submission=submission, name=name, names=some_of(names))
        for submission, name, names in partial_owners(run, gradebook.overrides)
    ]
    ids = {submission.id for submission in run.submissions}
    for gone in sorted(owners.keys() - ids):
        # A submission that was set aside and then deleted is no misspelling of its next version.
        for close in get_close_matches(gone, ids - owners.keys(), n=1, cutoff=_MISSPELT):
            if without_version(close) != without_version(gone):
                messages.append(Message.of("entries.no_submission", submission=gone, close=close))
    return messages


def _versions(gradebook: Gradebook) -> list[str]:
    """Without a class list, `td_lea` and `td_lea_v2` are two students until the teacher says."""
    if gradebook.run.class_list.roster:
        return []
    alike = defaultdict(list)
    for record in gradebook.run.students:
        if record.submission not in (None, *gradebook.overrides.owners) and not record.number:
            alike[tuple(words_of(without_version(record.id)))].append(record.id)
    return [" + ".join(names) for names in alike.values() if len(names) > 1]


def _about_files(gradebook: Gradebook) -> list[Message]:
    messages = [
        Message.of("entries.classmates_file", name=student.id, file=file, other=other)
        for student in gradebook.students
        if student.awaits_choice
        for file, other in student.classmates_files.items()
    ]
    waiting = [student.id for student in gradebook.students if student.needs_regrade]
    return messages + _naming({"entries.not_regraded": waiting})


def doubts(gradebook: Gradebook) -> list[Message]:
    """About the entries that hold marks open, or that count for nobody."""
    run, overrides, students = gradebook.run, gradebook.overrides, gradebook.students
    named = {
        "entries.outdated": [student.id for student in students if student.outdated],
        "class.strays": stray_names(run, overrides),
        "entries.may_inherit": [student.id for student in students if student.strays],
    }
    messages = _naming(named)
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
        messages.append(Message.of(key, check=check, names=some_of(names)))
    for check in misfit_weights(run, overrides):
        key = "entries.weight_changed" if check in known else "entries.weight_no_check"
        messages.append(Message.of(key, check=check))
    return messages


def _naming(named: dict[str, list[str]]) -> list[Message]:
    """A message for each key under which someone is named."""
    return [Message.of(key, names=some_of(names)) for key, names in named.items() if names]


def some_of(names: list[str]) -> str:
    shown, more = ", ".join(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return f"{shown} (+{more})" if more > 0 else shown
