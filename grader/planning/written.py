"""Whether a solution gives what the teacher wrote under an example or a script's run."""

from __future__ import annotations

import ast
import math
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from grader.execution.cases import exception_text, result_text
from grader.execution.outcome import Outcome, read_outcome
from grader.execution.raising import raised_as
from grader.model.plan import Probe
from grader.values.compare import Comparison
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


def contradiction(comparison: Comparison, probe: Probe, line: bytes) -> str | None:
    """What came instead of what was written, if anything was."""
    if probe.want is None:
        return None
    got = read_outcome(line)
    if probe.typed is not None:
        if same_text(probe.want, got.printed, comparison.output, comparison.tolerance):
            return None
        return exception_text(got) if got.raised else got.printed.strip()
    if (probe.holds and not got.raised) or _agrees(comparison, probe, got):
        return None
    only_prints = got.values == (None,) and got.printed
    return got.printed.strip() if only_prints else result_text(probe, got)


def _agrees(comparison: Comparison, probe: Probe, got: Outcome) -> bool:
    if probe.raises:
        return raised_as(probe.raises, got) in ("yes", "unsure")
    want = (probe.want or "").strip()
    if not want:
        return True
    if not got.values:
        return False
    value, *shown = got.values
    if not shown and not (value is None and got.printed):
        return _is_written(comparison, want, value)
    if len(shown) == 1 and _is_written(comparison, want, shown[0]):
        return True
    lines = want.splitlines()  # each value that a statement shows has its own, among the printed
    for value in shown:
        own = next((line for line in lines if _is_written(comparison, line.strip(), value)), None)
        if own is None:
            return False
        lines.remove(own)
    return same_text("\n".join(lines), got.printed, comparison.output, comparison.tolerance)


def _is_written(comparison: Comparison, want: str, value: Any) -> bool:
    if want.split() in (as_repr(value).split(), show(value).split()):
        return True
    try:
        written = eval(compile(ast.parse(want, mode="eval"), "", "eval"), dict(_LITERAL_NAMES))
    except Exception:
        if isinstance(value, Described) and want.startswith("<class "):  # less its module
            return re.sub(r"\w+\.", "", want) == value.text
        return want.startswith("<") or isinstance(value, Opaque)  # which is refused as such
    if type(value) in (list, tuple) and not want[0].isalpha():
        return comparison.same(written, value)
    # NumPy shows eight digits.
    tolerance = max(comparison.tolerance, 1e-7 if want.startswith("array") else 0)
    return replace(comparison, tuple_is_list=True, tolerance=tolerance).same(written, value)
