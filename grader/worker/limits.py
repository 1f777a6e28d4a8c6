"""The limits that a worker applies to itself. They count work, so load changes nothing."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from operator import length_hint
from types import FrameType
from typing import Any, NoReturn

from grader.worker.protocol import CAUGHT, STEP

MAX_PRINTED = 2_000_000
MAX_PRINTS = 100_000
MAX_SLEEP = 10.0
MAX_OVERFLOWS = 200


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class Limits:
    """The budget of one case. Once it is spent every further step raises again,
    so not even a bare `except` keeps a loop alive."""

    def __init__(self) -> None:
        self.files: frozenset[str] = frozenset()  # whose frames are worth reporting
        self.output = _Output(self)
        self.printed: list[str] = []
        self.reached: tuple[str, list[Any]] | None = None
        self._printed_before = 0
        builtins.__dict__[CAUGHT] = self._caught
        self.start(1)

    def start(self, steps: int) -> None:
        self.printed.clear()
        self.renew(steps)

    def renew(self, steps: int) -> None:
        """A new budget. What was printed stays, unless it was a flood."""
        if self.reached and self.reached[0] == "output":
            del self.printed[self._printed_before :]
        self._printed_before = len(self.printed)
        self.reached = None
        self.slept = 0.0
        self.printed_size = self.prints = self._overflows = 0
        self._allowed = steps
        self.room: float = steps  # the same budget, for metered code
        self._steps: Iterator[bool] = repeat(True, steps)
        # A step is one call into C, which keeps instrumented code nearly as fast as plain code.
        builtins.__dict__[STEP] = chain(self._steps, self).__next__
        sys.stdout = self.output

    def steps_taken(self) -> int:
        return self._allowed - min(length_hint(self._steps), int(self.room))

    def __iter__(self) -> Limits:
        return self

    def __next__(self) -> NoReturn:
        self.stop("steps")

    def _caught(self) -> None:
        """Steps at the bottom of a full stack are so slow that the budget would last minutes."""
        self._overflows += sys.exc_info()[0] is RecursionError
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

    def sleep(self, seconds: float) -> None:
        self.slept += seconds
        if self.slept >= MAX_SLEEP:
            self.stop("sleep")


class _Bytes(io.RawIOBase):
    def __init__(self, output: _Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._output.write(bytes(data).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        """A wrapper that is thrown away closes what it wraps."""


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.buffer = _Bytes(self)

    def write(self, text: str) -> int:
        limits = self._limits
        limits.printed_size += len(text)
        limits.prints += 1
        if limits.printed_size > MAX_PRINTED or limits.prints > MAX_PRINTS:
            limits.stop("output")
        limits.printed.append(str(text))
        return len(text)

    def reconfigure(self, **options: object) -> None:
        """Often called on Windows, to print accents."""

    def close(self) -> None:
        """The next case still prints."""
