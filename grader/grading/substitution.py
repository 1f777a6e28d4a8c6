"""One mistake costs once: a task is graded again with the reference's version of what it uses."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from itertools import combinations, islice

from grader.execution.cases import case_of
from grader.execution.outcome import Outcome
from grader.execution.solutions import ReferenceSolutions
from grader.execution.task_runner import GradingContext
from grader.grading.task_grader import TaskGrader, Verdicts
from grader.message import Message
from grader.model.exercise import Check, Task
from grader.model.results import Failure, Notice, Verdict

_MAX_SUBSTITUTIONS = 8


class Substituter:
    def __init__(self, context: GradingContext, solutions: ReferenceSolutions) -> None:
        self._context, self._solutions = context, solutions

    def grade_again(
        self, task_grader: TaskGrader, of_used: dict[str, Verdicts], verdicts: Verdicts
    ) -> tuple[Verdicts, list[Notice]]:
        task = task_grader.task
        suspects = _suspects(task_grader, of_used) if _shortfall(task, verdicts) else []
        wrong = [
            used
            for used in suspects
            if used not in of_used or _is_wrong(self._context, used, of_used)
        ]
        if not self._context.plan.exercise.reference.text:  # a pack holds no reference
            graded = [used for used in wrong if used in of_used]
            return verdicts, [Notice(Message.of("note.fix_first", task=t)) for t in graded[:1]]
        # A caller may make up for one used task's mistake, and then needs only the other replaced.
        subsets = (
            substitution
            for n in range(len(suspects), 0, -1)
            for substitution in combinations(suspects, n)
        )
        substitutions = dict.fromkeys(
            filter(None, (tuple(wrong), *islice(subsets, _MAX_SUBSTITUTIONS)))
        )
        best, notices = verdicts, list[Notice]()
        for substitution in substitutions:
            results = self._with(substitution, task_grader, verdicts)
            if _shortfall(task, results) < _shortfall(task, best) or (
                not notices and results != best
            ):
                best, notices = (
                    results,
                    [Notice(Message.of("note.lent", names=", ".join(substitution)))],
                )
            if not _shortfall(task, best):
                break
        return best, notices

    def _with(
        self, substitution: tuple[str, ...], first: TaskGrader, verdicts: Verdicts
    ) -> Verdicts:
        context, task = self._context, first.task
        names = tuple(name for used in substitution for name in task.uses[used])
        substituter = self._solutions.reference.runner.work
        with closing(first.submission.substituting(substituter, names)) as runner:
            again = TaskGrader(context, runner, first.module, task)
            results = again.verdicts(verdicts)
        checks = (check for check in task.checks if check.id in results)
        return {c.id: _kept(c, verdicts[c.id], results[c.id], again) for c in checks}


def _shortfall(task: Task, verdicts: Verdicts) -> float:
    checks = (check for check in task.checks if check.id in verdicts)
    return sum(check.points for check in checks if verdicts[check.id].status != "passed")


def _is_wrong(context: GradingContext, used: str, of_used: dict[str, Verdicts]) -> bool:
    task = next(task for task in context.plan.exercise.tasks if task.id == used)
    return _shortfall(task, of_used[used]) > 0


def _is_faulty(verdicts: Verdicts) -> bool:
    return any(verdict.failure for verdict in verdicts.values())


def _suspects(task_grader: TaskGrader, of_used: dict[str, Verdicts]) -> list[str]:
    """A used task that is left out of the run has not been cleared, so it is one."""
    return [
        used
        for used, names in task_grader.task.uses.items()
        if (used not in of_used or _is_faulty(of_used[used]))
        and not task_grader.reach.names.isdisjoint(names)
    ]


def _kept(check: Check, own: Verdict, substituted: Verdict, again: TaskGrader) -> Verdict:
    """A worker that held reference code may say little more than whether the check passed."""
    if own.status == "passed" or not check.kind.runs_code:
        return substituted
    if not substituted.failure:
        return Verdict(substituted.status, note=substituted.note, growth=substituted.growth)
    if own.failure and own.status == substituted.status:
        same_reason = own.failure.reason == substituted.failure.reason
        telling = same_reason and not own.failure.only_differs
        if telling or own.failure.signature == substituted.failure.signature:
            return own
    if substituted.question:
        return Verdict(
            "pending", Failure(substituted.failure.reason), question=substituted.question
        )
    if substituted.growth:
        return replace(substituted, measures=())
    case = None
    if trial := again.failed_trial(check):
        batch, _, mismatches = trial
        case = case_of(check, batch, replace(mismatches[0], why="value", obtained=Outcome()))
    return Verdict(substituted.status, Failure(Message.of("wrong.even_so"), case))
