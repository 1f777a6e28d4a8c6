"""From copies and a class list to the students of a run. Nothing is run, so it is always redone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from grader.classroom.intake.class_list import ClassList, RosterEntry
from grader.classroom.intake.names import Claim, Matcher, same_name, words_of
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.records import Run, StudentRecord
from grader.model.outline import Outline
from grader.model.overrides import Overrides, StudentOverrides
from grader.model.results import Message


def row_of(copy: SubmissionSource) -> StudentRecord:
    return StudentRecord(
        copy.id,
        copy.id,
        number=copy.number,
        handed_in=copy.handed_in,
        commit=copy.commit,
        notices=copy.notices,
        name=copy.name or copy.id,
    )


def enrol(
    copies: Sequence[StudentRecord],
    listed: ClassList,
    platform: str,
    outline: Outline,
    overrides: Overrides,
) -> list[StudentRecord]:
    """The list in its own order, then whoever is not in it, then the copies of nobody so far."""
    settled = {c.id: overrides.owners[c.id] for c in copies if c.id in overrides.owners}
    owners = {copy: list(names) for copy, names in settled.items()}
    trusts_dates = listed.platform != "moodle"
    if listed.pupils:
        claims = [Claim(c.id, c.name, c.number) for c in copies if c.id not in settled]
        matcher = Matcher(listed, claims, platform, f"{outline.id} {outline.file}")
        found = matcher.owners(taken=(name for names in settled.values() for name in names))
        owners |= {copy: [pupil.id for pupil in pupils] for copy, pupils in found.items()}
        _add_teammates(owners, listed.pupils, found.keys())
        trusts_dates |= matcher.is_same_assignment
    else:
        named = {name for names in settled.values() for name in names}
        owners |= {c.id: [c.id] for c in copies if c.id not in settled and c.id not in named}

    pupils = {pupil.id: pupil for pupil in listed.pupils}
    rows = {name: StudentRecord(name, None, name=pupil.name) for name, pupil in pupils.items()}
    unsettled = []
    for copy in copies:
        names = list(dict.fromkeys(owners.get(copy.id, ())))
        if copy.id not in owners or any(name in rows and rows[name].copy for name in names):
            unsettled.append(copy)
            continue
        dates = [pupils[name].handed_in for name in names if name in pupils and trusts_dates]
        for name in names:
            rows[name] = replace(
                copy,
                id=name,
                name=pupils[name].name if name in pupils else name,
                handed_in=copy.handed_in or min(filter(None, dates), default=None),
                partners=tuple(other for other in names if other != name),
            )
    # A student may bear the name of a copy that is not theirs, and must not share its entries.
    shown = {row.copy for row in (*rows.values(), *unsettled)}
    keys = {n: f"{n} (-)" if n in shown and row.copy != n else n for n, row in rows.items()}
    for name, row in rows.items():
        partners = [keys[other] for other in row.partners]
        under = (*partners, f"{name} (-)", keys[name], row.copy or keys[name])
        row = replace(
            row, filed_under=tuple(dict.fromkeys(under)), filed_as=(keys[name], *partners)
        )
        if row.copy is None and unsettled:  # any of those copies may be theirs
            row = replace(row, unsettled=True)
        if pupils and name not in pupils:
            row = replace(row, notices=(Message.of("list.outsider"), *row.notices))
        rows[name] = row
    return [*rows.values(), *(_unsettled(copy, copy.id in rows) for copy in unsettled)]


def matcher_of(run: Run) -> Matcher:
    claims = [Claim(copy.id, copy.name, copy.number) for copy in run.copies]
    return Matcher(run.class_list, claims, run.platform, f"{run.outline.id} {run.outline.file}")


def enrolled(run: Run, overrides: Overrides) -> Run:
    """The teacher may have settled whose the copies are since the run was saved."""
    if run.rows and not run.copies:  # an anonymous run has no names to match
        return run
    rows = enrol(run.copies, run.class_list, run.platform, run.outline, overrides)
    return replace(run, rows=tuple(rows))


def _add_teammates(
    owners: dict[str, list[str]], pupils: Sequence[RosterEntry], matched: Collection[str]
) -> None:
    """When one member of a team has handed in, the copy is the whole team's."""
    teams = defaultdict(list)
    for pupil in pupils:
        teams[pupil.team].append(pupil.id)
    teams.pop("", None)
    copy_of = {name: copy for copy, names in owners.items() for name in names}
    for members in teams.values():
        copies = {copy_of[name] for name in members if name in copy_of}
        if len(copies) == 1 and (copy := copies.pop()) in matched:
            owners[copy] += [name for name in members if name not in copy_of]


def _unsettled(copy: StudentRecord, clashes: bool) -> StudentRecord:
    return replace(
        copy,
        id=f"{copy.id} (?)" if clashes else copy.id,
        unsettled=True,
        filed_under=(copy.id,),
    )


def row_named(name: str, rows: Sequence[StudentRecord]) -> StudentRecord | None:
    """The one student whom a typed name spells, whatever its accents, case and word order."""
    words = words_of(name)
    found = [row for row in rows if row.id == name]
    found = found or [row for row in rows if same_name(words, words_of(row.name or row.id))]
    return found[0] if len(found) == 1 else None


def student_overrides_of(overrides: Overrides, row: StudentRecord) -> StudentOverrides:
    """All that the teacher has entered about a student, their partners or their copy."""
    return merged(overrides, row.keys)


def merged(overrides: Overrides, keys: Iterable[str]) -> StudentOverrides:
    parts = [overrides.students[key] for key in keys if key in overrides.students]
    return reduce(lambda below, above: above.over(below), parts) if parts else overrides.about("")


def with_student_overrides(
    overrides: Overrides, row: StudentRecord, student_overrides: StudentOverrides
) -> Overrides:
    """Writes what differs, and nothing else, for the student and for their partners."""
    before, students = student_overrides_of(overrides, row), dict(overrides.students)
    fields = {
        name: value
        for name, value in vars(student_overrides).items()
        if value != vars(before)[name]
    }
    if "comment" in fields:
        fields["comment_work"] = student_overrides.comment_work
    entries = dict.fromkeys(before.checks) | student_overrides.checks
    changed = {key: entry for key, entry in entries.items() if entry != before.checks.get(key)}
    for key in {row.own_key, *row.filed_as, *(key for key in row.keys if key in students)}:
        own = overrides.about(key)
        checks = {check: entry for check, entry in (own.checks | changed).items() if entry}
        students[key] = replace(replace(own, **fields), checks=checks)
    return with_students(overrides, students)


def with_students(overrides: Overrides, students: dict[str, StudentOverrides]) -> Overrides:
    nothing = StudentOverrides()
    kept = {key: own for key, own in sorted(students.items()) if own != nothing}
    return replace(overrides, students=kept)
