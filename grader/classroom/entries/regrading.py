"""Brings what the teacher entered on an earlier run into the run that replaces it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path

from grader.classroom.enrolment import enrolled
from grader.classroom.entries.filing import filed, refiled
from grader.classroom.gradebook import Gradebook, gradebook_of, stray_names
from grader.classroom.intake.names import same_name, without_version, words_of
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import RunRecord, StudentRecord
from grader.errors import UsageError
from grader.message import Message
from grader.model.outline import Outline
from grader.model.overrides import ClassSettings, Overrides


def read_earlier(folder: RunFolder) -> tuple[Gradebook | None, Overrides]:
    """The earlier run, if it has entries and can be read, and the entries filed for it."""
    if not folder.private.is_dir():
        return None, folder.overrides()
    with folder.locked():
        overrides, run = folder.overrides(), folder.earlier_run()
        if run is None or overrides == Overrides():
            return None, overrides
        gradebook = gradebook_of(
            folder, run, overrides, lambda record: folder.summary(record.submission, record.key)
        )
        # Where findings are damaged, the work is unknown: those entries are left as they are.
        readable = [s for s in gradebook.students if s.summary.work or not s.record.submission]
        return gradebook, filed(replace(gradebook, students=readable))


def carried_into(
    run: RunRecord, earlier: Gradebook | None, overrides: Overrides
) -> tuple[RunRecord, Overrides]:
    """The run with its students, and the overrides filed for them."""
    before = earlier.run.submissions if earlier else ()
    known = {submission.id for submission in before}
    named = [StudentRecord(id_, id_, name=id_) for id_ in overrides.owners if id_ not in known]
    renamed = renamed_submissions([*before, *named], run.submissions)
    overrides = replace(overrides, owners=_owners(overrides, run, renamed))
    run = enrolled(run, overrides)
    if earlier:
        settings = _rescaled(overrides.settings, earlier.run, run.outline)
        overrides = replace(overrides, settings=settings)
    overrides = refiled(earlier, run, overrides, renamed)
    not_new = known | set(renamed.values())
    new = [submission.id for submission in run.submissions if submission.id not in not_new]
    since = earlier.run.newcomers if earlier else {}
    newcomers = {
        name: [renamed.get(submission, submission) for submission in since.get(name, ())] + new
        for name in stray_names(run, overrides)
    }
    return replace(run, newcomers=newcomers), overrides


def renamed_submissions(
    before: Sequence[StudentRecord], now: Sequence[StudentRecord]
) -> dict[str, str]:
    """The new id of each submission that is gone, if one new one is plainly by its author."""
    old_ids = {submission.id for submission in before}
    new_ids = {submission.id for submission in now}
    gone = [submission for submission in before if submission.id not in new_ids]
    new = [submission for submission in now if submission.id not in old_ids]
    # An id gains its platform number on the day a namesake hands in.
    numbered = {(own.name, own.number): own.id for own in new if own.number}
    pairs = [(old.id, numbered[key]) for old in gone if (key := (old.name, old.number)) in numbered]
    olds = {old.id: words_of(without_version(old.id)) for old in gone if not old.number}
    for submission in new:
        name = without_version(submission.id)
        # `lucas2` is Lucas again, but `group12` is not `group1`.
        spellings = words_of(name), words_of(re.sub(r"(?<=\D)\d$", "", name))
        pairs += [
            (old, submission.id)
            for old, words in olds.items()
            if any(same_name(words, spelling) for spelling in spellings)
        ]
    claims = Counter(submission for pair in pairs for submission in pair)
    return {old: new for old, new in pairs if claims[old] == claims[new] == 1}


def _owners(
    overrides: Overrides, run: RunRecord, renamed: dict[str, str]
) -> dict[str, tuple[str, ...]]:
    listed = [student.id for student in run.class_list.roster]

    def spelled(name: str) -> str:
        if name in listed:
            return name
        alike = [other for other in listed if same_name(words_of(other), words_of(name))]
        return alike[0] if len(alike) == 1 else name

    owners = {id_: tuple(map(spelled, names)) for id_, names in overrides.owners.items()}
    for old, new in renamed.items():
        # A new version of a submission that was set aside deserves a look.
        if old in owners and (owners[old] or new.startswith(f"{old} (")):
            owners[new] = owners.pop(old)
    return owners


def _rescaled(settings: ClassSettings, earlier: RunRecord, outline: Outline) -> ClassSettings:
    """When all the points of the spec are multiplied alike, so are the teacher's weights."""
    old = {check.key: check.points for _, check in earlier.outline.checks() if check.points}
    ratios = [check.points / old[check.key] for _, check in outline.checks() if check.key in old]
    if len(ratios) < 2 or ratios[0] in (0, 1) or not all(isclose(r, ratios[0]) for r in ratios):
        return settings
    points = {check.key: check.points for _, check in outline.checks()}
    weights, replaced = dict(settings.weights), dict(settings.weights_on)
    for key in weights.keys() & points.keys():
        if replaced.get(key) == old.get(key, 0):
            weights[key], replaced[key] = round(weights[key] * ratios[0], 6), points[key]
    return replace(settings, weights=weights, weights_on=replaced)


def refuse_other_work(earlier: Gradebook, run: RunRecord, work: Path) -> None:
    """For a run that the teacher has worked on. A new download must hold all its students' work."""
    before = earlier.run
    if before.outline.id != run.outline.id:
        path = earlier.folder.path
        raise UsageError(Message.of("usage.other_run", path=path, id=before.outline.id))
    present = {name for own in run.submissions for name in (own.id, own.number) if name}
    present |= renamed_submissions(before.submissions, run.submissions).keys()
    with_work = {record.id for record in run.students if record.submission}
    present |= {old.submission for old in before.students if old.submission and old.id in with_work}
    gone = [old.id for old in before.submissions if present.isdisjoint((old.id, old.number))]
    if gone and str(work.resolve()) not in before.arguments:
        raise UsageError(Message.of("usage.copies_gone", path=work, names=", ".join(gone[:8])))
