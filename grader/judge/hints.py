"""Gives a failure the hint of the known mistake that fails in the same way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from grader.exercise import Exercise, Source, Task
from grader.findings import Text, Verdict
from grader.judge.attempt import Attempt, Court
from grader.judge.stage import Stage
from grader.loader.module import shared_module
from grader.loader.work import teachers_work

Known = dict[tuple[str, str], Text]  # by check and signature
# Given a task's id and a way to find its hints, those hints: an earlier run may have kept them.
Remember = Callable[[str, Callable[[], Known]], Known]


class Hints:
    def __init__(self, court: Court, remember: Remember) -> None:
        self._court, self._remember = court, remember
        self._by_task: dict[str, Known] = {}

    def added(self, task: Task, check: str, verdict: Verdict) -> Verdict:
        if verdict.status != "failed" or not verdict.failure or not verdict.failure.signature:
            return verdict
        if task.id not in self._by_task:
            # Reversed, so that the first of two mistakes that fail alike gives the hint.
            self._by_task[task.id] = self._remember(
                task.id, lambda: dict(reversed(list(self._known_failures(task))))
            )
        hint = self._by_task[task.id].get((check, verdict.failure.signature))
        return replace(verdict, failure=replace(verdict.failure, hint=hint)) if hint else verdict

    def _known_failures(self, task: Task) -> Iterator[tuple[tuple[str, str], Text]]:
        court, exercise = self._court, self._court.plan.exercise
        for mistake in exercise.mistakes:
            changed = changed_names(exercise, mistake.source)
            if not mistake.hint or (changed and changed.isdisjoint(task.defines)):
                continue
            work = teachers_work(exercise, mistake.source)
            with closing(Stage(court.plan, court.sandboxes, work)) as stage:
                verdicts = Attempt(court, stage, work.modules[exercise.file], task).verdicts()
            for name, verdict in verdicts.items():
                if verdict.failure and verdict.failure.signature:
                    yield (name, verdict.failure.signature), mistake.hint


def changed_names(exercise: Exercise, source: Source) -> set[str]:
    """The graded names that a file defines otherwise than the reference does."""
    own, reference = shared_module(source), shared_module(exercise.reference)
    return {
        name
        for name in exercise.graded_names
        if (ours := [statement.gist for statement in own.binders(name)])
        and ours != [statement.gist for statement in reference.binders(name)]
    }
