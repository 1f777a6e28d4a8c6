"""Whether a failure may come from this computer or its sandbox, rather than from the code."""

from __future__ import annotations

import sys
from pathlib import PurePosixPath, PureWindowsPath

from grader.execution.devices import Trial
from grader.execution.exceptions import meant_module
from grader.execution.worker_client import Encounter
from grader.message import Message
from grader.model.exercise import Exercise
from grader.model.results import Failure
from grader.worker.devices import MODULE, REFUSED, UNAVAILABLE, WHILE_LOADING

# What follows from an import that failed: its names are unset, or were set to None.
_AFTER_FAILED_IMPORT = ("NameError", "ModuleNotFoundError", "ImportError", "SystemExit")


def obstacle(failure: Failure, trial: Trial, exercise: Exercise) -> Message | None:
    """What the code had run into by the failing case, if it is not the code's fault."""
    if failure.signature == "syntax":
        return None
    reply = trial.reply
    case = WHILE_LOADING if reply.missing else trial.mismatches[0].index
    lacks_a_name = (
        case == WHILE_LOADING
        or failure.exception.startswith(_AFTER_FAILED_IMPORT)
        or "'NoneType'" in failure.exception
        or any("NameError" in problem.raised for problem in reply.problems.values())
    )
    for met in reply.encounters:
        if met.device not in (MODULE, REFUSED, UNAVAILABLE) or met.cases[0] > case:
            continue
        # Code that ran to a wrong result without a module did not need it.
        unneeded = met.device == MODULE and met.cases[0] == WHILE_LOADING and not lacks_a_name
        if not unneeded and (reason := _reason(met, exercise)):
            return reason
    return None


def _reason(met: Encounter, exercise: Exercise) -> Message | None:
    """None where the code would fail on the student's own computer too."""
    detail = met.detail
    solutions = [
        PurePosixPath(source.name) for source in (exercise.reference, *exercise.also_right)
    ]
    if met.device == MODULE:
        package, _, part = detail.partition(".")
        no_such_part = part and package in sys.stdlib_module_names
        if no_such_part or meant_module(package) or package in (path.stem for path in solutions):
            return None
        return Message.of("pending.module", module=package)
    answers = {"cases.lock", "spec.yaml", *(path.name for path in solutions)}
    if detail and PureWindowsPath(detail).name in answers:  # it splits at either slash
        return None
    return Message.of(f"pending.{met.device}", what=detail or "PermissionError")
