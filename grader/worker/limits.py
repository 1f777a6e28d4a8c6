"""The limits that a worker applies to itself. They count work, so load changes nothing."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from operator import length_hint
from types import FrameType
from typing import Any, NoReturn

from grader.worker.devices import Devices
from grader.worker.output import Output
from grader.worker.protocol import CAUGHT, STEP

MAX_NAPS = 100_000
MAX_OVERFLOWS = 200


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class Limits:
    """The budget of one case. Once it is spent every further step raises again,
    so not even a bare `except` keeps a loop alive."""

    def __init__(self, output: Output, devices: Devices) -> None:
        self.files: frozenset[str] = frozenset()  # whose frames are worth reporting
        self.output = output
        self.devices = devices
        self.reached: tuple[str, list[Any]] | None = None
        builtins.__dict__[CAUGHT] = self._caught
        self.start(1)

    def start(self, steps: int) -> None:
        self.output.parts.clear()
        self.renew(steps)

    def renew(self, steps: int) -> None:
        """A new budget, for the next statement of a file."""
        self.output.renew()
        self.reached = None
        self._naps = self._overflows = 0
        self._allowed = steps
        self.room: float = steps  # the same budget, for metered code
        self._steps: Iterator[bool] = repeat(True, steps)
        # A step is one call into C, which keeps instrumented code nearly as fast as plain code.
        builtins.__dict__[STEP] = chain(self._steps, self).__next__

    def steps_taken(self) -> int:
        return self._allowed - min(length_hint(self._steps), int(self.room))

    def __iter__(self) -> Limits:
        return self

    def __next__(self) -> NoReturn:
        self.stop("output" if self.output.flooded else "steps")

    def _caught(self) -> None:
        """Steps at the bottom of a full stack are so slow that the budget would last minutes."""
        kind, error, _ = sys.exc_info()
        if kind is not RecursionError:
            self.devices.note_error(error)
            return
        self._overflows += 1
        if self._overflows > MAX_OVERFLOWS:
            self.stop("steps")

    def stop(self, limit: str) -> NoReturn:
        if self.reached is None:
            frames = []
            frame: FrameType | None = sys._getframe(1)
            while frame:
                frames.append((frame.f_code.co_filename, frame.f_lineno))
                frame = frame.f_back
            self.reached = limit, self._own(frames[::-1])
            builtins.__dict__[STEP] = self.__next__
        raise Stop

    def frames_of(self, error: BaseException) -> list[Any]:
        frames = []
        traceback = error.__traceback__
        while traceback:
            frames.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
            traceback = traceback.tb_next
        return self._own(frames)

    def _own(self, frames: list[tuple[str, int]]) -> list[Any]:
        own = [[file, line or 0] for file, line in frames if file in self.files]
        return own if len(own) <= 8 else own[:2] + own[-6:]

    def nap(self) -> None:
        """Naps take no time here, but a loop of them is slow to spend its steps."""
        self._naps += 1
        if self._naps > MAX_NAPS:
            self.stop("sleep")
