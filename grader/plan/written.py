"""Whether a solution gives what the teacher wrote under an example or a script's run."""

from __future__ import annotations

import ast
import math
from dataclasses import replace
from typing import Any

from grader.batches import Probe
from grader.exercise import Check, Example, Examples, Script
from grader.judge.cases import exception_text, result_text
from grader.judge.outcome import Outcome
from grader.values.decode import Opaque
from grader.values.printed import same_text
from grader.values.show import show

_LITERAL_NAMES: dict[str, Any] = {
    "inf": math.inf,
    "nan": math.nan,
    "set": set,
    "frozenset": frozenset,
    "array": lambda items, **_: items,
    "deque": list,
    "range": lambda *bounds: list(range(*bounds)),
    "Counter": dict,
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
    if probe.holds or _agrees(check, example, got):
        return None
    silent = got.values == (None,) and got.printed
    return example.line, got.printed.strip() if silent else result_text(probe, got)


def _agrees(check: Check, example: Example, got: Outcome) -> bool:
    if example.raises:
        return example.raises in got.raised
    want = example.want.strip()
    if not want:
        return True
    if not got.values:
        return False
    value = got.values[0]
    if value is None and got.printed:
        return same_text(want, got.printed, check.comparison.output, check.comparison.tolerance)
    try:
        written = eval(compile(ast.parse(want, mode="eval"), "", "eval"), dict(_LITERAL_NAMES))
    except Exception:
        text = value.text if isinstance(value, Opaque) else show(value)
        return want.split() == text.split() or want.startswith("<")
    if type(value) in (list, tuple) and not want[0].isalpha():
        return check.comparison.same(written, value)
    # NumPy shows eight digits.
    tolerance = max(check.comparison.tolerance, 1e-7 * want.startswith("array"))
    return replace(check.comparison, tuple_is_list=True, tolerance=tolerance).same(written, value)
