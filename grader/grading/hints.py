"""Records how a failing task behaves, and gives it the hints of known mistakes that behave so."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from grader.execution.signature import digest
from grader.execution.solutions import ReferenceSolutions
from grader.execution.submission_runner import SubmissionRunner
from grader.execution.task_runner import GradingContext
from grader.grading.behaviour import NOT_STARTED, Behaviour, Observer
from grader.grading.task_grader import TaskGrader, Verdicts
from grader.message import Text
from grader.model.exercise import Exercise, Source, Task
from grader.source.module import shared_module
from grader.source.submission import teachers_work

Known = list[tuple[Behaviour, Text]]  # the known mistakes of a task, each with its hint
# Given a task's id and a way to find its hints, those hints: an earlier run may have kept them.
Remember = Callable[[str, Callable[[], Known]], Known]


class Hints:
    def __init__(
        self, context: GradingContext, solutions: ReferenceSolutions, remember: Remember
    ) -> None:
        self._context, self._solutions, self._remember = context, solutions, remember
        self._observer = Observer(context)
        self._by_task: dict[str, Known] = {}

    def added(
        self,
        task_grader: TaskGrader,
        of_used: dict[str, Verdicts],
        own: Verdicts,
        verdicts: Verdicts,
    ) -> Verdicts:
        """`own` are the verdicts of the code as it is; `verdicts` stand after any substitution."""
        task = task_grader.task
        failed = {n: v.failure for n, v in verdicts.items() if v.failure and v.status == "failed"}
        if not failed:
            return verdicts
        blank = {c.id for c in task.checks if self._observer.is_not_started(task_grader, c)}
        behaviour = self._behaviour(task_grader, of_used, own)
        hints = self._hints(task, behaviour)
        # Advice that costs nothing does not set apart two students with the same mistake.
        gates = {need for check in task.checks for need in check.needs}
        costly = (c.id for c in task.checks if c.points or c.id in gates)
        first = next((name for name in costly if name in failed and name not in blank), "")
        whole = digest((behaviour.results, first, behaviour.methods.get(first)))
        told = dict(verdicts)
        for name, failure in failed.items():
            kind = NOT_STARTED if name in blank else whole
            failure = replace(failure, behaviour=kind, hint=hints.get(name, failure.hint))
            told[name] = replace(verdicts[name], failure=failure)
        return told

    def _behaviour(
        self, task_grader: TaskGrader, of_used: dict[str, Verdicts], own: Verdicts
    ) -> Behaviour:
        """With the reference's version of the faulty tasks that it uses."""
        substituted = tuple(
            name
            for used, names in task_grader.task.uses.items()
            if used not in of_used or any(verdict.failure for verdict in of_used[used].values())
            for name in names
        )
        if not substituted or task_grader.reach.names.isdisjoint(substituted):
            return self._observer.behaviour(task_grader, own)
        with closing(
            task_grader.submission.substituting(self._solutions.reference.runner.work, substituted)
        ) as runner:
            again = TaskGrader(self._context, runner, task_grader.module, task_grader.task)
            return self._observer.behaviour(again, again.verdicts(own))

    def _hints(self, task: Task, own: Behaviour) -> dict[str, Text]:
        """By check. Of two mistakes that behave alike, the first gives the hint."""
        if task.id not in self._by_task:
            self._by_task[task.id] = self._remember(task.id, lambda: list(self._known(task)))
        known = self._by_task[task.id]
        alike = [(m, hint) for m, hint in known if m.results.items() <= own.results.items()]
        # Code may hold two known mistakes. A wrong result that none explains makes it another.
        unexplained = set(own.results).difference(*(mistake.results for mistake, _ in alike))
        in_doubt = {n for check in unexplained for n in self._names(task, check)}
        hints: dict[str, Text] = {}
        for mistake, hint in reversed(alike):
            if all(in_doubt.isdisjoint(self._names(task, check)) for check in mistake.results):
                hints |= dict.fromkeys(mistake.results, hint)
            if mistake.results == own.results:
                hints |= {check: hint for check, _ in mistake.methods.items() & own.methods.items()}
        return hints

    def _names(self, task: Task, check: str) -> set[str]:
        """A script defines no name: all its checks are about the same code."""
        return self._observer.names_used(task, check) or {task.id}

    def _known(self, task: Task) -> Iterator[tuple[Behaviour, Text]]:
        context, exercise = self._context, self._context.plan.exercise
        for mistake in exercise.mistakes:
            changed = changed_names(exercise, mistake.source)
            if not mistake.hint or (changed and changed.isdisjoint(task.defines)):
                continue
            work = teachers_work(exercise, mistake.source)
            with closing(SubmissionRunner(context.plan, context.sandboxes, work)) as runner:
                task_grader = TaskGrader(context, runner, work.modules[exercise.file], task)
                behaviour = self._observer.behaviour(task_grader, task_grader.verdicts())
            yield behaviour, mistake.hint


def changed_names(exercise: Exercise, source: Source) -> set[str]:
    """The graded names that a file defines otherwise than the reference does."""
    own, reference = shared_module(source), shared_module(exercise.reference)
    return {
        name
        for name in exercise.graded_names
        if (ours := [statement.gist for statement in own.binders(name)])
        and ours != [statement.gist for statement in reference.binders(name)]
    }
