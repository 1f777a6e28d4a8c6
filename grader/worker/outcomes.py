"""Says how a run ended when it gave no value."""

from __future__ import annotations

import errno
import sys
from typing import Any

from grader.values.encode import TooBigError
from grader.worker.limits import Limits
from grader.worker.protocol import RAISED, STOPPED

_COSTLY_DEPTH = 5000  # too slow to reach again on every case


def describe(error: BaseException | None, limits: Limits) -> list[Any]:
    if limits.reached:
        return [STOPPED, *limits.reached]
    assert error is not None
    limits.obstacles.note(error)
    frames = limits.frames_of(error)
    if isinstance(error, RecursionError):
        frames = frames[:-1] or frames  # the last call may have had no room to begin
        if sys.getrecursionlimit() > _COSTLY_DEPTH:
            return [STOPPED, "depth", frames]
    if isinstance(error, TooBigError):
        return [STOPPED, "size", frames]
    if isinstance(error, MemoryError):
        return [STOPPED, "memory", frames]
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
        return [STOPPED, "disk", frames]
    try:
        message = str(error)[:500]
    except BaseException:
        message = ""
    if limits.reached:  # by its own `__str__`
        return [STOPPED, *limits.reached]
    return [RAISED, [kind.__name__ for kind in type(error).__mro__[:-1]], message, frames]
