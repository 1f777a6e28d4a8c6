"""Finds the checks that the reference passes only thanks to chance, the clock or a set's order.

Right work would lose their points, so they wait for the teacher.
"""

from __future__ import annotations

import ast
import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from grader.execution.comparator import Comparator
from grader.execution.holds import grading_helpers, run_helpers
from grader.execution.solutions import Solution
from grader.execution.submission_runner import Sandboxes
from grader.model.exercise import Check, Exercise
from grader.model.plan import Batch, Plan
from grader.source.module import shared_module

_SEED = 1_000_003
_SIZES_TRIED = 4
_FEW_CASES = 10  # these may come out alike by luck, so they are tried more often
_MORE_ROUNDS = 5
_CLOCK = re.compile(
    r"\b(?:now|today|utcnow|localtime|gmtime|ctime|asctime|time|time_ns|time\.strftime)\("
)
_UNORDERED = frozenset({"frozenset", "hash", "random", "set"})


def reads_the_clock(plan: Plan) -> bool:
    """Then the reference's answers may be out of date tomorrow."""
    exercise = plan.exercise
    provided = (data for name, data in exercise.provides.items() if name.endswith(".py"))
    texts = [exercise.reference.text, *(data.decode(errors="replace") for data in provided)]
    for batch, *_ in plan.batches.values():
        texts += [batch.setup, *(source for probe in batch.probes for _, source in probe.calls)]
    return any(map(_CLOCK.search, texts))


def with_unsteady_checks(plan: Plan, open_sandboxes: Callable[[int], Sandboxes]) -> Plan:
    """`open_sandboxes` takes the seed of Python's hashes."""
    exercise = plan.exercise
    helpers = run_helpers(exercise, grading_helpers(exercise))
    trials = {
        (task.id, check.id): (check, plan.batches[task.id, check.id][:_SIZES_TRIED])
        for task in exercise.tasks
        for check in task.checks
        if (task.id, check.id) in plan.batches
        and (check.points or any(check.id in other.needs for other in task.checks))
    }
    if reads_the_clock(plan):
        time.sleep(1)
    unsteady = set()
    for round_ in range(1, 2 + (_MORE_ROUNDS if _may_vary(exercise) else 0)):
        with (
            closing(open_sandboxes(round_)) as sandboxes,
            closing(Solution(plan, sandboxes, exercise.reference)) as reference,
        ):
            for key, (check, batches) in trials.items():
                for batch in batches:
                    lines = reference.run(check, batch, _SEED * round_).lines
                    mismatches = Comparator(check, batch, helpers).mismatches(lines)
                    # A busy machine is not the spec's fault.
                    if mismatches and mismatches[0].obtained.limit not in ("time", "idle"):
                        unsteady.add(key)
        trials = {k: trial for k, trial in trials.items() if k not in unsteady and _is_thin(*trial)}
    tasks = tuple(
        replace(t, checks=tuple(replace(c, unsteady=(t.id, c.id) in unsteady) for c in t.checks))
        for t in exercise.tasks
    )
    return replace(plan, exercise=replace(exercise, tasks=tasks))


def _is_thin(check: Check, batches: tuple[Batch, ...]) -> bool:
    (first, *larger) = batches
    is_exact = any(probe.holds is None or first.in_sequence for probe in first.probes)
    return is_exact and first.count <= _FEW_CASES and not larger and not check.figures


def _may_vary(exercise: Exercise) -> bool:
    statements = shared_module(exercise.reference).statements
    nodes = (node for statement in statements for node in ast.walk(statement.node))
    return any(not _UNORDERED.isdisjoint(s.words) for s in statements) or any(
        isinstance(node, ast.Set | ast.SetComp) for node in nodes
    )
