"""One judge with its sandboxes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.batches import Given, Plan
from grader.errors import GraderError
from grader.exercise import Property, Submission
from grader.findings import Failure, Findings, Message, TaskFindings, Verdict
from grader.judge.isolation import isolation_level
from grader.judge.student import Judge
from grader.plan.store import sandboxes_hiding, secrets_of


class Seat:
    """A fault of the grader becomes a status, never a zero."""

    def __init__(self, plan: Plan, secrets: Iterable[Path] = ()) -> None:
        self._plan = plan
        self._sandboxes = sandboxes_hiding([*secrets_of(plan.exercise), *secrets])
        self._sandboxes.preloading(plan.preload)  # it starts while the first file is being read

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._plan, self._sandboxes, self._search)

    @cached_property
    def _drawer(self) -> Any:
        from grader.plan.drawing import Drawer

        return Drawer(self._plan.exercise)

    def _search(self, check: Property, fails: Callable[[Given], bool]) -> None:
        self._drawer.search(check, fails)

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
