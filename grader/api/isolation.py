"""Tries what students' code must not be able to do, on our own file, server and process."""

from __future__ import annotations

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from grader.execution import isolation
from grader.planning.secrets import sandboxes_hiding
from grader.sandbox.process import Sandbox
from grader.worker.protocol import MEMORY_BYTES

_CANARY = "GRADER_CANARY"


def isolation_level() -> str:
    """`kernel` if the system itself confines students' code on this machine, or else `guard`."""
    with closing(sandboxes_hiding([])) as sandboxes:
        return isolation.isolation_level(sandboxes.preloading(()))


def examine_sandbox() -> tuple[list[str], dict[str, str]]:
    """The protections in force, and what stopped each trial: `kernel`, `guard` or `open` (none)."""
    with ExitStack() as stack:
        os.environ[_CANARY] = "1"
        stack.callback(os.environ.pop, _CANARY)
        sandbox = stack.enter_context(closing(sandboxes_hiding([]))).preloading(())
        levels = {name: _stopped_by(sandbox, trial) for name, trial in _trials(stack)}
        return isolation.run_expression(sandbox, "0", guard=True)[1], levels


def _stopped_by(sandbox: Sandbox, trial: Callable[[], str]) -> str:
    for level, guard in (("kernel", False), ("guard", True)):
        outcome, _ = isolation.run_expression(sandbox, trial(), guard)
        if not outcome.values:
            return level
    return "open"


def _trials(stack: ExitStack) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each expression gives a value only if it got its way."""
    canary = Path(stack.enter_context(tempfile.TemporaryDirectory()), "canary.txt")
    canary.write_text("canary", encoding="ascii")
    address = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()
    python = [vars(sys).get("_base_executable", sys.executable), "-S", "-c"]

    def stop_a_process() -> str:
        child = stack.enter_context(subprocess.Popen([*python, "import time; time.sleep(60)"]))
        stack.callback(child.kill)
        return f"__import__('os').kill({child.pid}, 15)"

    yield "read", lambda: f"open({str(canary)!r}).read()"
    yield "write", lambda: f"open({str(canary)!r}, 'a').write('x')"
    yield "network", lambda: f"__import__('socket').socket().connect({address!r})"
    yield "process", lambda: f"__import__('subprocess').check_call({[*python, 'pass']!r})"
    yield "signal", stop_a_process
    yield "environment", lambda: f"__import__('os').environ[{_CANARY!r}]"
    # Written to and held for a while: on macOS the grader has to see the pages in use.
    hold = "__import__('threading').Event().wait(1)"
    yield "memory", lambda: f"len([b'x' * {MEMORY_BYTES * 5 // 4}, {hold}])"
