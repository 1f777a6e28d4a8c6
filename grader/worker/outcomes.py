"""Says how a run ended when it gave no value."""

from __future__ import annotations

import errno
from typing import Any

from grader.values.encode import TooBigError
from grader.worker.limits import Limits
from grader.worker.protocol import RAISED, STOPPED


def describe(error: BaseException | None, limits: Limits) -> list[Any]:
    if limits.reached:
        return [STOPPED, *limits.reached]
    assert error is not None
    frames = limits.frames_of(error)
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
    return [RAISED, [kind.__name__ for kind in type(error).__mro__[:-1]], message, frames]
