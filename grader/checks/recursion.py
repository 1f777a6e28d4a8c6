"""Whether recursion that is written in the code ever happens."""

from __future__ import annotations

from collections.abc import Collection

from grader.execution.outcome import read_outcome
from grader.execution.task_runner import TaskRunner
from grader.worker.meter import RECURSED


def recursion_happens(runner: TaskRunner, functions: Collection[tuple[str, int]]) -> bool | None:
    """Whether one of these functions calls itself on the task's cases.

    None if there is no case, or if the code does not get to the end of them.
    """
    finished = []
    for check in runner.task.checks:
        for planned in runner.batches(check)[:1]:
            # The code may have needed one of the grader's devices lifted.
            batch = runner.trials[check.id].batch if check.id in runner.trials else planned
            program = runner.submission.program(runner.module, batch).finding_recursion(functions)
            reply = runner.submission.client(check, batch).run(program, batch)
            if RECURSED in reply.costs:
                return True
            outcomes = map(read_outcome, reply.lines)
            crashes = any(o.limit or (o.raised and not o.deliberate) for o in outcomes)
            finished.append(not crashes and not reply.missing)
    return False if finished and all(finished) else None
