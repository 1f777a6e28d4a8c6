"""Where a run stands: its students' digests and marks, under the teacher's latest decisions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from grader.decisions import Decisions, Personal
from grader.errors import UsageError
from grader.findings import Message
from grader.marks import Mark, mark
from grader.outline import Outline
from grader.run.enrolment import enrol, personal_of
from grader.run.folder import RunFolder
from grader.run.records import Digest, Row, Run

WHOLE_MARK = "mark"  # no check has this key, which lacks a slash

# `unsettled` is a copy without its owner; `unmatched`, a student whose copy it may be.
State = Literal["final", "provisional", "no_mark", "missing", "unsettled", "unmatched"]

_NOTHING = Digest("", "", {}, missing=True)


@dataclass(frozen=True)
class Student:
    row: Row
    digest: Digest
    personal: Personal
    mark: Mark

    @property
    def work(self) -> str:
        """What an entry records of the files that the teacher saw."""
        return self.digest.work or "none"

    @property
    def outdated(self) -> list[str]:
        """Checks marked by hand on work that has changed since."""
        entries = [*self.personal.checks.items(), (WHOLE_MARK, self.personal.mark)]
        return [key for key, entry in entries if entry and entry.work not in ("", self.work)]

    @property
    def state(self) -> State:
        if self.mark.unsettled:
            return "unsettled" if self.row.copy else "unmatched"
        if self.mark.score is None:
            return "missing" if self.digest.missing else "no_mark"
        return "final" if self.mark.final else "provisional"

    @property
    def waits(self) -> bool:
        """For points that the teacher has yet to give."""
        return self.state in ("provisional", "no_mark")

    def is_left_to_teacher(self, key: str) -> bool:
        """Whether the grader gave no verdict on that check. It stays so once it is marked."""
        waived = self.mark.checks[key].waived
        return bool(waived) or self.digest.statuses.get(key) in ("pending", "error")

    def waits_on(self, key: str) -> bool:
        whole = self.personal.mark
        return self.mark.checks[key].is_open and not (whole and whole.points is not None)


def student_of(outline: Outline, decisions: Decisions, row: Row, digest: Digest | None) -> Student:
    digest = digest or _NOTHING
    personal = personal_of(decisions, row)
    statuses = None if digest.missing else digest.statuses
    date = row.handed_in or (row.file_date if decisions.policy.file_dates else None)
    own = mark(outline, statuses, decisions.policy, personal, date, digest.to_do)
    # A mark given by hand to a student without a copy stands, whoever the copies turn out to be.
    if row.unsettled and (row.copy or not own.final):
        own = replace(own, final=False, unsettled=True)
    return Student(row, digest, personal, own)


@dataclass(frozen=True)
class Standing:
    folder: RunFolder
    run: Run
    decisions: Decisions
    students: list[Student]

    def names(self, state: State) -> list[str]:
        return [student.row.id for student in self.students if student.state == state]

    def under(self, decisions: Decisions) -> Standing:
        """The same run under other decisions. Only the marks that they touch are redone."""
        run = (
            self.run
            if decisions.owners == self.decisions.owners
            else _enrolled(self.run, decisions)
        )
        same_policy = decisions.policy == self.decisions.policy
        earlier = {student.row.id: student for student in self.students}
        digests = {student.row.copy: student.digest for student in self.students}

        def student(row: Row) -> Student:
            known = earlier.get(row.id) if same_policy else None
            if known and known.row == row and known.personal == personal_of(decisions, row):
                return known
            digest = digests.get(row.copy) or _digest(self.folder, row)
            return student_of(run.outline, decisions, row, digest)

        return Standing(self.folder, run, decisions, list(map(student, run.rows)))


def read_standing(folder: RunFolder) -> Standing:
    run, decisions = folder.run(), folder.decisions()
    run = _enrolled(run, decisions)
    students = [student_of(run.outline, decisions, row, _digest(folder, row)) for row in run.rows]
    return Standing(folder, run, decisions, students)


def _enrolled(run: Run, decisions: Decisions) -> Run:
    """The teacher may have settled whose the copies are since the run was saved."""
    if not run.copies:
        return run
    rows = enrol(run.copies, run.class_list, run.platform, run.outline, decisions)
    return replace(run, rows=tuple(rows))


def _digest(folder: RunFolder, row: Row) -> Digest | None:
    digest = folder.digest(row.copy, row.key) if row.copy else None
    if row.copy and not digest:
        raise UsageError(Message.of("usage.not_a_run", path=folder.path))
    return digest
