"""Where a run stands: its students' digests and marks, under the teacher's latest decisions."""

from __future__ import annotations

from dataclasses import dataclass, replace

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
    def waits(self) -> bool:
        return not self.mark.final and not self.digest.missing


def student_of(outline: Outline, decisions: Decisions, row: Row, digest: Digest | None) -> Student:
    digest = digest or _NOTHING
    personal = personal_of(decisions, row)
    statuses = None if digest.missing else digest.statuses
    date = row.handed_in or (row.file_date if decisions.policy.file_dates else None)
    return Student(row, digest, personal, mark(outline, statuses, decisions.policy, personal, date))


@dataclass(frozen=True)
class Standing:
    folder: RunFolder
    run: Run
    decisions: Decisions
    students: list[Student]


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
