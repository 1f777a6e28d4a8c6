"""Brings what the teacher entered on an earlier run into the run that replaces it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path

from grader.decisions import Decisions, Policy
from grader.errors import UsageError
from grader.findings import Message
from grader.intake.names import same_name, without_version, words_of
from grader.outline import Outline
from grader.run.enrolment import enrolled
from grader.run.filing import filed, refiled
from grader.run.folder import RunFolder
from grader.run.records import Digest, Row, Run
from grader.run.standing import Standing, standing_of, stray_names


def read_earlier(folder: RunFolder) -> tuple[Standing | None, Decisions]:
    """The earlier run, if it has entries and can be read, and the entries filed for it."""
    if not folder.private.is_dir():
        return None, folder.decisions()
    with folder.locked():
        decisions, run = folder.decisions(), folder.earlier_run()
        if run is None or decisions == Decisions():
            return None, decisions
        return _with_filed(standing_of(folder, run, decisions, lambda row: _digest(folder, row)))


def _with_filed(standing: Standing) -> tuple[Standing, Decisions]:
    """Where findings are damaged, the work is unknown: those entries are left as they are."""
    readable = [s for s in standing.students if s.digest.work or not s.row.copy]
    return standing, filed(replace(standing, students=readable))


def _digest(folder: RunFolder, row: Row) -> Digest | None:
    return folder.digest(row.copy, row.key) if row.copy else None


def carried_into(run: Run, earlier: Standing | None, decisions: Decisions) -> tuple[Run, Decisions]:
    """The run with its students, and the decisions filed for them."""
    before = earlier.run.copies if earlier else ()
    known = {copy.id for copy in before}
    named = [Row(copy, copy, name=copy) for copy in decisions.owners if copy not in known]
    renamed = renamed_copies([*before, *named], run.copies)
    decisions = replace(decisions, owners=_owners(decisions, run, renamed))
    run = enrolled(run, decisions)
    if earlier:
        decisions = replace(decisions, policy=_rescaled(decisions.policy, earlier.run, run.outline))
    decisions = refiled(earlier, run, decisions, renamed)
    new = [copy.id for copy in run.copies if copy.id not in known | set(renamed.values())]
    since = earlier.run.newcomers if earlier else {}
    newcomers = {
        name: [renamed.get(copy, copy) for copy in since.get(name, ())] + new
        for name in stray_names(run, decisions)
    }
    return replace(run, newcomers=newcomers), decisions


def renamed_copies(before: Sequence[Row], now: Sequence[Row]) -> dict[str, str]:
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


def _owners(decisions: Decisions, run: Run, renamed: dict[str, str]) -> dict[str, tuple[str, ...]]:
    listed = [pupil.id for pupil in run.class_list.pupils]

    def spelled(name: str) -> str:
        alike = (
            [] if name in listed else [n for n in listed if same_name(*map(words_of, (n, name)))]
        )
        return alike[0] if len(alike) == 1 else name

    owners = {copy: tuple(map(spelled, names)) for copy, names in decisions.owners.items()}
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


def refuse_other_work(earlier: Standing, run: Run, work: Path) -> None:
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
