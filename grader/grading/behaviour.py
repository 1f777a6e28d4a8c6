"""How code behaves on a whole task: on every case of every check, the skipped ones included."""

from __future__ import annotations

import ast
import re
import textwrap
from dataclasses import dataclass, field

from grader.execution.signature import digest, signature
from grader.execution.task_runner import GradingContext
from grader.grading.task_grader import TaskGrader, Verdicts
from grader.model.exercise import Check, Task
from grader.model.results import Failure
from grader.source.module import Statement, shared_module
from grader.source.syntax import FUNCTIONS

NOT_STARTED = "not started"  # the behaviour of a part of a task that is still to be written

_MAX_STOPPED = 2  # checks that ran into a limit; each takes long, and more would tell little


@dataclass(frozen=True)
class Behaviour:
    """By check, a fingerprint of how it goes wrong. A check that passes is in neither."""

    results: dict[str, str] = field(default_factory=dict)  # what the code gives on the cases
    methods: dict[str, str] = field(default_factory=dict)  # how it is written, or how it grows


class Observer:
    def __init__(self, context: GradingContext) -> None:
        self._context = context
        self._seen: dict[tuple[str, str, int], str] = {}  # classmates often give the same replies

    def behaviour(self, task_grader: TaskGrader, verdicts: Verdicts) -> Behaviour:
        """`verdicts` are those that it gave. What is run here never changes them."""
        found, task = Behaviour(), task_grader.task
        for check in task.checks:
            verdict = verdicts.get(check.id)
            if verdict is None or self.is_not_started(task_grader, check):
                continue
            batches = self._context.plan.batches.get((task.id, check.id), ())
            has_cases = bool(batches) and not batches[0].is_metered
            stopped = sum(trial.reply.stopped for trial in task_grader.trials.values())
            if verdict.status == "skipped" and has_cases and stopped < _MAX_STOPPED:
                verdict = task_grader.verdict(check)
                if _depends_on_chance(task_grader, check):
                    continue
            if verdict.failure and not verdict.question:
                kind = found.results if has_cases else found.methods
                kind[check.id] = self._fingerprint(task_grader, check, verdict.failure)
        return found

    def _fingerprint(self, task_grader: TaskGrader, check: Check, failure: Failure) -> str:
        if failure.signature == "syntax" or not failure.signature:
            return _cause(failure)
        trial = task_grader.failed_trial(check)
        if trial is None:
            return failure.signature
        batch, reply, first_mismatches = trial
        key = task_grader.task.id, check.id, hash(reply.lines)
        if key not in self._seen:
            mismatches = task_grader.comparator(check, batch).every_mismatch(reply.lines)
            mismatches = [mismatch for mismatch in mismatches if not mismatch.question]
            self._seen[key] = signature(check, batch, reply, mismatches or first_mismatches)
        return self._seen[key]

    def names_used(self, task: Task, check: str) -> set[str]:
        """Which of the task's names a check is about."""
        batches = self._context.plan.batches.get((task.id, check), ())
        calls = [source for batch in batches[:1] for p in batch.probes for _, source in p.calls]
        words = re.findall(r"\w+", " ".join((task.setup, *calls)))
        return set(task.defines).intersection(words) or set(task.defines)

    def is_not_started(self, task_grader: TaskGrader, check: Check) -> bool:
        """Whether all that the check is about is still blank, or as in the starter."""
        names, module = self.names_used(task_grader.task, check.id), task_grader.module
        last = {name: binders[-1] for name in names if (binders := module.binders(name))}
        starters = [shared_module(s) for s in self._context.plan.exercise.starters.values()]
        return bool(last) and all(
            _is_blank(own, [s for starter in starters for s in starter.binders(name)])
            for name, own in last.items()
        )


def _depends_on_chance(task_grader: TaskGrader, check: Check) -> bool:
    """Such results differ for the same mistake, if it is written with other calls to `random`."""
    trial = task_grader.failed_trial(check)
    if trial is None or "random" not in task_grader.module.text:
        return False
    batch, reply, _ = trial
    return not reply.stopped and task_grader.run(check, batch, seed=1).lines != reply.lines


def _cause(failure: Failure) -> str:
    """For code that never reaches a case: the same complaint, wherever in the file."""
    values = sorted(item for item in failure.reason.values.items() if item[0] != "line")
    complaint = re.sub(r"\d+", "", failure.exception)
    # Python has nothing more precise to say, so only the line tells two such errors apart.
    lines = [place.code for place in failure.places] if "invalid syntax" in complaint else []
    return digest((failure.reason.key, values, complaint, lines))


def _is_blank(own: Statement, given: list[Statement]) -> bool:
    if own.broken:
        return any(own.gist == statement.gist for statement in given)
    if own.is_placeholder:
        return True
    work = _work_in(own)
    return work == [] or (work is not None and work in map(_work_in, given))


def _work_in(statement: Statement) -> list[str] | None:
    """What it does, whatever its comments, docstring and layout; None if it cannot be read."""
    try:
        (node,) = ast.parse(textwrap.dedent(statement.text)).body
        body = node.body if isinstance(node, FUNCTIONS) else [node]
        return [ast.dump(line) for line in body if not _does_nothing(line)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _does_nothing(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return False
