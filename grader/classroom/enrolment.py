"""From copies and a class list to the students of a run. Nothing is run, so it is always redone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from grader.classroom.intake.class_list import ClassList, RosterEntry
from grader.classroom.intake.names import Claim, Matcher, same_name, words_of
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.store.records import RunRecord, StudentRecord
from grader.model.outline import Outline
from grader.model.overrides import Overrides, StudentOverrides
from grader.model.results import Message


def record_of(submission: SubmissionSource) -> StudentRecord:
    return StudentRecord(
        submission.id,
        submission.id,
        number=submission.number,
        handed_in=submission.handed_in,
        commit=submission.commit,
        notices=submission.notices,
        name=submission.name or submission.id,
    )


def enrol(
    submissions: Sequence[StudentRecord],
    class_list: ClassList,
    platform: str,
    outline: Outline,
    overrides: Overrides,
) -> list[StudentRecord]:
    """The list in its own order, then whoever is not in it, then the copies of nobody so far."""
    settled = {c.id: overrides.owners[c.id] for c in submissions if c.id in overrides.owners}
    owners = {submission: list(names) for submission, names in settled.items()}
    trusts_dates = class_list.platform != "moodle"
    if class_list.roster:
        claims = [Claim(c.id, c.name, c.number) for c in submissions if c.id not in settled]
        matcher = Matcher(class_list, claims, platform, f"{outline.id} {outline.file}")
        found = matcher.owners(taken=(name for names in settled.values() for name in names))
        owners |= {
            submission: [listed.id for listed in roster] for submission, roster in found.items()
        }
        _add_teammates(owners, class_list.roster, found.keys())
        trusts_dates |= matcher.is_same_assignment
    else:
        named = {name for names in settled.values() for name in names}
        owners |= {c.id: [c.id] for c in submissions if c.id not in settled and c.id not in named}

    roster = {listed.id: listed for listed in class_list.roster}
    records = {name: StudentRecord(name, None, name=listed.name) for name, listed in roster.items()}
    unsettled = []
    for submission in submissions:
        names = list(dict.fromkeys(owners.get(submission.id, ())))
        if submission.id not in owners or any(
            name in records and records[name].submission for name in names
        ):
            unsettled.append(submission)
            continue
        dates = [roster[name].handed_in for name in names if name in roster and trusts_dates]
        for name in names:
            records[name] = replace(
                submission,
                id=name,
                name=roster[name].name if name in roster else name,
                handed_in=submission.handed_in or min(filter(None, dates), default=None),
                partners=tuple(other for other in names if other != name),
            )
    # A student may bear the name of a copy that is not theirs, and must not share its entries.
    shown = {record.submission for record in (*records.values(), *unsettled)}
    keys = {
        n: f"{n} (-)" if n in shown and record.submission != n else n
        for n, record in records.items()
    }
    for name, record in records.items():
        partners = [keys[other] for other in record.partners]
        under = (*partners, f"{name} (-)", keys[name], record.submission or keys[name])
        record = replace(
            record, filed_under=tuple(dict.fromkeys(under)), filed_as=(keys[name], *partners)
        )
        if record.submission is None and unsettled:  # any of those copies may be theirs
            record = replace(record, owner_in_doubt=True)
        if roster and name not in roster:
            record = replace(record, notices=(Message.of("list.outsider"), *record.notices))
        records[name] = record
    return [
        *records.values(),
        *(_unsettled(submission, submission.id in records) for submission in unsettled),
    ]


def matcher_of(run: RunRecord) -> Matcher:
    claims = [
        Claim(submission.id, submission.name, submission.number) for submission in run.submissions
    ]
    return Matcher(run.class_list, claims, run.platform, f"{run.outline.id} {run.outline.file}")


def enrolled(run: RunRecord, overrides: Overrides) -> RunRecord:
    """The teacher may have settled whose the copies are since the run was saved."""
    if run.students and not run.submissions:  # an anonymous run has no names to match
        return run
    records = enrol(run.submissions, run.class_list, run.platform, run.outline, overrides)
    return replace(run, students=tuple(records))


def _add_teammates(
    owners: dict[str, list[str]], roster: Sequence[RosterEntry], matched: Collection[str]
) -> None:
    """When one member of a team has handed in, the copy is the whole team's."""
    teams = defaultdict(list)
    for listed in roster:
        teams[listed.team].append(listed.id)
    teams.pop("", None)
    submission_of = {name: submission for submission, names in owners.items() for name in names}
    for members in teams.values():
        submissions = {submission_of[name] for name in members if name in submission_of}
        if len(submissions) == 1 and (submission := submissions.pop()) in matched:
            owners[submission] += [name for name in members if name not in submission_of]


def _unsettled(submission: StudentRecord, clashes: bool) -> StudentRecord:
    return replace(
        submission,
        id=f"{submission.id} (?)" if clashes else submission.id,
        owner_in_doubt=True,
        filed_under=(submission.id,),
    )


def record_named(name: str, records: Sequence[StudentRecord]) -> StudentRecord | None:
    """The one student whom a typed name spells, whatever its accents, case and word order."""
    words = words_of(name)
    found = [record for record in records if record.id == name]
    found = found or [
        record for record in records if same_name(words, words_of(record.name or record.id))
    ]
    return found[0] if len(found) == 1 else None


def student_overrides_of(overrides: Overrides, record: StudentRecord) -> StudentOverrides:
    """All that the teacher has entered about a student, their partners or their copy."""
    return merged(overrides, record.keys)


def merged(overrides: Overrides, keys: Iterable[str]) -> StudentOverrides:
    parts = [overrides.students[key] for key in keys if key in overrides.students]
    return reduce(lambda below, above: above.over(below), parts) if parts else overrides.about("")


def with_student_overrides(
    overrides: Overrides, record: StudentRecord, student_overrides: StudentOverrides
) -> Overrides:
    """Writes what differs, and nothing else, for the student and for their partners."""
    before, students = student_overrides_of(overrides, record), dict(overrides.students)
    fields = {
        name: value
        for name, value in vars(student_overrides).items()
        if value != vars(before)[name]
    }
    if "comment" in fields:
        fields["comment_work"] = student_overrides.comment_work
    entries = dict.fromkeys(before.checks) | student_overrides.checks
    changed = {key: entry for key, entry in entries.items() if entry != before.checks.get(key)}
    for key in {record.own_key, *record.filed_as, *(key for key in record.keys if key in students)}:
        own = overrides.about(key)
        checks = {check: entry for check, entry in (own.checks | changed).items() if entry}
        students[key] = replace(replace(own, **fields), checks=checks)
    return with_students(overrides, students)


def with_students(overrides: Overrides, students: dict[str, StudentOverrides]) -> Overrides:
    nothing = StudentOverrides()
    kept = {key: own for key, own in sorted(students.items()) if own != nothing}
    return replace(overrides, students=kept)
