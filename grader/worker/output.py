"""Keeps what the code prints, as far as the check reads it. Printing never stops the code."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Iterable
from types import FrameType, FunctionType
from typing import Any

from grader.worker import devices
from grader.worker.protocol import MAX_PRINTED

_MAX_WRITES = 200_000

_print = builtins.print


class Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, met: devices.Devices) -> None:
        self._devices = met
        self.buffer = _Bytes(self)
        self.parts: list[str] = []
        self.expect(MAX_PRINTED, ())
        self._room, self._kept_before = MAX_PRINTED, 0

    def expect(self, characters: int, silent: Iterable[str]) -> None:
        """How much is kept of one case, and the functions that are not asked to print."""
        self._most, self._silent = characters, frozenset(silent)

    @property
    def flooded(self) -> bool:
        return self._room < 0

    def renew(self) -> None:
        """Make room again. What was printed stays, unless it was a flood."""
        if self.flooded:
            del self.parts[self._kept_before :]
        self._room, self._kept_before = self._most, len(self.parts)
        sys.stdout = self
        builtins.print = self._print if self._is_muting else _print

    @property
    def _is_muting(self) -> bool:
        return devices.TRACING in self._devices.lifted

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._silent and self._is_left_out():
            return len(text)
        if not self.flooded:
            self.parts.append(text[: self._room])
            self._room -= len(text)
            if len(self.parts) - self._kept_before > _MAX_WRITES:
                self._room = -1
            if self.flooded:
                builtins.print = self._print
        return len(text)

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        """Wording a long list takes far more time than the step that prints it."""
        is_ours = (sys.stdout if file is None else file) is self
        if not (is_ours and (self.flooded or self._is_left_out())):
            _print(*values, file=file, **options)

    def _is_left_out(self) -> bool:
        if self._is_muting:
            return self._is_tracing()
        if not self._devices.has_met(devices.TRACING) and self._is_tracing():
            self._devices.note(devices.TRACING)
        return False

    def _is_tracing(self) -> bool:
        frame: FrameType | None = sys._getframe(3)  # what prints
        while frame and (code := frame.f_code).co_name != "<module>":
            if code.co_name in self._silent or (code.co_freevars and self._decorates_silent(frame)):
                return True
            frame = frame.f_back
        return False

    def _decorates_silent(self, frame: FrameType) -> bool:
        held = (frame.f_locals.get(name) for name in frame.f_code.co_freevars)
        return any(type(value) is FunctionType and value.__name__ in self._silent for value in held)

    def reconfigure(self, **options: object) -> None:
        """Often called on Windows, to print accents."""

    def close(self) -> None:
        """The next case still prints."""


class _Bytes(io.RawIOBase):
    def __init__(self, output: io.TextIOBase) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._output.write(bytes(data).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        """A wrapper that is thrown away closes what it wraps."""


class Discard(io.TextIOBase):
    """Takes the place of standard error."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.buffer = _Bytes(self)

    def write(self, text: str) -> int:
        return len(text)

    def reconfigure(self, **options: object) -> None:
        pass
