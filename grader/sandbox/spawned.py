"""Windows and macOS: each worker is a fresh Python, spoken to through pipes."""

from __future__ import annotations

import os
import queue
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

from grader.errors import SandboxError
from grader.message import Message
from grader.sandbox.process import Process, ResourceUse, Sandbox, environment, python_command
from grader.worker import protocol
from grader.worker.scratch import remove_folder

if sys.platform == "win32":
    from grader.sandbox.windows import DETACHED, Job
else:
    from grader.sandbox.posix import DETACHED, Job


class SpawningSandbox(Sandbox):
    def __init__(self, policy: dict[str, Any]) -> None:
        self._policy, self._hash_seed = protocol.pack(policy), policy["hash_seed"]

    def start(self) -> Process:
        try:
            process = _Spawned(self._hash_seed)
        except OSError as error:
            raise SandboxError(Message.of("sandbox.no_start", detail=error)) from error
        process.send(self._policy)  # it runs nothing before this, so it is in its job by then
        return process


def _font_cache() -> str:
    """Matplotlib takes seconds to list the fonts. A worker does so before it runs any code."""
    return os.path.join(tempfile.gettempdir(), "grader-fonts")  # the user's own, off Linux


class _Spawned(Process):
    # Windows cannot tell a sleeping process from one that waits for a processor, but it gives
    # the latter one within 4 seconds.
    max_idle_seconds = 5.0

    def __init__(self, hash_seed: int) -> None:
        self.scratch = self._folder = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._child = subprocess.Popen(
            python_command("grader.worker.main", "work_on_standard_streams"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment(hash_seed) | {"MPLCONFIGDIR": _font_cache()},
            cwd=self._folder,
            **DETACHED,
        )
        self._job = Job(self._child.pid)
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._received: queue.Queue[bytes] = queue.Queue(maxsize=64)
        # Pipes have no timeout on Windows, so threads do the waiting.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, daemon=True).start()

    def _read(self) -> None:
        assert self._child.stdout
        with suppress(OSError), self._child.stdout as stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                self._received.put(chunk)
        self._received.put(b"")

    def _write(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as stream:
            while data := self._unsent.get():
                stream.write(data)
                stream.flush()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._received.get(timeout=timeout)
        except queue.Empty:
            return None

    def usage(self) -> ResourceUse:
        return self._job.usage()

    def end(self) -> None:
        self._unsent.put(b"")
        self._job.close()
        self._child.kill()
        self._child.wait()
        while self._reader.is_alive() and self.receive(1):  # it may be waiting on a full queue
            pass
        remove_folder(self._folder)
