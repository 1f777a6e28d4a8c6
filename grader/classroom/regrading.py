"""Brings what the teacher entered on an earlier run into the run that replaces it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path

from grader.classroom.enrolment import enrolled
from grader.classroom.filing import filed, refiled
from grader.classroom.folder import RunFolder
from grader.classroom.gradebook import Gradebook, gradebook_of, stray_names
from grader.classroom.intake.names import same_name, without_version, words_of
from grader.classroom.records import ResultSummary, Run, StudentRecord
from grader.errors import UsageError
from grader.model.outline import Outline
from grader.model.overrides import Overrides, Policy
from grader.model.results import Message


def read_earlier(folder: RunFolder) -> tuple[Gradebook | None, Overrides]:
    """The earlier run, if it has entries and can be read, and the entries filed for it."""
    if not folder.private.is_dir():
        return None, folder.overrides()
    with folder.locked():
        overrides, run = folder.overrides(), folder.earlier_run()
        if run is None or overrides == Overrides():
            return None, overrides
        return _with_filed(gradebook_of(folder, run, overrides, lambda row: _digest(folder, row)))


def _with_filed(gradebook: Gradebook) -> tuple[Gradebook, Overrides]:
    """Where findings are damaged, the work is unknown: those entries are left as they are."""
    readable = [s for s in gradebook.students if s.digest.work or not s.row.copy]
    return gradebook, filed(replace(gradebook, students=readable))


def _digest(folder: RunFolder, row: StudentRecord) -> ResultSummary | None:
    return folder.digest(row.copy, row.key) if row.copy else None


def carried_into(
    run: Run, earlier: Gradebook | None, overrides: Overrides
) -> tuple[Run, Overrides]:
    """The run with its students, and the decisions filed for them."""
    before = earlier.run.copies if earlier else ()
    known = {copy.id for copy in before}
    named = [StudentRecord(copy, copy, name=copy) for copy in overrides.owners if copy not in known]
    renamed = renamed_copies([*before, *named], run.copies)
    overrides = replace(overrides, owners=_owners(overrides, run, renamed))
    run = enrolled(run, overrides)
    if earlier:
        overrides = replace(overrides, policy=_rescaled(overrides.policy, earlier.run, run.outline))
    overrides = refiled(earlier, run, overrides, renamed)
    new = [copy.id for copy in run.copies if copy.id not in known | set(renamed.values())]
    since = earlier.run.newcomers if earlier else {}
    newcomers = {
        name: [renamed.get(copy, copy) for copy in since.get(name, ())] + new
        for name in stray_names(run, overrides)
    }
    return replace(run, newcomers=newcomers), overrides


def renamed_copies(before: Sequence[StudentRecord], now: Sequence[StudentRecord]) -> dict[str, str]:
    """The new id of each copy that is gone, where a single new one is plainly the same author's."""
    old_ids, new_ids = {copy.id for copy in before}, {copy.id for copy in now}
    gone = [copy for copy in before if copy.id not in new_ids]
    new = [copy for copy in now if copy.id not in old_ids]
    # An id gains its platform number on the day a namesake hands in.
    numbered = {(copy.name, copy.number): copy.id for copy in new if copy.number}
    pairs = [(c.id, numbered[c.name, c.number]) for c in gone if (c.name, c.number) in numbered]
    olds = {copy.id: words_of(without_version(copy.id)) for copy in gone if not copy.number}
    for copy in new:
        name = without_version(copy.id)
        # `lucas2` is Lucas again, but `group12` is not `group1`.
        spellings = words_of(name), words_of(re.sub(r"(?<=\D)\d$", "", name))
        pairs += [
            (old, copy.id)
            for old, words in olds.items()
            if any(same_name(words, spelling) for spelling in spellings)
        ]
    claims = Counter(copy for pair in pairs for copy in pair)
    return {old: new for old, new in pairs if claims[old] == claims[new] == 1}


def _owners(overrides: Overrides, run: Run, renamed: dict[str, str]) -> dict[str, tuple[str, ...]]:
    listed = [pupil.id for pupil in run.class_list.pupils]

    def spelled(name: str) -> str:
        alike = (
            [] if name in listed else [n for n in listed if same_name(*map(words_of, (n, name)))]
        )
        return alike[0] if len(alike) == 1 else name

    owners = {copy: tuple(map(spelled, names)) for copy, names in overrides.owners.items()}
    for old, new in renamed.items():
        # A new version of a copy that was set aside deserves a look.
        if old in owners and (owners[old] or new.startswith(f"{old} (")):
            owners[new] = owners.pop(old)
    return owners


def _rescaled(policy: Policy, earlier: Run, outline: Outline) -> Policy:
    """When all the points of the spec are multiplied alike, so are the teacher's weights."""
    old = {check.key: check.points for _, check in earlier.outline.checks() if check.points}
    ratios = [check.points / old[check.key] for _, check in outline.checks() if check.key in old]
    if len(ratios) < 2 or ratios[0] in (0, 1) or not all(isclose(r, ratios[0]) for r in ratios):
        return policy
    points = {check.key: check.points for _, check in outline.checks()}
    weights, replaced = dict(policy.weights), dict(policy.weights_on)
    for key in weights.keys() & points.keys():
        if replaced.get(key) == old.get(key, 0):
            weights[key], replaced[key] = round(weights[key] * ratios[0], 6), points[key]
    return replace(policy, weights=weights, weights_on=replaced)


def refuse_other_work(earlier: Gradebook, run: Run, work: Path) -> None:
    """For a run that the teacher has worked on. A new download must hold all its students' work."""
    before = earlier.run
    if before.outline.id != run.outline.id:
        raise UsageError(
            Message.of("usage.other_run", path=earlier.folder.path, id=before.outline.id)
        )
    present = {name for copy in run.copies for name in (copy.id, copy.number) if name}
    present |= renamed_copies(before.copies, run.copies).keys()
    with_work = {row.id for row in run.rows if row.copy}
    present |= {row.copy for row in before.rows if row.copy and row.id in with_work}
    gone = [c.id for c in before.copies if c.id not in present and c.number not in present]
    if gone and str(work.resolve()) not in before.arguments:
        raise UsageError(Message.of("usage.copies_gone", path=work, names=", ".join(gone[:8])))
