"""Runs one student's code on the checks of one task, and makes sure of each failure."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from grader.execution.cases import case_lines
from grader.execution.comparator import Comparator
from grader.execution.devices import Trial, doubt, most_telling, retries
from grader.execution.diagnosis import Diagnosis
from grader.execution.obstacles import obstacle
from grader.execution.outcome import read_outcome
from grader.execution.submission_runner import Sandboxes, SubmissionRunner
from grader.execution.worker_client import Reply
from grader.message import Message
from grader.model.exercise import Check, Task
from grader.model.plan import Batch, Plan
from grader.model.results import Verdict
from grader.source.module import Module


class GradingContext:
    """What all the submissions of a class share."""

    def __init__(self, plan: Plan, sandboxes: Sandboxes, helpers: dict[str, Any]) -> None:
        self.plan, self.sandboxes, self.helpers = plan, sandboxes, helpers
        self._batches: dict[Hashable, Batch] = {}

    def shared_batch(self, key: Hashable, make: Callable[[], Batch]) -> Batch:
        """A batch that is not in the plan. It is made for the first student who needs it."""
        if key not in self._batches:
            self._batches[key] = make()
        return self._batches[key]


class TaskRunner:
    def __init__(
        self, context: GradingContext, submission: SubmissionRunner, module: Module, task: Task
    ) -> None:
        self.context, self.submission, self.module, self.task = context, submission, module, task
        self.work, self.is_substituted = submission.work, bool(submission.substituted)
        self.diagnosis = Diagnosis(self.work, module, task, context.plan.exercise.graded_names)
        self.trials: dict[str, Trial] = {}  # by check, the run that `compare` went by
        self.stateful: set[str] = set()  # the checks whose failing case passes when run alone

    def batches(self, check: Check) -> tuple[Batch, ...]:
        return self.context.plan.batches.get((self.task.id, check.id), ())

    def failed_trial(self, check: Check) -> Trial | None:
        trial = self.trials.get(check.id)
        return trial if trial and trial.mismatches else None

    def run(self, check: Check, batch: Batch, seed: int = 0) -> Reply:
        return self.submission.run(self.module, check, batch, seed)

    def comparator(self, check: Check, batch: Batch) -> Comparator:
        return Comparator(check, batch, self.context.helpers)

    def compared(self, check: Check, batch: Batch, reply: Reply) -> Trial:
        return Trial(batch, reply, self.comparator(check, batch).mismatches(reply.lines))

    def trial(self, check: Check, batch: Batch) -> Trial:
        return self.compared(check, batch, self.run(check, batch))

    def confirmed(self, check: Check, batch: Batch) -> Trial:
        """A failure must recur in a new worker, and without the grader's own devices."""
        trial = self.trial(check, batch)
        if trial.mismatches and self.submission.renew_if_disturbed(check, batch, trial.reply):
            trial = self.trial(check, batch)
        if not trial.mismatches:
            return trial
        outcomes = trial.mismatches[0].obtained, *trial.reply.problems.values()
        raised = [name for outcome in outcomes for name in outcome.raised]
        skips = self.submission.skipping(self.module, batch, raised)
        retried = []
        for again in retries(trial, partial(self.trial, check), skips):
            if not again.mismatches:
                return again
            retried.append(again)
        return most_telling(trial, retried)

    def compare(self, check: Check) -> Verdict:
        """Whether the code answers the check's batch as a right solution does."""
        trial = self.confirmed(check, self.batches(check)[0])
        if trial.reply.missing:
            return self.failure(check, trial)
        self.trials[check.id] = trial
        if not trial.mismatches:
            pictures = read_outcome(trial.reply.lines[0]).pictures if check.figures else ()
            return Verdict("passed", figures=pictures)
        verdict = self.failure(check, trial)
        is_own = verdict.status == "failed" and not self.is_substituted
        if is_own and not trial.reply.stopped and self._passes_alone(check, trial):
            self.stateful.add(check.id)
            return replace(verdict, note=Message.of("note.stateful"))
        return verdict

    def failure(self, check: Check, trial: Trial) -> Verdict:
        """Failed, with its explanation. It waits instead if the code may not be the cause."""
        batch, reply, mismatches = trial
        if reply.missing:
            verdict = self.diagnosis.missing(reply.missing[0], reply)
        else:
            verdict = self.diagnosis.explained(check, batch, reply, mismatches)
        if verdict.status != "failed" or not verdict.failure:
            return verdict
        packages = self.submission.program(self.module, batch).selection.packages
        reason = None if reply.missing else doubt(check, trial, packages)
        reason = reason or obstacle(verdict.failure, trial, self.context.plan.exercise)
        if reason is None:
            return verdict
        waiting = replace(verdict.failure, reason=reason, signature="")
        return replace(verdict, status="pending", failure=waiting)

    def _passes_alone(self, check: Check, trial: Trial) -> bool:
        """Whether the failing case is right when no other one was run before it."""
        batch, index = trial.batch, trial.mismatches[0].index
        if index == 0 or batch.is_script:
            return False
        if batch.in_sequence and len(case_lines(batch, index).lines) > 1:
            return False
        alone = batch.with_cases([batch.unpack_cases()[index]])
        alone = replace(alone, answers=((batch.answers[0][index],),))
        return not self.compared(check, alone, self.run(check, alone, seed=index)).mismatches
