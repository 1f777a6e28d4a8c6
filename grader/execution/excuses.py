"""Whether a failure may come from this computer or its sandbox, rather than from the code."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

from grader.execution.exceptions import meant_module
from grader.execution.obstacles import Obstacle
from grader.execution.worker_client import Reply
from grader.model.exercise import Exercise
from grader.model.results import Message, Verdict
from grader.worker.obstacles import MODULE, WHILE_LOADING

# What follows from an import that failed: its names are unset, or were set to None.
_AFTER_FAILED_IMPORT = ("NameError", "ModuleNotFoundError", "ImportError", "SystemExit")


def excused(
    verdict: Verdict, reply: Reply, exercise: Exercise, case: int = WHILE_LOADING
) -> Verdict:
    """A failure waits for the teacher if the code had met an obstacle by that case."""
    failure = verdict.failure
    if verdict.status != "failed" or not failure or failure.signature == "syntax":
        return verdict
    lacks_a_name = (
        case == WHILE_LOADING
        or failure.exception.startswith(_AFTER_FAILED_IMPORT)
        or "'NoneType'" in failure.exception
        or any("NameError" in problem.raised for problem in reply.problems.values())
    )
    for obstacle in reply.obstacles:
        # Code that ran to a wrong result without a module did not need it.
        unneeded = obstacle.kind == MODULE and obstacle.case == WHILE_LOADING and not lacks_a_name
        if obstacle.case <= case and not unneeded and (reason := _reason(obstacle, exercise)):
            waiting = replace(failure, reason=reason, signature="")
            return replace(verdict, status="pending", failure=waiting)
    return verdict


def _reason(obstacle: Obstacle, exercise: Exercise) -> Message | None:
    """None where the code would fail on the student's own computer too."""
    detail = obstacle.detail
    solutions = [
        PurePosixPath(source.name) for source in (exercise.reference, *exercise.also_right)
    ]
    if obstacle.kind == MODULE:
        package, _, part = detail.partition(".")
        no_such_part = part and package in sys.stdlib_module_names
        if no_such_part or meant_module(package) or package in (path.stem for path in solutions):
            return None
        return Message.of("pending.module", module=package)
    answers = {"cases.lock", "spec.yaml", *(path.name for path in solutions)}
    if detail and PureWindowsPath(detail).name in answers:  # it splits at either slash
        return None
    return Message.of(f"pending.{obstacle.kind}", what=detail or "PermissionError")
