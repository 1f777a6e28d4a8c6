"""Gives submissions to the students of a class list. No code is run, so it is always redone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from grader.classroom.intake.class_list import RosterEntry
from grader.classroom.intake.names import Claim, Matcher, same_name, words_of
from grader.classroom.intake.sources import SubmissionSource
from grader.classroom.store.records import RunRecord, StudentRecord
from grader.message import Message
from grader.model.overrides import Overrides, StudentOverrides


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


def _owners(run: RunRecord, overrides: Overrides) -> tuple[dict[str, list[str]], bool]:
    """By submission, unless it is in doubt. Also whether the list's dates are this work's."""
    roster, ids = run.class_list.roster, [submission.id for submission in run.submissions]
    settled = {id_: list(overrides.owners[id_]) for id_ in ids if id_ in overrides.owners}
    taken = [name for names in settled.values() for name in names]
    if not roster:
        return {id_: [id_] for id_ in ids if id_ not in taken} | settled, False
    claims = [submission.claim for submission in run.submissions if submission.id not in settled]
    matcher = matcher_of(run, claims)
    found = matcher.owners(taken)
    served = {*taken, *(listed.id for students in found.values() for listed in students)}
    contested = set()
    for claim in (claim for claim in claims if claim.id not in found):
        # `dupont` beside `mael_dupont` may be his second try, unless another Dupont lacks one.
        bearers = {listed.id for listed in matcher.partly_named_by(claim)}
        if bearers <= served:
            contested |= bearers
    matched = {id_: [listed.id for listed in students] for id_, students in found.items()}
    matched = {id_: names for id_, names in matched.items() if contested.isdisjoint(names)}
    vague = {submission for submission, _, _ in partial_owners(run, overrides)}
    owners = {id_: names for id_, names in settled.items() if id_ not in vague} | matched
    _add_teammates(owners, roster, matched.keys())
    return owners, run.class_list.platform != "moodle" or matcher.is_same_assignment


def partial_owners(run: RunRecord, overrides: Overrides) -> Iterator[tuple[str, str, list[str]]]:
    """Owners typed as part of a listed name: the submission, that part, and who bears it."""
    roster = run.class_list.roster
    listed_ids = {listed.id for listed in roster}
    for submission, names in overrides.owners.items():
        for name in (name for name in names if name not in listed_ids):
            words = set(words_of(name))
            if bearers := [listed.id for listed in roster if words < set(words_of(listed.id))]:
                yield submission, name, bearers


def _students(run: RunRecord, overrides: Overrides) -> list[StudentRecord]:
    """The list in its own order, then whoever is not in it, then submissions without an owner."""
    owners, trusts_dates = _owners(run, overrides)
    roster = {listed.id: listed for listed in run.class_list.roster}
    records = {name: StudentRecord(name, None, name=listed.name) for name, listed in roster.items()}
    ownerless = []
    for submission in run.submissions:
        names = list(dict.fromkeys(owners.get(submission.id, ())))
        has_another = any(name in records and records[name].submission for name in names)
        if submission.id not in owners or has_another:
            ownerless.append(submission)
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
    # A student may bear the name of another's submission, and must not share its entries.
    shown = {record.submission for record in (*records.values(), *ownerless)}
    keys = {
        name: f"{name} (-)" if name in shown and record.submission != name else name
        for name, record in records.items()
    }
    for name, record in records.items():
        partners = [keys[other] for other in record.partners]
        under = (*partners, f"{name} (-)", keys[name], record.submission or keys[name])
        is_outsider = bool(roster) and name not in roster
        notices = [Message.of("list.outsider")] if is_outsider else []
        records[name] = replace(
            record,
            filed_under=tuple(dict.fromkeys(under)),
            filed_as=(keys[name], *partners),
            # Any submission without an owner may be theirs.
            owner_in_doubt=record.submission is None and bool(ownerless),
            notices=(*notices, *record.notices),
        )
    return [*records.values(), *(_ownerless(own, own.id in records) for own in ownerless)]


def matcher_of(run: RunRecord, claims: Sequence[Claim] | None = None) -> Matcher:
    if claims is None:
        claims = [submission.claim for submission in run.submissions]
    return Matcher(run.class_list, claims, run.platform, f"{run.outline.id} {run.outline.file}")


def enrolled(run: RunRecord, overrides: Overrides) -> RunRecord:
    """The teacher may have said whose the submissions are since the run was saved."""
    if run.students and not run.submissions:  # an anonymous run has no names to match
        return run
    return replace(run, students=tuple(_students(run, overrides)))


def _add_teammates(
    owners: dict[str, list[str]], roster: Sequence[RosterEntry], matched: Collection[str]
) -> None:
    """When one member of a team has handed in, the submission is the whole team's."""
    teams = defaultdict(list)
    for listed in roster:
        teams[listed.team].append(listed.id)
    teams.pop("", None)
    submission_of = {name: submission for submission, names in owners.items() for name in names}
    for members in teams.values():
        submissions = {submission_of[name] for name in members if name in submission_of}
        if len(submissions) == 1 and (submission := submissions.pop()) in matched:
            owners[submission] += [name for name in members if name not in submission_of]


def _ownerless(submission: StudentRecord, clashes: bool) -> StudentRecord:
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
    """All that the teacher has entered about a student, their partners or their submission."""
    return merged(overrides, record.keys)


def merged(overrides: Overrides, keys: Iterable[str]) -> StudentOverrides:
    parts = [overrides.students[key] for key in keys if key in overrides.students]
    return reduce(lambda below, above: above.over(below), parts) if parts else overrides.about("")


def with_student_overrides(
    overrides: Overrides, record: StudentRecord, entered: StudentOverrides
) -> Overrides:
    """Writes what differs, and nothing else, for the student and for their partners."""
    before, students = student_overrides_of(overrides, record), dict(overrides.students)
    fields = {name: value for name, value in vars(entered).items() if value != vars(before)[name]}
    if "comment" in fields:
        fields["comment_work"] = entered.comment_work
    entries = dict.fromkeys(before.checks) | entered.checks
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
