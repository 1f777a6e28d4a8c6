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

from grader.execution.isolation import attempt
from grader.planning.store import sandboxes_hiding
from grader.worker.protocol import MEMORY_BYTES

_CANARY = "GRADER_CANARY"


def examine() -> tuple[list[str], dict[str, str]]:
    """The layers that took, and for each thing tried: `kernel`, `guard` or `open`."""
    with ExitStack() as stack:
        os.environ[_CANARY] = "1"
        stack.callback(os.environ.pop, _CANARY)
        sandbox = stack.enter_context(closing(sandboxes_hiding([]))).preloading(())
        levels = {}
        for name, expression in _trials(stack):
            succeeds = (
                bool(attempt(sandbox, expression(), guard)[0].values) for guard in (False, True)
            )
            levels[name] = "kernel" if not next(succeeds) else "open" if next(succeeds) else "guard"
        return attempt(sandbox, "0", guard=True)[1], levels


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
    # Written to and held for a while: on macOS the judge has to see the pages in use.
    hold = "__import__('threading').Event().wait(1)"
    yield "memory", lambda: f"len([b'x' * {MEMORY_BYTES * 5 // 4}, {hold}])"
