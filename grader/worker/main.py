"""A worker's life: write the scratch folder, give up every right, then answer requests."""

from __future__ import annotations

import os
import sys
from typing import IO, Any, NoReturn

from grader.worker import protocol
from grader.worker.confine import guard
from grader.worker.runner import Runner

if sys.platform == "linux":
    from grader.worker.confine.linux import confine
elif sys.platform == "win32":
    from grader.worker.confine.windows import confine
else:
    from grader.worker.confine.macos import confine


def work(stream: IO[bytes], outgoing: int, scratch: str, policy: dict[str, Any]) -> NoReturn:
    setup = protocol.unpack(stream)
    if setup is None:
        os._exit(0)
    os.chdir(scratch)
    scratch = os.getcwd()
    layers = confine(scratch, policy)
    for path, content in setup["files"].items():
        try:
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "wb") as file:
                file.write(content)
        except OSError:  # a student's file whose name this system refuses
            if path in setup["essential"]:
                raise
    for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"):
        os.environ[name] = scratch
    runner = Runner(outgoing, list(setup["files"]), setup["draws"])
    silence = os.open(os.devnull, os.O_RDWR)
    if setup["guard"]:
        guard.install(scratch, policy)
    runner.send(protocol.READY, layers)
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    try:
        while request := protocol.unpack(stream):
            runner.answer(request)
    finally:
        os._exit(0)  # without waiting for the student's threads


def work_on_standard_streams() -> NoReturn:
    """The entry point of a worker that is a fresh process."""
    stream, outgoing = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
    policy = protocol.unpack(stream)
    assert policy is not None
    sys.path[:] = policy["path"]
    work(stream, outgoing, os.getcwd(), policy)
