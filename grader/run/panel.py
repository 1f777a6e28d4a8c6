"""Judges working side by side, each in a process of its own with its own sandbox."""

from __future__ import annotations

import gc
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

_MAX_IN_A_BUNDLE = 16
_MAX_BUNDLE_BYTES = 1 << 20

_seat: Seat  # of this process, when it is one of a panel's


def _sit(plan: Plan, secrets: tuple[Path, ...]) -> None:
    global _seat
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    _seat = teachers_seat(plan, secrets)
    multiprocessing.util.Finalize(None, _seat.close, exitpriority=0)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    gc.freeze()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _judge(submissions: list[Submission]) -> list[Findings]:
    found = []
    for submission in submissions:
        found.append(_seat.judge(submission))
        gc.collect(0)  # its syntax trees, while they are still in the processor's cache
    return found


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

    def submit(self, submissions: list[Submission]) -> Future[list[Findings]]:
        try:
            return self._executor().submit(_judge, submissions)
        except BrokenExecutor:
            self.close()
            return self._executor().submit(_judge, submissions)

    def close(self, at_once: bool = False) -> None:
        for child in multiprocessing.active_children() if at_once and self._pool else ():
            child.terminate()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    def judge_all(self, jobs: Iterable[tuple[Tag, Submission]]) -> Iterator[tuple[Tag, Findings]]:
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
