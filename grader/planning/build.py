"""Builds the plan of an exercise, and refuses a spec that its own reference fails."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from grader.checks.base import LeftOutError
from grader.errors import SpecError, SpecProblem
from grader.execution.holds import grading_helpers, run_helpers
from grader.execution.solutions import ReferenceSolutions, Solution
from grader.execution.submission_runner import Sandboxes
from grader.execution.task_runner import GradingContext
from grader.grading.task_grader import TaskGrader
from grader.message import Message
from grader.model.exercise import Check, Exercise, Task
from grader.model.plan import Batch, Plan
from grader.planning.cases import Cases
from grader.planning.check_planner import CheckPlanner
from grader.planning.samples import with_samples
from grader.source.module import shared_module

_SLOW_IMPORTS = ("numpy",)

Key = tuple[str, str]  # the ids of a task and of one of its checks


def build_plan(exercise: Exercise, sandboxes: Sandboxes, locked: bool = True) -> Plan:
    imports = {name for s in shared_module(exercise.reference).statements for name in s.imports}
    empty = Plan(exercise, preload=tuple(name for name in _SLOW_IMPORTS if name in imports))
    context = GradingContext(empty, sandboxes, _helpers(exercise))
    cases = Cases(exercise, locked)
    batches: dict[Key, tuple[Batch, ...]] = {}
    left_out: dict[Key, LeftOutError] = {}
    refused: dict[Key, list[SpecProblem]] = {}
    with closing(ReferenceSolutions(empty, sandboxes, context.helpers)) as solutions:
        for task, check in exercise.checks():
            try:
                if own := CheckPlanner(context, solutions, cases, task, check).batches():
                    batches[task.id, check.id] = own
            except LeftOutError as error:
                left_out[task.id, check.id] = error
            except SpecError as error:
                refused[task.id, check.id] = error.problems
        plan = replace(empty, exercise=_without(exercise, left_out), batches=batches)
        whole = GradingContext(plan, sandboxes, context.helpers)
        problems = [problem for found in refused.values() for problem in found]
        problems += _failed_by_reference(whole, solutions.reference, set(refused))
    for task, check in exercise.checks():
        if (task.id, check.id) in left_out and _is_counted_on(task, check, left_out):
            problems += left_out[task.id, check.id].problems
    if problems:
        raise SpecError(problems)
    cases.save()
    return replace(plan, exercise=with_samples(plan, context.helpers))


def _failed_by_reference(
    context: GradingContext, reference: Solution, refused: set[Key]
) -> Iterator[SpecProblem]:
    """Among the checks whose verdict is more than a comparison with the reference's results."""
    exercise = context.plan.exercise
    for task, check in exercise.checks():
        if (
            check.kind.checks_results
            or not check.kind.is_automatic
            or (task.id, check.id) in refused
        ):
            continue
        verdict = TaskGrader(context, reference.runner, reference.module, task).verdict(check)
        if verdict.status == "failed" and verdict.failure:
            message = Message.of("spec.reference_fails", reason=verdict.failure.reason)
            yield SpecProblem(str(exercise.spec), check.line, message, blames_reference=True)


def _is_counted_on(task: Task, check: Check, left_out: dict[Key, LeftOutError]) -> bool:
    written_together = (other for other in task.checks if other.line == check.line)
    none_remains = all((task.id, other.id) in left_out for other in written_together)
    return none_remains or left_out[task.id, check.id].is_counted_on


def _without(exercise: Exercise, left_out: dict[Key, LeftOutError]) -> Exercise:
    tasks = []
    for task in exercise.tasks:
        kept = {check.id: check for check in task.checks if (task.id, check.id) not in left_out}
        checks = (replace(c, needs=tuple(n for n in c.needs if n in kept)) for c in kept.values())
        tasks.append(replace(task, checks=tuple(checks)))
    return replace(exercise, tasks=tuple(tasks), skipped_tests=tuple(map("/".join, left_out)))


def _helpers(exercise: Exercise) -> dict[str, Any]:
    try:
        return run_helpers(exercise, grading_helpers(exercise))
    except Exception as error:
        assert exercise.helpers
        trace, line = error.__traceback__, 1
        while trace:
            if trace.tb_frame.f_code.co_filename == exercise.helpers.name:
                line = trace.tb_lineno
            trace = trace.tb_next
        message = Message.of("spec.helpers_fail", error=f"{type(error).__name__}: {error}")
        file = str(exercise.spec.parent / exercise.helpers.name)
        raise SpecError([SpecProblem(file, line, message)]) from error
