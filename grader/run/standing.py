"""Where a run stands: its students' digests and marks, under the teacher's latest decisions."""

from __future__ import annotations

from dataclasses import dataclass

from grader.decisions import Decisions, Personal
from grader.errors import UsageError
from grader.findings import Message
from grader.marks import Mark, mark
from grader.outline import Outline
from grader.run.folder import RunFolder
from grader.run.records import Digest, Row, Run

_NO_WORK = Digest("", "", {}, missing=True)


@dataclass(frozen=True)
class Student:
    row: Row
    digest: Digest
    personal: Personal
    mark: Mark

    @property
    def outdated(self) -> list[str]:
        """Checks marked by hand on work that has changed since."""
        entries = self.personal.checks.items()
        return [key for key, entry in entries if entry.work not in ("", self.digest.work)]


def student_of(outline: Outline, decisions: Decisions, row: Row, digest: Digest | None) -> Student:
    digest = digest or _NO_WORK
    personal = decisions.about(row.id)
    statuses = None if digest.missing else digest.statuses
    return Student(
        row, digest, personal, mark(outline, statuses, decisions.policy, personal, row.handed_in)
    )


@dataclass(frozen=True)
class Standing:
    folder: RunFolder
    run: Run
    decisions: Decisions
    students: list[Student]


def read_standing(folder: RunFolder) -> Standing:
    run, decisions = folder.run(), folder.decisions()
    students = []
    for row in run.rows:
        digest = folder.digest(row.copy, row.key) if row.copy else None
        if row.copy and not digest:
            raise UsageError(Message.of("usage.not_a_run", path=folder.path))
        students.append(student_of(run.outline, decisions, row, digest))
    return Standing(folder, run, decisions, students)
