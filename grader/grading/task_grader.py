"""Gives the verdicts of one task, each check after those that it needs."""

from __future__ import annotations

from functools import cached_property

from grader.checks.base import kind_of
from grader.execution.task_runner import TaskRunner
from grader.message import Message
from grader.model.exercise import Check
from grader.model.results import Verdict
from grader.source.program import Selection

Verdicts = dict[str, Verdict]


class TaskGrader(TaskRunner):
    def verdicts(self, known: Verdicts | None = None) -> Verdicts:
        """For every automatic check. Those that passed among `known` are not run again."""
        verdicts = {name: v for name, v in (known or {}).items() if v.status == "passed"}
        checks = {check.id: check for check in self.task.checks}

        def grade(check: Check) -> Verdict:
            if check.id not in verdicts:
                needed = {need: grade(checks[need]) for need in check.needs}
                verdicts[check.id] = _blocked(needed) or self.verdict(check)
            return verdicts[check.id]

        return {name: grade(check) for name, check in checks.items() if check.kind.is_automatic}

    def verdict(self, check: Check) -> Verdict:
        return kind_of(check).verdict(check, self)

    @cached_property
    def reach(self) -> Selection:
        """What the task's code, and its checks, may use."""
        task = self.task
        batches = (batch for check in task.checks for batch in self.batches(check))
        roots = {name for batch in batches for name in batch.visible}.union(task.defines)
        selection = Selection(self.module, self.work.importer(self.module), roots)
        if task.runs_whole_file:
            selection.add_actions()
        return selection


def _blocked(needed: Verdicts) -> Verdict | None:
    for need, verdict in needed.items():
        if verdict.status in ("failed", "skipped"):
            return Verdict("skipped", note=Message.of("note.needs", check=need))
    for need, verdict in needed.items():
        if verdict.status == "pending":
            return Verdict("pending", note=Message.of("note.needs", check=need))
    return None
