"""Whether an exception is the one that was asked for, and not an accident of a related class."""

from __future__ import annotations

from typing import Literal

from grader.execution.outcome import Outcome

# Code that is unwritten, endless or broken raises these, whoever says `raise`.
_ACCIDENTS = (
    "NotImplementedError",
    "RecursionError",
    "SyntaxError",
    "IndentationError",
    "TabError",
)
_CATCH_ALL = ("BaseException", "Exception", "RuntimeError")
# Code may count on Python to raise these for it, as `[].pop()` does.
_REFUSALS = frozenset({"ArithmeticError", "LookupError", "OSError", "StopIteration", "ValueError"})


def raised_as(kind: str, outcome: Outcome) -> Literal["yes", "no", "accident", "unsure"]:
    if kind not in outcome.raised:
        return "no"
    if kind == outcome.raised[0]:
        return "yes"
    if outcome.raised[0] in _ACCIDENTS:
        return "accident"
    if outcome.deliberate:
        return "yes"
    if _REFUSALS.isdisjoint(outcome.raised):
        return "accident"
    return "unsure" if kind in _CATCH_ALL else "yes"
