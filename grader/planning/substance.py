"""Whether a check compares anything. If it does not, empty work would earn its points."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache

from grader.execution.holds import names_in
from grader.execution.outcome import Outcome
from grader.model.exercise import RESULT, Check, Source
from grader.model.plan import Batch
from grader.source.module import FUNCTIONS, shared_module
from grader.values.printed import is_drawing, numbers_in

_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Lambda)
_FROM_THE_STUDENT = frozenset({RESULT, "after", "printed", "plots"})


@lru_cache(maxsize=8)
def procedures_of(reference: Source) -> frozenset[str]:
    """The functions and methods that never return a value, so that their `None` says nothing."""
    gives_value: dict[str, bool] = {"print": False}
    for statement in shared_module(reference).statements:
        for node in ast.walk(statement.node):
            if isinstance(node, FUNCTIONS):
                gives = bool(node.decorator_list) or any(map(_gives_value, own_nodes(node)))
                gives_value[node.name] = gives or gives_value.get(node.name, False)
    return frozenset(name for name, gives in gives_value.items() if not gives)


def _gives_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None
    return isinstance(node, ast.Yield | ast.YieldFrom)


def own_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """All that lies within, short of the functions and classes that it defines."""
    waiting = [root]
    while waiting:
        children = [n for n in ast.iter_child_nodes(waiting.pop()) if not isinstance(n, _SCOPES)]
        yield from children
        waiting += children


def shown_statements(tree: ast.Module, procedures: frozenset[str]) -> list[ast.Expr]:
    """The expressions whose value Python's prompt would show."""
    statements = (node for node in own_nodes(tree) if isinstance(node, ast.Expr))
    return [node for node in statements if _called(node.value) not in procedures]


def _called(node: ast.expr) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", "") or getattr(function, "attr", "")


def why_empty(
    check: Check, batch: Batch, outcomes: Iterable[Outcome], procedures: frozenset[str]
) -> str | None:
    """The key of a message, if the reference's outcomes leave nothing to compare."""
    first = batch.probes[0]
    if first.holds and not batch.in_sequence:
        if all(outcome.raised for outcome in outcomes):
            return "spec.holds_never_tried"
        seen = _FROM_THE_STUDENT.union(name for name, _ in first.calls)
        return "spec.holds_blind" if seen.isdisjoint(names_in([first.holds])) else None
    if check.figures or batch.watch or any(probe.holds for probe in batch.probes):
        return None
    if any(_says_something(outcome, check.comparison.output) for outcome in outcomes):
        return None
    if first.typed is not None:
        return "spec.nothing_printed"
    trees = [ast.parse(source) for probe in batch.probes for _, source in probe.calls]
    nodes = (node for tree in (*trees, ast.parse(batch.setup)) for node in ast.walk(tree))
    if any(isinstance(node, ast.Assert | ast.Raise) for node in nodes):
        return None
    # `None` is an answer from a function that gives something else on other cases.
    return None if any(shown_statements(t, procedures) for t in trees) else "spec.compares_nothing"


def _says_something(outcome: Outcome, mode: str) -> bool:
    if outcome.raised or any(value is not None for value in outcome.values):
        return True
    if mode == "any" or not outcome.printed.strip():
        return False
    return mode != "numbers" or is_drawing(outcome.printed) or bool(numbers_in(outcome.printed))
