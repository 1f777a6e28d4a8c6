"""A worker's life: write the scratch folder, confine itself, then answer requests."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import IO, Any, NoReturn

from grader.worker import protocol
from grader.worker.adapters import adapt_libraries
from grader.worker.confine.guard import Guard
from grader.worker.runner import Runner

if sys.platform == "linux":
    from grader.worker.confine.linux import confine
elif sys.platform == "win32":
    from grader.worker.confine.windows import confine
else:
    from grader.worker.confine.macos import confine


class Worker:
    """Making one does all that is the same for every student, so that forks can share it.

    That includes putting stand-ins for `open`, `input`, the clocks and the output in this process.
    """

    def __init__(self, policy: dict[str, Any]) -> None:
        self._policy = policy
        self._guard = Guard(policy)
        self._silence = os.open(os.devnull, os.O_RDWR)
        self._runner = Runner()

    def work(self, stream: IO[bytes], outgoing: int, scratch: str) -> NoReturn:
        setup = protocol.unpack(stream)
        if setup is None:
            os._exit(0)
        layers = confine(scratch, self._policy)
        for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"):
            os.environ[name] = scratch
        self._runner.move_in(scratch, outgoing, setup)
        if setup["guard"]:
            self._guard.install(scratch)
        self._runner.send(protocol.READY, layers)
        for descriptor in (0, 1, 2):
            os.dup2(self._silence, descriptor)
        try:
            while request := protocol.unpack(stream):
                self._runner.answer(request)
        finally:
            os._exit(0)  # without waiting for the student's threads


def preload(policy: dict[str, Any]) -> None:
    """The imports that are made before a worker confines itself, and before it sees any code."""
    adapt_libraries()
    os.getlogin = lambda: os.environ["USER"]  # a worker has no terminal to ask
    for module in policy["preload"]:
        with suppress(Exception):
            __import__(module)


def work_on_standard_streams() -> NoReturn:
    """The entry point of a worker that is a fresh process."""
    stream, outgoing = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
    policy = protocol.unpack(stream)
    assert policy is not None
    sys.path[:] = policy["path"]
    preload(policy)
    Worker(policy).work(stream, outgoing, os.path.realpath(os.getcwd()))
