"""From copies and a class list to the students of a run. Nothing is run, so it is always redone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.decisions import Decisions, Personal
from grader.findings import Message
from grader.intake.class_list import ClassList, Pupil
from grader.intake.copies import Copy
from grader.intake.names import Claim, Matcher, same_name, words_of
from grader.outline import Outline
from grader.run.records import Row


def row_of(copy: Copy) -> Row:
    return Row(
        copy.id,
        copy.id,
        number=copy.number,
        handed_in=copy.handed_in,
        commit=copy.commit,
        notices=copy.notices,
        name=copy.name or copy.id,
    )


def enrol(
    copies: Sequence[Row], listed: ClassList, platform: str, outline: Outline, decisions: Decisions
) -> list[Row]:
    """The list in its own order, then whoever is not in it, then the copies of nobody so far."""
    settled = {c.id: decisions.owners[c.id] for c in copies if c.id in decisions.owners}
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
    copy_ids = {copy.id for copy in copies}
    rows = {name: Row(name, None, name=pupil.name) for name, pupil in pupils.items()}
    unsettled = []
    for copy in copies:
        names = list(dict.fromkeys(owners.get(copy.id, ())))
        if copy.id not in owners or any(name in rows and rows[name].copy for name in names):
            unsettled.append(copy)
            continue
        dates = [pupils[name].handed_in for name in names if name in pupils and trusts_dates]
        # The teacher's entries follow the copy, whatever its owners come to be called.
        filed = (*(name for name in names if name not in copy_ids), copy.id)
        for name in names:
            rows[name] = replace(
                copy,
                id=name,
                name=pupils[name].name if name in pupils else name,
                handed_in=copy.handed_in or min(filter(None, dates), default=None),
                partners=tuple(other for other in names if other != name),
                filed_under=filed,
            )
    for name, row in rows.items():
        if row.copy is None and name in copy_ids:
            row = replace(row, filed_under=(f"{name} (-)",))
        if row.copy is None and unsettled:  # any of those copies may be theirs
            row = replace(row, unsettled=True)
        if pupils and name not in pupils:
            row = replace(row, notices=(Message.of("list.outsider"), *row.notices))
        rows[name] = row
    return [*rows.values(), *(_unsettled(copy, copy.id in rows) for copy in unsettled)]


def _add_teammates(
    owners: dict[str, list[str]], pupils: Sequence[Pupil], matched: Collection[str]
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


def _unsettled(copy: Row, clashes: bool) -> Row:
    return replace(
        copy,
        id=f"{copy.id} (?)" if clashes else copy.id,
        unsettled=True,
        filed_under=(copy.id,),
    )


def row_named(name: str, rows: Sequence[Row]) -> Row | None:
    """The one student whom a typed name spells, whatever its accents, case and word order."""
    words = words_of(name)
    found = [row for row in rows if row.id == name]
    found = found or [row for row in rows if same_name(words, words_of(row.name or row.id))]
    return found[0] if len(found) == 1 else None


def personal_of(decisions: Decisions, row: Row) -> Personal:
    """All that the teacher has entered about a student, or about their copy."""
    parts = [decisions.students[key] for key in row.keys if key in decisions.students]
    merged = parts[0] if parts else decisions.about("")
    for part in parts[1:]:
        filled = {name: value for name, value in vars(part).items() if value}
        merged = replace(replace(merged, **filled), checks=merged.checks | part.checks)
    return merged


def with_personal(decisions: Decisions, row: Row, personal: Personal) -> Decisions:
    students = {key: value for key, value in decisions.students.items() if key not in row.keys}
    if personal != Personal():
        students[row.keys[-1]] = personal
    return replace(decisions, students=dict(sorted(students.items())))


def follow_renames(decisions: Decisions, before: Sequence[Row], now: Sequence[Copy]) -> Decisions:
    """A copy's id gains its platform number on the day a namesake hands in."""
    ids = {(copy.name, copy.number): copy.id for copy in now if copy.number}
    moved = {copy.id: ids.get((copy.name, copy.number), copy.id) for copy in before}
    return replace(
        decisions,
        students={moved.get(key, key): value for key, value in decisions.students.items()},
        owners={moved.get(key, key): value for key, value in decisions.owners.items()},
    )
