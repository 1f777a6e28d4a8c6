"""The stand-in for a Job Object, where workers are spawned and `ps` exists."""

from __future__ import annotations

import subprocess
from typing import Any

from grader.sandbox.process import ResourceUse
from grader.worker.protocol import MEMORY_BYTES

DETACHED: dict[str, Any] = {"start_new_session": True}


class Job:
    def __init__(self, pid: int) -> None:
        self._pid = pid

    def usage(self) -> ResourceUse:
        command = ["ps", "-o", "time=", "-o", "state=", "-o", "rss=", "-p", str(self._pid)]
        fields = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()
        if len(fields) != 3:
            return ResourceUse(0, asleep=True)
        parts = reversed(fields[0].replace(",", ".").split(":"))
        seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
        # macOS does not enforce a limit on memory, so it is watched from here.
        over_memory = int(fields[2]) * 1024 > MEMORY_BYTES
        return ResourceUse(seconds, asleep=fields[1][0] in "SITZ", over_memory=over_memory)

    def close(self) -> None:
        pass
