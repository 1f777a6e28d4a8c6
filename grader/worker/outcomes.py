"""Says how a run ended when it gave no value."""

from __future__ import annotations

import errno
import sys
from opcode import opmap
from typing import Any

from grader.values.encode import TooBigError
from grader.worker.limits import Limits
from grader.worker.protocol import RAISED, STOPPED

_COSTLY_DEPTH = 5000  # too slow to reach again on every case


def describe(error: BaseException | None, limits: Limits) -> list[Any]:
    if limits.reached:
        return [STOPPED, *limits.reached]
    assert error is not None
    limits.devices.note_error(error)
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
    names = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return [RAISED, names, message, frames, _is_deliberate(error, limits)]


def _is_deliberate(error: BaseException, limits: Limits) -> bool:
    """Whether it comes from a `raise` or an `assert` of the graded code."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or last.tb_frame.f_code.co_filename not in limits.files:
        return False
    return last.tb_frame.f_code.co_code[last.tb_lasti] == opmap["RAISE_VARARGS"]
