"""Checks for a function that draws at random. Right code draws from the same values."""

from __future__ import annotations

import ast
import math
import statistics
from collections import Counter
from typing import Any

from grader.authoring.inputs.clues import Clues
from grader.authoring.inputs.experiments import Experiments, Target
from grader.authoring.material import Drafted, Keys
from grader.locale import Wording
from grader.model.plan import Given
from grader.values.show import show

_DRAWS = 600
_STEPS = 2000  # for one draw
_MAX_CALLS = 2
_MAX_VALUES = 30
_OFTEN = 20  # a value that came so often all but surely comes again, and no rarer one is likely
_DEVIATIONS = 6


def draft_chance(
    clues: Clues, calls: list[Given], experiments: Experiments, words: Wording
) -> Drafted | None:
    """None unless the results of these calls vary in a way that can be checked."""
    name = clues.function.name
    positional = [p.arg for p in (*clues.function.args.posonlyargs, *clues.function.args.args)]
    checks: list[Keys] = []
    questions: list[Keys] = []
    for given in calls[: 2 * _MAX_CALLS] or [{}]:
        in_order = list(given) == positional[: len(given)]
        passed = (show(v) if in_order else f"{key}={show(v)}" for key, v in given.items())
        call = f"{name}({', '.join(passed)})"
        runs = experiments.runs(Target(name, call, clues.code), [{}] * _DRAWS, _STEPS)
        draws = [run.value for run in runs if run.status == "value"]
        if len(draws) < _DRAWS or len({run.shown for run in runs}) < 2 or len(checks) == _MAX_CALLS:
            continue
        holds = _same_values(draws)
        if holds is None and (holds := _same_mean(draws)):
            about = words("about.chance")
            questions = [{"id": "chance", "when": "True", "about": about, "answer": "open"}]
        if holds:
            repeated = f"[{call} for _ in range({_DRAWS})]"
            keys = {"id": f"draws-{len(checks) + 1}", "needs": [], "cases": 1}
            checks.append(keys | {"call": repeated, "holds": holds})
    return Drafted(checks, questions) if checks else None


def may_draw(module: ast.Module) -> bool:
    imports = (node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom))
    return any("random" in ast.unparse(node) for node in imports)


def _listed(values: list[Any]) -> str | None:
    """As a set, if they are few and each came often."""
    if not values or not all(type(value) in (bool, int, str) for value in values):
        return None
    counts = Counter(values)
    if len(counts) > _MAX_VALUES or min(counts.values()) < _OFTEN:
        return None
    return "{" + ", ".join(sorted(map(show, counts), key=lambda text: (len(text), text))) + "}"


def _same_values(draws: list[Any]) -> str | None:
    if listed := _listed(draws):
        return f"set(result) == {listed}"
    if not all(type(draw) in (list, tuple, str) and len(draw) == len(draws[0]) for draw in draws):
        return None
    listed = _listed([item for draw in draws for item in draw])
    if listed is None:
        return None
    tests = [
        f"{{item for draw in result for item in draw}} == {listed}",
        f"all(len(draw) == {len(draws[0])} for draw in result)",
        "len(set(map(tuple, result))) > 1",
    ]
    variety = Counter(len(set(draw)) for draw in draws)
    if len(variety) == 1 and len(draws[0]) > 2:  # as when it shuffles
        tests.append(f"all(len(set(draw)) == {min(variety)} for draw in result)")
    elif variety[1] < _DRAWS / 2:
        tests.append("any(len(set(draw)) > 1 for draw in result)")
    return " and ".join(tests)


def _same_mean(draws: list[Any]) -> str | None:
    if not all(type(draw) in (int, float) and math.isfinite(draw) for draw in draws):
        return None
    margin = _DEVIATIONS * statistics.stdev(draws) * math.sqrt(2 / _DRAWS)
    low, high = (statistics.fmean(draws) + side * margin for side in (-1, 1))
    return f"len(set(result)) > 1 and {low:.6g} <= sum(result) / len(result) <= {high:.6g}"
