"""What an export is asked for, and what all of them agree on."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.entries.alerts import some_of
from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.classroom.intake.class_list import ClassList, RosterEntry
from grader.classroom.intake.names import Claim, Matcher
from grader.files import write_atomically
from grader.locale import Wording
from grader.message import Message


@dataclass
class ExportRequest:
    gradebook: Gradebook
    out: Path
    words: Wording
    worksheet: Path | None = None
    column: str | None = None
    with_text: bool = False  # the anonymous export keeps comments and printed text
    missing: str | float | None = None  # what stands for work that was not handed in
    said: list[Message] = field(default_factory=list)  # for the teacher, once it is done

    def write(self, name: str, content: bytes) -> None:
        write_atomically(self.out / name, content)
        self.said.append(Message.of("export.written", path=self.out / name))

    def warn(self, key: str, names: list[str]) -> None:
        if names:
            self.said.append(Message.of(key, names=some_of(names)))

    def mark_of(self, student: MarkedStudent, out_of: float | None = None) -> str | float | None:
        """None unless it is final. `out_of` is the receiver's scale, if it has its own."""
        mark = student.mark
        value = {"final": mark.score, "missing": self.missing}.get(student.state)
        if isinstance(value, int | float) and out_of and mark.out_of:
            return min(out_of, round(value * out_of / mark.out_of, 2))
        return value

    def placed(self, class_list: ClassList) -> dict[RosterEntry, MarkedStudent]:
        """The student of the run behind each row of a platform's own table."""
        run = self.gradebook.run
        students = {s.id: s for s in self.gradebook.students}
        named = [s.record for s in students.values() if not s.record.owner_in_doubt]
        # Partners bear the number of their shared submission, which says nothing of each.
        by_student = [Claim(r.id, r.name or r.id, "" if r.partners else r.number) for r in named]
        found: dict[RosterEntry, MarkedStudent] = {}
        for name, roster in Matcher(class_list, by_student, run.platform).owners().items():
            found |= dict.fromkeys(roster, students[name])
        # The platform may spell a name its own way, or keep it hidden.
        done = {student.id for student in found.values()}
        left = {record.submission: record.id for record in named if record.id not in done}
        unplaced = [s.claim._replace(id=left[s.id]) for s in run.submissions if s.id in left]
        for name, roster in Matcher(class_list, unplaced, run.platform).owners().items():
            found |= {listed: students[name] for listed in roster if listed not in found}
        done = {student.id for student in found.values()}
        lost = [s.id for s in students.values() if s.id not in done and s.record.submission]
        self.warn("export.unplaced", lost)
        return found
