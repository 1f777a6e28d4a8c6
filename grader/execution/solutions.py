"""What the reference and the other right solutions answer. They run in a worker too."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.execution.comparator import Comparator
from grader.execution.outcome import Outcome, has_value, read_outcome
from grader.execution.submission_runner import Sandboxes, SubmissionRunner
from grader.execution.worker_client import Reply
from grader.model.exercise import Check, Source
from grader.model.plan import CPU_SECONDS, STEP_FACTOR, STEP_FLOOR, Batch, Plan
from grader.source.module import Module
from grader.source.program import Selection
from grader.source.submission import teachers_work
from grader.worker import devices

REFERENCE_STEPS = 50_000_000
_REFERENCE_SECONDS = 30.0
_PRINTING = frozenset({"print", "pprint", "stdout", "input", "display"})
_DELIBERATE = re.compile(r"(?:^|:\s*)(?:raise|assert)\b")


class Solution:
    def __init__(self, plan: Plan, sandboxes: Sandboxes, source: Source) -> None:
        self.source = source
        self.runner = SubmissionRunner(plan, sandboxes, teachers_work(plan.exercise, source))
        self.module: Module = next(iter(self.runner.work.modules.values()))

    def close(self) -> None:
        self.runner.close()

    def run(self, check: Check, batch: Batch, seed: int = 0) -> Reply:
        """A solution too may rely on the files or figures that its top-level code makes."""
        reply = self._run(check, batch, seed)
        accident = self.first_accident(batch, reply)
        if accident is None and (not check.figures or self._is_sound(check, batch, reply)):
            return reply
        raised = read_outcome(reply.lines[accident or 0]).raised if reply.lines else ()
        skips = self.runner.skipping(self.module, batch, raised)
        if skips or devices.LEFTOVERS in reply.devices:
            lifted = replace(batch, lifted=(devices.LEFTOVERS, *sorted(skips)))
            if self._is_sound(check, batch, again := self._run(check, lifted, seed)):
                return again
        return reply

    def _is_sound(self, check: Check, batch: Batch, reply: Reply) -> bool:
        drawn = (len(read_outcome(line).plots) for line in reply.lines)
        has_figures = not check.figures or all(count >= check.figures for count in drawn)
        return has_figures and self.first_accident(batch, reply) is None

    @cached_property
    def silent_functions(self) -> frozenset[str]:
        """The functions that it defines and that cannot print."""
        find = self.runner.work.importer(self.module)
        return frozenset(
            name
            for name in self.module.definitions()
            if _PRINTING.isdisjoint(Selection(self.module, find, [name], tested=[name]).names)
        )

    def _run(self, check: Check, batch: Batch, seed: int) -> Reply:
        steps, seconds = check.steps or REFERENCE_STEPS, check.seconds or _REFERENCE_SECONDS
        roomy = replace(batch, steps=steps, seconds=seconds, answers=())
        return self.runner.client(check, batch).run(
            self.runner.code(self.module, batch), roomy, seed
        )

    def is_accident(self, outcome: Outcome) -> bool:
        """An exception that the solution does not raise itself is a bug in it or in the spec."""
        if outcome.limit or (outcome.raised and not outcome.frames):
            return True
        return bool(outcome.raised) and not _DELIBERATE.search(
            self.module.place(outcome.frames[-1][1]).code
        )

    def first_accident(self, batch: Batch, reply: Reply) -> int | None:
        for index, line in enumerate(reply.lines):
            if not has_value(line) and self.is_accident(read_outcome(line)):
                return index
        return None if len(reply.lines) == batch.count else max(0, len(reply.lines) - 1)


class ReferenceSolutions:
    def __init__(self, plan: Plan, sandboxes: Sandboxes, helpers: dict[str, Any]) -> None:
        self._plan, self._sandboxes, self._helpers = plan, sandboxes, helpers
        self._opened: list[Solution] = []

    def _solution(self, source: Source) -> Solution:
        self._opened.append(Solution(self._plan, self._sandboxes, source))
        return self._opened[-1]

    @cached_property
    def reference(self) -> Solution:
        return self._solution(self._plan.exercise.reference)

    @cached_property
    def others(self) -> list[Solution]:
        return [self._solution(source) for source in self._plan.exercise.also_right]

    def close(self) -> None:
        for solution in self._opened:
            solution.close()

    def answered(self, check: Check, batch: Batch, reply: Reply) -> Batch:
        """The batch with the reference's reply, each other right answer, and a student's budget."""
        answers, steps = [reply.lines], reply.steps
        compares = any(p.holds is None or "expected" in p.holds for p in batch.probes)
        others = self.others if compares else []
        for other in others:
            theirs = other.run(check, batch)
            if theirs.lines not in answers and self._is_usable(check, batch, reply, other, theirs):
                answers.append(theirs.lines)
            if not theirs.stopped:
                steps = max(steps, theirs.steps)
        # Rounded up to a power of two, so that noise in the reference's time rarely moves it.
        seconds = (
            CPU_SECONDS * 2 ** int(reply.seconds / batch.count * 30 / CPU_SECONDS).bit_length()
        )
        steps = check.steps or max(STEP_FLOOR, STEP_FACTOR * steps)
        seconds = check.seconds or max(seconds, min(60.0, steps * 1e-6))
        batch = replace(batch, answers=tuple(answers), steps=steps, seconds=seconds)
        if not _reads_output(batch):
            return replace(batch, reads_output=False)
        silent = self.reference.silent_functions & self._plan.exercise.graded_names
        # A check that calls a function and reads what it prints may be asking for silence.
        return replace(
            batch, silent=tuple(sorted(silent - set(() if batch.is_script else batch.wanted)))
        )

    def _is_usable(
        self, check: Check, batch: Batch, reference: Reply, other: Solution, theirs: Reply
    ) -> bool:
        if len(theirs.lines) != batch.count:
            return False
        for ours, line in zip(reference.lines, theirs.lines, strict=True):
            outcome = read_outcome(line) if line != ours else Outcome()
            if outcome.limit or (outcome.raised and not read_outcome(ours).raised):
                return False
        alone = replace(batch, answers=(theirs.lines,))
        return not Comparator(check, alone, self._helpers).mismatches(
            theirs.lines, trust_equal=False
        )


def _reads_output(batch: Batch) -> bool:
    if any(probe.typed is not None or "printed" in (probe.holds or "") for probe in batch.probes):
        return True
    return any(read_outcome(line).printed for lines in batch.answers for line in lines)
