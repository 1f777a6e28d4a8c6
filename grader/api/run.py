"""A class that has been graded."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path

from grader.api.exercise import AnyPath
from grader.api.results import Result, task_results
from grader.classroom.gradebook import Gradebook, MarkedStudent, read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.errors import explaining_file_errors
from grader.message import Message
from grader.reports.student.feedback import Feedback, feedback_of
from grader.reports.whole_class.consensus import consensuses
from grader.reports.whole_class.disputes import disputes, disputes_alert
from grader.reports.whole_class.overview import class_alerts, summary


class Run:
    """The marks as they stood when the run was graded or opened, the teacher's entries included."""

    def __init__(self, gradebook: Gradebook) -> None:
        self.gradebook = gradebook
        self.path = gradebook.folder.path
        self.exercise = gradebook.run.outline.id
        self.isolation = gradebook.run.isolation

    def __repr__(self) -> str:
        return f"<Run of {self.exercise} in {self.path}>"

    def __fspath__(self) -> str:
        return str(self.path)

    @cached_property
    def students(self) -> list[Result]:
        return [self._result(student) for student in self.gradebook.students]

    @property
    def faults(self) -> list[str]:
        """The ids of the students on whom the grader itself failed."""
        return [s.id for s in self.gradebook.students if "error" in s.summary.statuses.values()]

    @property
    def messages(self) -> list[Message]:
        """What the teacher should be told: the mean, then whatever needs a look."""
        said, students = [summary(self.gradebook)], self.gradebook.students
        if self.isolation != "kernel":
            said.append(Message.of("class.guard"))
        said += class_alerts(self.gradebook)
        for agreed in consensuses(self.gradebook):
            said += [agreed.warning, agreed.example]
        if found := disputes(self.gradebook):
            said.append(disputes_alert(found))
        if waiting := sum(student.waits or student.state == "unsettled" for student in students):
            said.append(Message.of("run.waiting", count=waiting, run=self.path))
        return said

    def _result(self, student: MarkedStudent) -> Result:
        mark = student.mark
        tasks = task_results(self.gradebook.run.outline, mark, student.summary.growth)
        missing = student.summary.missing and not mark.owner_in_doubt
        feedback = partial(self._feedback, student)
        return Result(student.id, mark.score, mark.out_of, mark.final, missing, tasks, feedback)

    def _feedback(self, student: MarkedStudent) -> Feedback:
        gradebook = self.gradebook
        found = gradebook.folder.findings_of(student.record)
        settings = gradebook.overrides.settings.for_student(student.overrides)
        return feedback_of(gradebook.run.outline, found, student.mark, settings)


@explaining_file_errors()
def open_run(run: AnyPath) -> Run:
    """Read a run's folder. Neither the exercise nor the submissions are needed."""
    return Run(read_gradebook(RunFolder(Path(run))))
