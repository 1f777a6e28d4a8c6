"""Sees whether a function really calls itself, while cases run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection
from types import FrameType


class RecursionFinder:
    def __init__(self, functions: Collection[tuple[str, int]], found: Callable[[], None]) -> None:
        """Each function is given by its file and its first line."""
        self._functions, self._found = functions, found
        self._earlier_trace = sys.gettrace()
        sys.settrace(self._on_call)

    def stop(self) -> None:
        sys.settrace(self._earlier_trace)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        code, caller = frame.f_code, frame.f_back
        if (code.co_filename, code.co_firstlineno) not in self._functions:
            return
        while caller and caller.f_code is not code:
            caller = caller.f_back
        if caller:
            self._found()
            self.stop()
