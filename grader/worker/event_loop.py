"""Gives asyncio an event loop that needs no socket, and that skips its pauses as `sleep` does."""

from __future__ import annotations

import _thread
import errno
import time
from contextlib import closing, suppress
from importlib import import_module
from typing import Any, NoReturn


class _Loop:
    """What `asyncio.BaseEventLoop` leaves to its subclasses. It is its own selector."""

    _executor_shutdown_called: bool

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._woken = _thread.allocate_lock()
        self._jobs: set[object] = set()

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None or self._jobs or self._executor_shutdown_called:
            self._woken.acquire(timeout=-1 if timeout is None else timeout)  # threads really work
        elif timeout > 0:
            time.sleep(timeout)
        return []

    def _process_events(self, events: list[object]) -> None:
        pass

    def _write_to_self(self) -> None:
        with suppress(RuntimeError):  # woken already
            self._woken.release()

    def run_in_executor(self, *arguments: object) -> Any:
        job = super().run_in_executor(*arguments)  # type: ignore[misc]
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def _make_subprocess_transport(self, *arguments: object, **options: object) -> NoReturn:
        raise PermissionError(errno.EACCES, "not allowed while grading", "subprocess")


def _loop_class(asyncio: Any) -> Any:
    return type("EventLoop", (_Loop, asyncio.BaseEventLoop), {})


def run_to_end(coroutine: object) -> None:
    """For a top-level `await`. A self-check may itself be running in a notebook's loop."""
    asyncio: Any = import_module("asyncio")
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        with closing(_loop_class(asyncio)()) as loop:
            loop.run_until_complete(coroutine)
    finally:
        asyncio._set_running_loop(outer)


def use_own_loop(asyncio: Any) -> None:
    loop = _loop_class(asyncio)
    asyncio.new_event_loop = asyncio.events.new_event_loop = loop
    # Until Python 3.16, `get_event_loop` asks a policy, whose name changed in 3.14.
    for name in ("_get_event_loop_policy", "get_event_loop_policy"):
        if hasattr(asyncio.events, name):
            getattr(asyncio.events, name)()._loop_factory = loop
            break
