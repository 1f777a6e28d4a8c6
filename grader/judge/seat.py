"""One judge with its sandboxes. A fault of the grader becomes a status, never a zero."""

from __future__ import annotations

import os
from functools import cached_property

from grader.batches import Plan
from grader.errors import GraderError
from grader.exercise import Submission
from grader.findings import Failure, Findings, Message, TaskFindings, Verdict
from grader.judge.isolation import isolation_level
from grader.judge.stage import Sandboxes
from grader.judge.student import Aids, Judge


class Seat:
    def __init__(self, plan: Plan, sandboxes: Sandboxes, aids: Aids | None = None) -> None:
        self._plan, self._sandboxes, self._aids = plan, sandboxes, aids
        sandboxes.preloading(plan.preload)  # it starts while the first file is being read

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._plan, self._sandboxes, self._aids)

    def isolation(self) -> str:
        return isolation_level(self._sandboxes.preloading(self._plan.preload))

    def judge(self, submission: Submission) -> Findings:
        try:
            return self._judge.judge(submission)
        except Exception as error:
            if os.environ.get("GRADER_DEBUG"):
                raise
            self.close()  # the next student gets new sandboxes
            fault = error.message if isinstance(error, GraderError) else repr(error)
            return faulted(self._plan, submission.student, fault)

    def close(self) -> None:
        if judge := vars(self).pop("_judge", None):
            judge.close()
        self._sandboxes.close()


def faulted(plan: Plan, student: str, detail: object) -> Findings:
    verdict = Verdict("error", Failure(Message.of("fault", detail=detail)))
    tasks = plan.exercise.tasks
    return Findings(student, {t.id: TaskFindings({c.id: verdict for c in t.checks}) for t in tasks})
