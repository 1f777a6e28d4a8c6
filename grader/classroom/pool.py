"""Processes that each build one costly object, and keep it for all the calls that they answer."""

from __future__ import annotations

import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache, partial
from typing import Any, Generic, Protocol, TypeVar

_MOST_PROCESSES = 60  # Windows can wait on no more


class Closable(Protocol):
    def close(self) -> None: ...


Resident = TypeVar("Resident", bound=Closable)
Result = TypeVar("Result")

_resident: Callable[[], Any]  # of this process, when it is one of a pool's


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _move_in(build: Callable[[], Closable]) -> None:
    global _resident
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _resident = cache(partial(_built, build))  # within a call, which can report what goes wrong


def _built(build: Callable[[], Closable]) -> Closable:
    resident = build()
    multiprocessing.util.Finalize(None, resident.close, exitpriority=0)
    gc.freeze()
    return resident


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _call(function: Callable[..., Result], *arguments: object) -> Result:
    return function(_resident(), *arguments)


class Pool(Generic[Resident]):
    """It starts with the first call, and again after one of its processes has died."""

    def __init__(self, size: int, build: Callable[[], Resident]) -> None:
        self._size, self._build = min(size, _MOST_PROCESSES), build
        self._executor: ProcessPoolExecutor | None = None

    def _started(self) -> ProcessPoolExecutor:
        if self._executor is None:
            context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            self._executor = ProcessPoolExecutor(self._size, context, _move_in, (self._build,))
        return self._executor

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """`function` gets a resident, then the arguments."""
        try:
            return self._started().submit(_call, function, *arguments)
        except BrokenExecutor:
            self.close()
            return self._started().submit(_call, function, *arguments)

    def close(self, at_once: bool = False) -> None:
        if self._executor is None:
            return
        if at_once:  # `terminate_workers` only comes with Python 3.14
            for child in list(self._executor._processes.values()):
                child.terminate()
        self._executor.shutdown(cancel_futures=True)
        self._executor = None
