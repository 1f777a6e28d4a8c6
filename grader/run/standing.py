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
NO_WORK = "none"  # stands for the digest of missing work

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
    def outdated(self) -> list[str]:
        """Checks marked by hand on work that has changed since."""
        entries = [*self.personal.checks.items(), (WHOLE_MARK, self.personal.mark)]
        work = self.digest.work or NO_WORK
        return [key for key, entry in entries if entry and entry.work not in ("", work)]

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


def student_of(outline: Outline, decisions: Decisions, row: Row, digest: Digest | None) -> Student:
    digest = digest or _NOTHING
    personal = personal_of(decisions, row)
    statuses = None if digest.missing else digest.statuses
    date = row.handed_in or (row.file_date if decisions.policy.file_dates else None)
    own = mark(outline, statuses, decisions.policy, personal, date)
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


def read_standing(folder: RunFolder) -> Standing:
    run, decisions = folder.run(), folder.decisions()
    if run.copies:  # the teacher may have settled whose they are
        rows = enrol(run.copies, run.class_list, run.platform, run.outline, decisions)
        run = replace(run, rows=tuple(rows))
    students = []
    for row in run.rows:
        digest = folder.digest(row.copy, row.key) if row.copy else None
        if row.copy and not digest:
            raise UsageError(Message.of("usage.not_a_run", path=folder.path))
        students.append(student_of(run.outline, decisions, row, digest))
    return Standing(folder, run, decisions, students)
