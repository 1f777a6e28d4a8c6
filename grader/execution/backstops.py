"""Waits for a worker's reply, with backstops for what counting steps cannot see.

Only processor time and time spent asleep are limited, so a busy machine changes nothing.
"""

from __future__ import annotations

from time import monotonic

from grader.sandbox.process import Process
from grader.worker import protocol
from grader.worker.scratch import is_overfull

LOAD_SECONDS = 15.0

_LOOK_EVERY = 0.05
_WHOLE_BATCH = 10  # times the limit of one case
END = protocol.line_start(protocol.END)
LOADING = protocol.line_start(protocol.LOADING)


def collect(
    process: Process, last: bytes, seconds: float, max_bytes: int
) -> tuple[list[bytes], str | None]:
    """The lines up to one that starts with `last`, and the limit that cut them short, if any."""
    received = bytearray()
    watch: _Watch | None = None
    next_look = monotonic() + _LOOK_EVERY
    limit = None
    while limit is None:
        chunk = process.receive(_LOOK_EVERY)
        if chunk == b"":
            limit = "crash"
        elif chunk:
            received += chunk
            if len(received) > max_bytes:
                limit = "size"
            elif chunk.endswith(b"\n") and received.startswith(last, _last_line(received)):
                break
        if limit is None and monotonic() >= next_look:
            watch = watch or _Watch(process, seconds, starting=last != END)
            limit = watch.look(received)
            next_look = monotonic() + _LOOK_EVERY
    if limit is None and process.scratch and is_overfull(process.scratch):
        limit = "disk"
    return bytes(received).split(b"\n")[:-1], limit


def _last_line(received: bytearray) -> int:
    return received.rfind(b"\n", 0, -1) + 1


class _Watch:
    def __init__(self, process: Process, seconds: float, starting: bool) -> None:
        self._process, self._seconds, self._starting = process, seconds, starting
        self._at_start = self._at_progress = self._cpu = process.usage().cpu_seconds
        self._lines = -1
        self._idle = self._idle_in_all = 0.0

    def look(self, received: bytearray) -> str | None:
        process = self._process
        usage = process.usage()
        if (lines := received.count(b"\n")) != self._lines:
            self._lines, self._at_progress, self._idle = lines, usage.cpu_seconds, 0.0
        if usage.asleep and usage.cpu_seconds == self._cpu:
            self._idle += _LOOK_EVERY
            self._idle_in_all += _LOOK_EVERY
        self._cpu = usage.cpu_seconds
        # A large library takes long to import, and may wait on a slow disk.
        importing = received.startswith(LOADING, _last_line(received))
        slack = LOAD_SECONDS if importing else 0.0
        if usage.over_memory:
            return "memory"
        if self._starting:  # no student's code has run yet
            return "idle" if self._idle + self._cpu - self._at_start > self._seconds else None
        if process.scratch and is_overfull(process.scratch):
            return "disk"
        if self._cpu - self._at_progress > max(self._seconds, slack):
            return "time"
        if self._cpu - self._at_start > self._seconds * _WHOLE_BATCH + LOAD_SECONDS:
            return "time"
        if self._idle > process.max_idle_seconds + slack:
            return "idle"
        return (
            "idle"
            if self._idle_in_all > process.max_idle_seconds * _WHOLE_BATCH + LOAD_SECONDS
            else None
        )
