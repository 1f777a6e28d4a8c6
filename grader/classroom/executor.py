"""Shares a class's submissions among graders that work side by side, wherever they run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event
from typing import TypeVar

from grader.errors import Cancelled
from grader.grading.grader import faulted
from grader.model.plan import Plan
from grader.model.results import Findings
from grader.model.submission import Submission

Tag = TypeVar("Tag")

CANCEL_SECONDS = 0.1  # how often a wait looks whether it was cancelled
_MAX_IN_A_BUNDLE = 16
_MAX_BUNDLE_BYTES = 1 << 20
_BUNDLES_AHEAD = 3  # for each grader
_BUNDLES_BEFORE_GROWING = 8  # for each grader


class Executor(ABC):
    def __init__(self, plan: Plan, jobs: int) -> None:
        self.plan, self.jobs = plan, jobs

    @abstractmethod
    def isolation(self) -> str: ...

    @abstractmethod
    def submit(self, submissions: list[Submission]) -> Future[list[Findings]]: ...

    @abstractmethod
    def close(self, at_once: bool = False) -> None: ...

    def __enter__(self) -> Executor:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.close(at_once=failure is not None)

    def grade_all(
        self, tagged: Iterable[tuple[Tag, Submission]], cancel: Event
    ) -> Iterator[tuple[Tag, Findings]]:
        """In the order in which they finish. Only a few submissions are in memory at once."""
        running: dict[Future[list[Findings]], list[tuple[Tag, Submission]]] = {}
        interrupted: list[tuple[Tag, Submission]] = []

        def finished(most_left: int) -> Iterator[tuple[Tag, Findings]]:
            while len(running) > most_left:
                for future in _first_done(running, cancel):
                    bundle = running.pop(future)
                    if future.exception():
                        interrupted.extend(bundle)
                    else:
                        yield from zip((tag for tag, _ in bundle), future.result(), strict=True)

        for bundle in _bundles(tagged, self.jobs):
            running[self.submit([submission for _, submission in bundle])] = bundle
            yield from finished(_BUNDLES_AHEAD * self.jobs)
        yield from finished(0)
        # A grader died. Each of its submissions is tried alone, so that only the cause is faulted.
        for tag, submission in interrupted:
            (future,) = _first_done([self.submit([submission])], cancel)
            if error := future.exception():
                yield tag, faulted(self.plan, submission.student, repr(error))
            else:
                yield tag, future.result()[0]


def _first_done(
    futures: Iterable[Future[list[Findings]]], cancel: Event
) -> set[Future[list[Findings]]]:
    while not cancel.is_set():
        if done := wait(futures, CANCEL_SECONDS, FIRST_COMPLETED).done:
            return done
    raise Cancelled


def _bundles(
    tagged: Iterable[tuple[Tag, Submission]], graders: int
) -> Iterator[list[tuple[Tag, Submission]]]:
    """Fewer messages for a large class. They start small, so that a small one uses every grader."""
    bundle, size = [], 0
    for count, (tag, submission) in enumerate(tagged):
        bundle.append((tag, submission))
        size += sum(map(len, submission.files.values()))
        wanted = min(count / (_BUNDLES_BEFORE_GROWING * graders), _MAX_IN_A_BUNDLE)
        if len(bundle) >= wanted or size > _MAX_BUNDLE_BYTES:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle
