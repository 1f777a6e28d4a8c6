"""What to type into a script: a few numbers, then each value that its conditions turn on."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise

from grader.authoring.inputs.clues import constants_by_name, leaves, literal
from grader.authoring.material import Keys

_USUAL = ("3", "8", "5", "12", "7", "4")
_MAX_RUNS = 24

Lines = tuple[str, ...]


def script_check(module: ast.Module, passes: Callable[[Keys], object]) -> Keys | None:
    """`passes` tells whether the solution passes a check."""
    stated = list(dict.fromkeys(_stated(module)))
    for count in range(len(_USUAL) + 1):
        usual = sorted({lines[:count] for lines in (_USUAL, _USUAL[1:], _USUAL[::-1])})
        if passes(_check(usual)):
            base = usual[0]
            changed = ((*base[:at], v, *base[at + 1 :]) for v in stated for at in range(count))
            more = [run for run in dict.fromkeys(changed) if run not in usual][:_MAX_RUNS]
            if more and not passes(_check([*usual, *more])):
                more = [run for run in more if passes(_check([*usual, run]))]
            return _check([*usual, *more])
    return None


def guessed_runs(module: ast.Module, check: Keys) -> str | None:
    """A condition that is true of the runs that type anything which the solution does not state."""
    stated = set(_stated(module))
    runs = [run["typed"] for run in check["script"]]
    sure = [typed for typed in runs if stated.issuperset(typed)]
    if sure == runs:
        return None
    return f"typed not in {sure!r}" if sure else "True"


def _check(runs: list[Lines]) -> Keys:
    return {"id": "output", "script": [{"typed": list(run)} for run in runs]}


def _stated(module: ast.Module) -> Iterator[str]:
    """The constants that an `if` compares with, and the whole numbers on either side."""
    named = constants_by_name(module.body)
    tests = (node.test for node in ast.walk(module) if isinstance(node, ast.If | ast.IfExp))
    for node in (part for test in tests for part in ast.walk(test)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            if type(divisor := literal(node.right)) is int and divisor > 1:
                yield str(divisor)
        elif isinstance(node, ast.Compare):
            for sign, pair in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
                for side in pair:
                    value = named.get(side.id) if isinstance(side, ast.Name) else literal(side)
                    yield from _around(value, isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE))


def _around(constant: object, is_ordering: bool) -> Iterator[str]:
    for value in leaves(constant):
        if type(value) is str and value.isprintable() and value != "__main__":
            yield from [value] if value.strip() and "{" not in value else []
        elif type(value) in (int, float) and abs(value) < 1e9 and (is_ordering or abs(value) > 1):
            sides = (-1, 0, 1) if is_ordering else (0,)
            yield from (
                str(round(value) + side) for side in sides if value <= 0 or value + side > 0
            )
