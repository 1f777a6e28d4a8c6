"""Grades submissions one after the other. A fault of ours becomes a status, never a zero."""

from __future__ import annotations

import os
from functools import cached_property

from grader.errors import GraderError
from grader.execution.isolation import isolation_level
from grader.execution.submission_runner import Sandboxes
from grader.grading.submission_grader import Aids, SubmissionGrader
from grader.message import Message
from grader.model.plan import Plan
from grader.model.results import Failure, Findings, TaskFindings, Verdict
from grader.model.submission import Submission


class Grader:
    def __init__(self, plan: Plan, sandboxes: Sandboxes, aids: Aids | None = None) -> None:
        self._plan, self._sandboxes, self._aids = plan, sandboxes, aids
        sandboxes.preloading(plan.preload)  # it starts while the first file is being read

    @cached_property
    def _submission_grader(self) -> SubmissionGrader:
        return SubmissionGrader(self._plan, self._sandboxes, self._aids)

    def isolation(self) -> str:
        return isolation_level(self._sandboxes.preloading(self._plan.preload))

    def grade(self, submission: Submission) -> Findings:
        try:
            return self._submission_grader.grade(submission)
        except Exception as error:
            if os.environ.get("GRADER_DEBUG"):
                raise
            self.close()  # the next student gets new sandboxes
            fault = error.message if isinstance(error, GraderError) else repr(error)
            return faulted(self._plan, submission.student, fault)

    def close(self) -> None:
        if started := vars(self).pop("_submission_grader", None):
            started.close()
        self._sandboxes.close()


def faulted(plan: Plan, student: str, detail: object) -> Findings:
    verdict = Verdict("error", Failure(Message.of("fault", detail=detail), is_transient=True))
    tasks = plan.exercise.tasks
    return Findings(student, {t.id: TaskFindings({c.id: verdict for c in t.checks}) for t in tasks})
