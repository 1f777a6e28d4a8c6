"""Resource limits, on Linux and macOS."""

from __future__ import annotations

import sys
from contextlib import suppress

from grader.worker.protocol import SCRATCH_BYTES

if sys.platform != "win32":
    import resource


def limit_resources(address_space: int) -> None:
    if sys.platform != "win32":
        for limit, value in (
            (resource.RLIMIT_AS, address_space),
            (resource.RLIMIT_FSIZE, SCRATCH_BYTES),
            (resource.RLIMIT_NOFILE, 128),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_CPU, 600),  # ends a worker whose grader has gone
        ):
            with suppress(ValueError, OSError):  # already lower, or unknown to this system
                resource.setrlimit(limit, (value, value))
