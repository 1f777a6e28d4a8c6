"""Judges working side by side, each in a process of its own with its own sandbox."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from grader.classroom.pool import Pool
from grader.classroom.teachers_grader import teachers_grader
from grader.grading.grader import Grader, faulted
from grader.model.plan import Plan
from grader.model.results import Findings
from grader.model.submission import Submission

Tag = TypeVar("Tag")

_MAX_IN_A_BUNDLE = 16
_MAX_BUNDLE_BYTES = 1 << 20


def _grade(grader: Grader, submissions: list[Submission]) -> list[Findings]:
    found = []
    for submission in submissions:
        found.append(grader.grade(submission))
        gc.collect(0)  # its syntax trees, while they are still in the processor's cache
    return found


class LocalExecutor:
    def __init__(self, plan: Plan, jobs: int, secrets: Iterable[Path] = ()) -> None:
        self.plan, self.jobs = plan, jobs
        self._pool = Pool(jobs, partial(teachers_grader, plan, tuple(secrets)))

    def __enter__(self) -> LocalExecutor:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.close(at_once=failure is not None)

    def isolation(self) -> str:
        return self._pool.submit(Grader.isolation).result()

    def submit(self, submissions: list[Submission]) -> Future[list[Findings]]:
        return self._pool.submit(_grade, submissions)

    def close(self, at_once: bool = False) -> None:
        self._pool.close(at_once)

    def grade_all(self, jobs: Iterable[tuple[Tag, Submission]]) -> Iterator[tuple[Tag, Findings]]:
        """In the order in which they finish. Only a few submissions are in memory at once."""
        running: dict[Future[list[Findings]], list[tuple[Tag, Submission]]] = {}
        interrupted: list[tuple[Tag, Submission]] = []

        def finished(most_left: int) -> Iterator[tuple[Tag, Findings]]:
            while len(running) > most_left:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    bundle = running.pop(future)
                    if future.exception():
                        interrupted.extend(bundle)
                    else:
                        yield from zip((tag for tag, _ in bundle), future.result(), strict=True)

        for bundle in _bundles(jobs, self.jobs):
            running[self.submit([submission for _, submission in bundle])] = bundle
            yield from finished(3 * self.jobs)
        yield from finished(0)
        # A judge died. Each of its students is tried alone, so that only the cause gets an error.
        for tag, submission in interrupted:
            future = self.submit([submission])
            if error := future.exception():
                yield tag, faulted(self.plan, submission.student, repr(error))
            else:
                yield tag, future.result()[0]


def _bundles(
    jobs: Iterable[tuple[Tag, Submission]], judges: int
) -> Iterator[list[tuple[Tag, Submission]]]:
    """Fewer messages for a large class. They start small, so that a few copies use every judge."""
    bundle, size = [], 0
    for count, job in enumerate(jobs):
        bundle.append(job)
        size += sum(map(len, job[1].files.values()))
        if len(bundle) >= min(count / (8 * judges), _MAX_IN_A_BUNDLE) or size > _MAX_BUNDLE_BYTES:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle
