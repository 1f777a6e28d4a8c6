"""Answers `input()` with the lines that a check types."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Iterable
from opcode import opmap
from types import FrameType

from grader.values.encode import ASKED
from grader.worker import devices
from grader.worker.output import Output

_MAX_ENTERS = 2000  # in one case, so that a menu ends


class Keyboard:
    def __init__(self, output: Output, met: devices.Devices) -> None:
        self._output, self._devices = output, met
        self._printed_at_input = self.enters = 0
        builtins.input = self._input

    def type(self, lines: Iterable[object]) -> None:
        typed = "".join(f"{line}\n" for line in lines).encode(errors="replace")
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8")
        self._printed_at_input = self.enters = 0

    def has_answered(self) -> bool:
        """Whether something was printed since the last line was typed."""
        return len(self._output.parts) > self._printed_at_input

    def _input(self, prompt: object = "", **options: object) -> str:
        is_pause = _drops_result(sys._getframe(1))
        presses_enter = devices.PAUSES in self._devices.lifted
        # A person would not spend one of the check's lines on "Press Enter to start".
        line = "" if is_pause and presses_enter else sys.stdin.readline()
        if is_pause or not line:
            self._devices.note(devices.PAUSES)
        if line:
            self._output.parts.append(ASKED)
            self._printed_at_input = len(self._output.parts)
            return str(line).removesuffix("\n")
        if not is_pause:
            self._devices.note(devices.QUESTIONS)
        self.enters += 1
        if not presses_enter or self.enters > _MAX_ENTERS:
            raise EOFError("input()")
        return ""


def _drops_result(caller: FrameType) -> bool:
    """Whether the call in progress is a statement of its own."""
    following = caller.f_code.co_code[caller.f_lasti + 2 :: 2]
    operation = next((code for code in following if code != opmap.get("CACHE")), None)
    return operation == opmap["POP_TOP"]
