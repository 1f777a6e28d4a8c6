"""`growth`: a bound on how the cost grows with the size of the input."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grader.checks.base import (
    RUNNING_OPTIONS,
    CheckKind,
    Planner,
    WrittenCheck,
    checks_of_results,
    condition_of,
    probe_of,
)
from grader.checks.complexity_meter import ComplexityMeter, Measured, is_affordable
from grader.checks.growth_fit import Samples, rank
from grader.execution.diagnosis import definition_place
from grader.execution.holds import names_in
from grader.execution.outcome import has_value
from grader.execution.task_runner import GradingContext, TaskRunner
from grader.message import Message
from grader.model.exercise import Check, Task
from grader.model.plan import Batch, Given
from grader.model.results import Failure, Place, Verdict
from grader.source.metering import site_place

_SIZES = (4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512, 1024)
# For a number or a word that is handled in a few steps.
_LARGER_SIZES = (4096, 16384, 65536, 262144, 1048576)
_SMALL_INPUT_BYTES = 200
_FEWEST_SIZES = 4


@dataclass(frozen=True)
class Growth(CheckKind):
    at_most: str
    sized: dict[str, str]
    calls: dict[str, str]
    holds: str | None
    sizes: tuple[int, ...]

    name = "growth"
    keys = ("growth",)
    options = RUNNING_OPTIONS | {"sized", "call", "holds", "sizes"}
    required = ("sized", "call")

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        kind = cls(
            at_most=written.value("growth"),
            sized=written.expressions("sized"),
            calls=written.expressions("call"),
            holds=condition_of(written),
            sizes=tuple(sorted(set(written.value("sizes") or ()))),
        )
        return [written.check(kind)]

    def public(self) -> Growth:
        """`sized` goes too, since a self-check may have to try more inputs."""
        return self

    def default_needs(self, others: dict[str, Check]) -> list[str]:
        return checks_of_results(others)

    def student_side(self) -> list[str]:
        return list(self.calls.values())

    def conditions(self) -> list[str]:
        return [self.holds] if self.holds else []

    def grader_side(self) -> list[str]:
        return [*self.conditions(), *self.sized.values()]

    def input_names(self) -> list[str]:
        return list(self.sized)

    def outline(self) -> dict[str, Any]:
        return {"at_most": self.at_most}

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        """One for each size that the reference can afford."""
        empty = planner.batch([probe_of(self.calls, self.holds)])
        batches: list[Batch] = []
        samples: Samples = {}
        too_small = None
        for size in self.sizes or (*_SIZES, *_LARGER_SIZES):
            is_extra = not self.sizes and size > _SIZES[-1]
            if is_extra and not (batches and _is_light(batches[-1], samples)):
                break
            if not is_affordable(samples, size):
                break
            try:
                batch = self._input(planner.context, planner.task, planner.check, empty, size, 0)
            except Exception as error:
                why = f"{type(error).__name__}: {error}"
                planner.refuse("spec.cannot_size", size=size, error=why)
            batch, reply = planner.run_reference(batch)
            if has_value(reply.lines[0]):
                batches.append(planner.answered(batch, reply))
                samples[size] = [reply.costs]
            elif batches:
                break
            else:  # some sizes are too small to make sense
                too_small = batch, reply
        if len(batches) < _FEWEST_SIZES:
            if too_small:
                planner.answered(*too_small)  # a crash says more than the lack of sizes
            planner.refuse("spec.few_sizes")
        return tuple(batches)

    def _input(
        self, context: GradingContext, task: Task, check: Check, like: Batch, size: int, round_: int
    ) -> Batch:
        """Each round has other random values. All students get the same."""

        def make() -> Batch:
            seed = f"{context.plan.exercise.seed}/{task.id}/{check.id}/{round_}/{size}"
            names = context.helpers | {"n": size, "rng": random.Random(seed)}
            given: Given = {}
            for name, source in self.sized.items():
                given[name] = eval(source, names | given)
            if "n" in names_in(self.calls.values()):
                given = {"n": size} | given
            return replace(like.with_cases([(0, given)]), size=size)

        batch = context.shared_batch((task.id, check.id, size, round_), make)
        return batch if batch.lifted == like.lifted else replace(batch, lifted=like.lifted)

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        batches = runner.batches(check)
        trial = runner.trial(check, replace(batches[0], quiet=True))
        if trial.mismatches:
            trial = runner.confirmed(check, batches[0])
        if trial.mismatches:
            return runner.failure(check, trial)
        if lifted := trial.batch.lifted:
            batches = tuple(replace(batch, lifted=lifted) for batch in batches)
        meter = ComplexityMeter(
            runner.submission.client(check, batches[0]),
            runner.submission.program(runner.module, batches[0]).metered,
            partial(self._input, runner.context, runner.task, check),
            lambda batch, reply: not runner.compared(check, batch, reply).mismatches,
        )
        return self._verdict_of(meter.measure(batches, self.at_most), check, runner)

    def _verdict_of(self, measured: Measured, check: Check, runner: TaskRunner) -> Verdict:
        found = measured.fit.growth
        verdict = Verdict("passed", growth=found, measures=measured.measures)
        too_slow = rank(found) > rank(self.at_most)
        if measured.fault and not (too_slow and measured.fault[1].stopped):
            return runner.failure(check, runner.compared(check, *measured.fault))
        if too_slow:
            reason = Message.of("wrong.growth", found=found, at_most=self.at_most)
            failure = Failure(reason, places=_places(measured.fit.site, runner), signature=found)
            return replace(verdict, status="failed", failure=failure)
        if measured.doubt:
            places = _places(measured.doubted_site, runner)
            failure = Failure(measured.doubt, places=places, is_transient=measured.is_transient)
            return replace(verdict, status="pending", failure=failure)
        return verdict


def _is_light(batch: Batch, samples: Samples) -> bool:
    cost = sum(samples[batch.size][0].values())
    return len(batch.cases) < _SMALL_INPUT_BYTES and cost < batch.size / 4


def _places(site: str, runner: TaskRunner) -> tuple[Place, ...]:
    file, line = site_place(site)
    modules = runner.work.modules
    if file in modules and not runner.is_substituted:
        return (modules[file].place(line),)
    return definition_place(runner.module, runner.task)
