"""Whether a solution gives what the teacher wrote under an example or a script's run."""

from __future__ import annotations

import ast
import math
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from grader.execution.cases import exception_text, result_text
from grader.execution.outcome import Outcome
from grader.execution.raising import raised_as
from grader.model.exercise import Check, Example, Examples, Script
from grader.model.plan import Probe
from grader.values.kinds import Described, Opaque
from grader.values.printed import same_text
from grader.values.show import as_repr, show

_LITERAL_NAMES: dict[str, Any] = {
    "inf": math.inf,
    "nan": math.nan,
    "set": set,
    "frozenset": frozenset,
    "array": lambda items, **_: items,
    "deque": list,
    "range": lambda *bounds: list(range(*bounds)),
    "Counter": dict,
    **dict.fromkeys(("Path", "PosixPath", "PurePosixPath", "WindowsPath"), PurePosixPath),
    "__builtins__": {},
}


def contradiction(check: Check, probe: Probe, number: int, got: Outcome) -> tuple[int, str] | None:
    """The line of what was written, and what came instead."""
    comparison = check.comparison
    if isinstance(check.kind, Script):
        run = check.kind.runs[number]
        mode = comparison.output
        if run.prints is None or same_text(run.prints, got.printed, mode, comparison.tolerance):
            return None
        return run.line, exception_text(got) if got.raised else got.printed.strip()
    if not isinstance(check.kind, Examples):
        return None
    example = check.kind.examples[number]
    if (probe.holds and not got.raised) or _agrees(check, example, got):
        return None
    silent = got.values == (None,) and got.printed
    return example.line, got.printed.strip() if silent else result_text(probe, got)


def is_assertion(example: Example) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.parse(example.source).body)


def _agrees(check: Check, example: Example, got: Outcome) -> bool:
    if example.raises:
        return raised_as(example.raises, got) in ("yes", "unsure")
    want = example.want.strip()
    if not want:
        return True
    if not got.values:
        return False
    value, *shown = got.values
    if not shown and not (value is None and got.printed):
        return _is_written(check, want, value)
    if len(shown) == 1 and _is_written(check, want, shown[0]):
        return True
    lines = want.splitlines()  # each value that a statement shows has its own, among the printed
    for value in shown:
        own = next((line for line in lines if _is_written(check, line.strip(), value)), None)
        if own is None:
            return False
        lines.remove(own)
    rest, comparison = "\n".join(lines), check.comparison
    return same_text(rest, got.printed, comparison.output, comparison.tolerance)


def _is_written(check: Check, want: str, value: Any) -> bool:
    if want.split() in (as_repr(value).split(), show(value).split()):
        return True
    try:
        written = eval(compile(ast.parse(want, mode="eval"), "", "eval"), dict(_LITERAL_NAMES))
    except Exception:
        if isinstance(value, Described) and want.startswith("<class "):  # less its module
            return re.sub(r"\w+\.", "", want) == value.text
        return want.startswith("<") or isinstance(value, Opaque)  # which is refused as such
    if type(value) in (list, tuple) and not want[0].isalpha():
        return check.comparison.same(written, value)
    # NumPy shows eight digits.
    tolerance = max(check.comparison.tolerance, 1e-7 * want.startswith("array"))
    return replace(check.comparison, tuple_is_list=True, tolerance=tolerance).same(written, value)
