"""Graders on this machine, each in a process of its own with its own sandbox."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from grader.classroom.executor import Executor
from grader.classroom.pool import Pool
from grader.classroom.teachers_grader import teachers_grader
from grader.grading.grader import Grader
from grader.model.plan import Plan
from grader.model.results import Findings
from grader.model.submission import Submission


def _grade(grader: Grader, submissions: list[Submission]) -> list[Findings]:
    found = []
    for submission in submissions:
        found.append(grader.grade(submission))
        gc.collect(0)  # its syntax trees, while they are still in the processor's cache
    return found


class LocalExecutor(Executor):
    def __init__(self, plan: Plan, jobs: int, secrets: Iterable[Path] = ()) -> None:
        super().__init__(plan, jobs)
        self._pool = Pool(jobs, partial(teachers_grader, plan, tuple(secrets)))

    def isolation(self) -> str:
        return self._pool.submit(Grader.isolation).result()

    def submit(self, submissions: list[Submission]) -> Future[list[Findings]]:
        return self._pool.submit(_grade, submissions)

    def close(self, at_once: bool = False) -> None:
        self._pool.close(at_once)
