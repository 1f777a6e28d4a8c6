"""Whether a check compares anything. If it does not, empty work would earn its points."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from grader.execution.holds import names_in
from grader.execution.outcome import Outcome
from grader.model.exercise import RESULT, Check
from grader.model.plan import Batch
from grader.source.prompt import shown_statements
from grader.values.printed import is_drawing, numbers_in

_FROM_THE_STUDENT = frozenset({RESULT, "after", "printed", "plots"})


def why_empty(
    check: Check, batch: Batch, outcomes: Iterable[Outcome], procedures: frozenset[str]
) -> str | None:
    """The key of a message, if the reference's outcomes leave nothing to compare."""
    first = batch.probes[0]
    if first.holds and not batch.in_sequence:
        if all(outcome.raised for outcome in outcomes):
            return "spec.holds_never_tried"
        seen = _FROM_THE_STUDENT.union(name for name, _ in first.calls)
        is_blind = seen.isdisjoint(names_in([first.holds]))
        return (
            "spec.holds_blind"
            if is_blind and not (check.figures or batch.reports_arguments)
            else None
        )
    if check.figures or batch.reports_arguments or any(probe.holds for probe in batch.probes):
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
