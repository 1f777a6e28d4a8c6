"""Judges working side by side, each in a process of its own with its own sandbox."""

from __future__ import annotations

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from grader.batches import Plan
from grader.exercise import Submission
from grader.findings import Findings
from grader.judge.seat import Seat, faulted
from grader.run.seat import teachers_seat

Tag = TypeVar("Tag")


_seat: Seat  # of this process, when it is one of a panel's


def _sit(plan: Plan, secrets: tuple[Path, ...]) -> None:
    global _seat
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    _seat = teachers_seat(plan, secrets)
    multiprocessing.util.Finalize(None, _seat.close, exitpriority=0)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _judge(submission: Submission) -> Findings:
    return _seat.judge(submission)


def _isolation() -> str:
    return _seat.isolation()


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Panel:
    def __init__(self, plan: Plan, jobs: int, secrets: Iterable[Path] = ()) -> None:
        self.plan, self.jobs = plan, min(jobs, 60)  # Windows can wait on no more
        self._seating = plan, tuple(secrets)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Panel:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.close(at_once=failure is not None)

    def _executor(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            self._pool = ProcessPoolExecutor(self.jobs, context, _sit, self._seating)
        return self._pool

    def isolation(self) -> str:
        return self._executor().submit(_isolation).result()

    def submit(self, submission: Submission) -> Future[Findings]:
        try:
            return self._executor().submit(_judge, submission)
        except BrokenExecutor:
            self.close()
            return self._executor().submit(_judge, submission)

    def close(self, at_once: bool = False) -> None:
        for child in multiprocessing.active_children() if at_once and self._pool else ():
            child.terminate()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    def judge_all(self, jobs: Iterable[tuple[Tag, Submission]]) -> Iterator[tuple[Tag, Findings]]:
        """In the order in which they finish. Only a few submissions are in memory at once."""
        running: dict[Future[Findings], tuple[Tag, Submission]] = {}
        interrupted: list[tuple[Tag, Submission]] = []

        def finished(most_left: int) -> Iterator[tuple[Tag, Findings]]:
            while len(running) > most_left:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    job = running.pop(future)
                    if future.exception():
                        interrupted.append(job)
                    else:
                        yield job[0], future.result()

        for job in jobs:
            running[self.submit(job[1])] = job
            yield from finished(3 * self.jobs)
        yield from finished(0)
        # A judge died. Each of its students is tried alone, so that only the cause gets an error.
        for tag, submission in interrupted:
            future = self.submit(submission)
            error = future.exception()
            yield (
                tag,
                faulted(self.plan, submission.student, repr(error)) if error else future.result(),
            )
