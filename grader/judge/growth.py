"""Runs a function on inputs of growing size, and says how its cost grows."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log
from time import perf_counter
from typing import Any

from grader.batches import Batch, Given
from grader.exercise import Growth
from grader.findings import Measure
from grader.judge.bench import Bench, Reply
from grader.judge.fit import Fit, Samples, fit, rank
from grader.judge.outcome import read_outcome

SIZES = (4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512, 1024)

_SIZE_BUDGET = 120_000  # steps at one size: enough to tell the class, in a few milliseconds
_DOUBT_BUDGET = 600_000  # over all the extra inputs
_MAX_ROUNDS = 12
_DEEP = 100  # from this size on, running out of stack is Python's limit, not a mistake
_VALUE = b'["value"'


@dataclass(frozen=True)
class Measured:
    fit: Fit
    measures: tuple[Measure, ...]
    fault: tuple[Batch, Reply] | None = None  # a wrong answer, or none, at one size
    clock_disagrees: bool = False


def sized_input(growth: Growth, helpers: dict[str, Any], seed: str, size: int) -> Given:
    rng = random.Random(f"{seed}/{size}")
    given: Given = {}
    for name, source in growth.sized.items():
        given[name] = eval(source, helpers | {"n": size, "rng": rng} | given)
    return {"n": size} | given if any("n" in _words(c) for c in growth.calls.values()) else given


def _words(source: str) -> tuple[str, ...]:
    return compile(source, "", "eval").co_names


def is_affordable(samples: Samples, size: int) -> bool:
    """Whether the next size is worth running, going by the last two."""
    if len(samples) < 3:
        return True
    (before, low), (last, high) = [(n, max(1, _work(samples[n][0]))) for n in sorted(samples)[-2:]]
    exponent = max(0.0, log(high / low) / log(last / before))
    rise = exponent * log(size / last)
    if exponent > 3.5:
        rise = log(high / low) * (size - last) / (last - before)
    return log(high) + rise <= log(_SIZE_BUDGET * (10 if len(samples) < 6 else 1))


def _work(costs: dict[str, int]) -> float:
    # A built-in's items cost far less time than steps do.
    return sum(cost if site.endswith(".step") else cost / 10 for site, cost in costs.items())


class Ladder:
    def __init__(
        self,
        bench: Bench,
        program: bytes,
        other_input: Callable[[Batch, int, int], Batch],
        is_right: Callable[[Batch, Reply], bool],
    ) -> None:
        self._bench, self._program = bench, program
        self._other_input, self._is_right = other_input, is_right

    def climb(self, batches: Sequence[Batch], at_most: str) -> Measured:
        samples: Samples = {}
        seconds: dict[int, float] = {}
        fault, waited = None, 0.0
        for batch in batches:
            if not is_affordable(samples, batch.size):
                break
            started = perf_counter()
            reply = self._bench.run(self._program, batch)
            waited = perf_counter() - started
            if not self._is_right(batch, reply):
                too_deep = reply.lines and "RecursionError" in read_outcome(reply.lines[0]).raised
                fault = None if too_deep and batch.size >= _DEEP else (batch, reply)
                break
            samples[batch.size], seconds[batch.size] = [reply.costs], reply.seconds
        climbed = [batch for batch in batches if batch.size in samples]
        found = fit(samples) if fault else self._settle(climbed, samples, at_most)
        measures = tuple(
            Measure(size, sum(sum(c.values()) for c in runs) // len(runs), seconds[size])
            for size, runs in samples.items()
        )
        passes = not fault and rank(found.growth) <= rank(at_most) <= rank("n log n")
        doubt = passes and self._clock_disagrees(climbed[-1], measures[-1], waited)
        return Measured(found, measures, fault, doubt)

    def _settle(self, batches: list[Batch], samples: Samples, at_most: str) -> Fit:
        """Try more inputs while chance could explain the result. One input never convicts."""
        found, spent = fit(samples), 0.0
        top = batches[-1].size
        upper = [batch for batch in batches if batch.size**2 >= top or batch in batches[-4:]]
        for round_ in range(1, _MAX_ROUNDS):
            # Chance can mimic a log factor, though hardly a whole degree.
            accused = round_ < 4 and (rank(found.growth) > rank(at_most) or "log" in found.growth)
            if not accused and (found.growth == found.at_worst or spent > _DOUBT_BUDGET):
                break
            for batch in upper:
                reply = self._bench.run(self._program, self._other_input(batch, batch.size, round_))
                if reply.lines and reply.lines[0].startswith(_VALUE):
                    samples[batch.size].append(reply.costs)
                spent += _work(reply.costs) + reply.stopped * _DOUBT_BUDGET
            if all(runs[0] == runs[-1] for runs in samples.values()):  # the input makes no odds
                break
            found = fit(samples)
        return found

    def _clock_disagrees(self, batch: Batch, measure: Measure, waited: float) -> bool:
        """Counts come from the student's process and miss some costs, so time it from outside."""
        if batch.size < 256 or waited < 0.003 + 2e-6 * measure.steps + 2e-8 * len(batch.cases):
            return False
        larger = replace(self._other_input(batch, 8 * batch.size, 0), seconds=2.0)
        allowed = 0.15 + 3e-6 * 12 * measure.steps + 1e-7 * len(larger.cases)
        for _ in range(2):
            before = self._bench.cpu_seconds()
            self._bench.run(self._program, batch)
            between = self._bench.cpu_seconds()
            reply = self._bench.run(self._program, larger)
            if reply.stopped:
                return read_outcome(reply.lines[-1]).limit == "time"
            # Less the smaller run, so that loading the file does not count.
            if self._bench.cpu_seconds() - between - 1.5 * (between - before) <= allowed:
                return False
        return True
