"""Runs a function on inputs of growing size, and says how its cost grows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log
from time import perf_counter

from grader.checks.growth_fit import Fit, Samples, fit, rank
from grader.execution.outcome import has_value, read_outcome
from grader.execution.worker_client import Reply, WorkerClient
from grader.message import Message
from grader.model.plan import Batch
from grader.model.results import Measure
from grader.worker.meter import TRACES, UNKNOWN, WHILE_PRINTING

_SIZE_BUDGET = 120_000  # steps at one size: enough to tell the class, in a few milliseconds
_DOUBT_BUDGET = 600_000  # over all the extra inputs
_MAX_ROUNDS = 12
_DEEP = 100  # from this size on, running out of stack is Python's limit, not a mistake
_TELLING_SIZE = 256  # below it, overhead is as large as the next class's cost
_FARTHEST_SIZE = 65_536
_FAR_BUDGET = 2_000_000  # steps, over all the sizes past the exercise's own
_NEXT_DEGREE = {"1": 1, "log n": 1, "n": 2, "n log n": 2}


@dataclass(frozen=True)
class Measured:
    fit: Fit
    measures: tuple[Measure, ...]
    fault: tuple[Batch, Reply] | None = None  # a wrong answer, or none, at one size
    doubt: Message | None = None  # why the counts, which are fine, do not earn the point
    doubted_site: str = ""
    is_transient: bool = False  # the doubt comes from the clock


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


def _counted(costs: dict[str, int]) -> dict[str, int]:
    return {site: cost for site, cost in costs.items() if not site.endswith((UNKNOWN, TRACES))}


def _suspected(costs: dict[str, int]) -> dict[str, int]:
    return {site: cost for site, cost in costs.items() if site.endswith(UNKNOWN)}


def _outside_printing(costs: dict[str, int]) -> dict[str, int]:
    return {site: n for site, n in _counted(costs).items() if not site.startswith(WHILE_PRINTING)}


def _fit(samples: Samples, kept: Callable[[dict[str, int]], dict[str, int]] = _counted) -> Fit:
    return fit({size: [kept(costs) for costs in runs] for size, runs in samples.items()})


def _work(costs: dict[str, int]) -> float:
    # A built-in's items cost far less time than steps do.
    counted = _counted(costs).items()
    return sum(cost if site.endswith(".step") else cost / 10 for site, cost in counted)


def _has_value(reply: Reply) -> bool:
    return bool(reply.lines) and has_value(reply.lines[0])


def _may_hide_growth(costs: dict[str, int], size: int, at_most: str) -> bool:
    """A loop of `max(n, 1100)` turns looks constant up to n = 1024."""
    costliest = max(_counted(costs).values(), default=0)
    return at_most in _NEXT_DEGREE and costliest >= max(100, size ** _NEXT_DEGREE[at_most] / 8)


class ComplexityMeter:
    """Code is measured without its tracing, for as long as its answers show that it can be."""

    def __init__(
        self,
        client: WorkerClient,
        program: bytes,
        other_input: Callable[[Batch, int, int], Batch],
        is_right: Callable[[Batch, Reply], bool],
    ) -> None:
        self._client, self._program = client, program
        self._other_input, self._is_right = other_input, is_right
        self._quiet = True

    def _run(self, batch: Batch) -> Reply:
        return self._client.run(self._program, replace(batch, quiet=self._quiet))

    def measure(self, batches: Sequence[Batch], at_most: str) -> Measured:
        samples: Samples = {}
        seconds: dict[int, float] = {}
        fault, waited = None, 0.0
        for batch in batches:
            if not is_affordable(samples, batch.size):
                break
            started = perf_counter()
            reply = self._run(batch)
            waited = perf_counter() - started
            if not self._is_right(batch, reply):
                too_deep = reply.lines and "RecursionError" in read_outcome(reply.lines[0]).raised
                if too_deep and batch.size >= _DEEP:
                    break
                if self._quiet and any(site.endswith(TRACES) for site in reply.costs):
                    self._quiet = False
                    return self.measure(batches, at_most)
                fault = batch, reply
                break
            samples[batch.size], seconds[batch.size] = [reply.costs], reply.seconds
        measured_batches = [batch for batch in batches if batch.size in samples]
        found = _fit(samples) if fault else self._settle(measured_batches, samples, at_most)
        measures = tuple(
            Measure(size, sum(sum(_counted(c).values()) for c in runs) // len(runs), seconds[size])
            for size, runs in samples.items()
        )
        measured = Measured(found, measures, fault)
        if rank(found.growth) > rank(at_most) and (not fault or fault[1].stopped):
            rest = _fit(samples, _outside_printing)
            if rank(rest.growth) <= rank(at_most):
                doubt = Message.of("pending.printing_cost")
                return Measured(rest, measures, doubt=doubt, doubted_site=found.site)
        if fault or rank(found.growth) > rank(at_most):
            return measured
        top = measured_batches[-1]
        if batches[-1].size >= _TELLING_SIZE and (
            further := self._further(top, samples[top.size][0], at_most, measured)
        ):
            return further
        suspected = _fit(samples, _suspected)
        # With `total = sum`, the check itself makes the call, and nothing is counted.
        if rank(suspected.growth) > rank(at_most) or not measures[-1].steps:
            doubt = Message.of("pending.unknown_cost")
            return replace(measured, doubt=doubt, doubted_site=suspected.site)
        if rank(at_most) <= rank("n log n") and self._clock_disagrees(top, measures[-1], waited):
            return replace(measured, doubt=Message.of("pending.clock"), is_transient=True)
        return measured

    def _further(
        self, top: Batch, costs: dict[str, int], at_most: str, measured: Measured
    ) -> Measured | None:
        """Double the size while the cost is large enough to hide growth. None if it hid none."""
        samples: Samples = {}
        size, spent = top.size, 0.0
        while _may_hide_growth(costs, size, at_most):
            found = _fit({n: samples[n] for n in sorted(samples)[-3:]})
            if rank(found.growth) > rank(at_most):
                return replace(measured, fit=found)
            size *= 2
            reply = self._run_larger(top, size) if spent < _FAR_BUDGET else None
            if reply is None:
                site = max(_counted(costs), key=costs.__getitem__)
                return replace(measured, doubt=Message.of("pending.flat_cost"), doubted_site=site)
            costs, spent = reply.costs, spent + _work(reply.costs)
            samples[size] = [costs]
        return None

    def _run_larger(self, like: Batch, size: int) -> Reply | None:
        if size > _FARTHEST_SIZE:
            return None
        try:
            batch = self._other_input(like, size, 0)
        except Exception:  # the teacher's `sized` was not written for such a size
            return None
        reply = self._run(batch)
        return reply if _has_value(reply) else None

    def _settle(self, batches: list[Batch], samples: Samples, at_most: str) -> Fit:
        """Try more inputs while chance could explain the result. One is never enough to fail."""
        found, spent = _fit(samples), 0.0
        top = batches[-1].size
        upper = [batch for batch in batches if batch.size**2 >= top or batch in batches[-4:]]
        for round_ in range(1, _MAX_ROUNDS):
            # Chance can mimic a log factor, though hardly a whole degree.
            looks_slow = round_ < 4 and (
                rank(found.growth) > rank(at_most) or "log" in found.growth
            )
            if not looks_slow and (found.growth == found.at_worst or spent > _DOUBT_BUDGET):
                break
            for batch in upper:
                reply = self._run(self._other_input(batch, batch.size, round_))
                if _has_value(reply):
                    samples[batch.size].append(reply.costs)
                spent += _work(reply.costs) + reply.stopped * _DOUBT_BUDGET
            if all(runs[0] == runs[-1] for runs in samples.values()):  # the input makes no odds
                break
            found = _fit(samples)
        return found

    def _clock_disagrees(self, batch: Batch, measure: Measure, waited: float) -> bool:
        """Counts come from the student's process and miss some costs, so time it from outside."""
        if batch.size < 256 or waited < 0.003 + 2e-6 * measure.steps + 2e-8 * len(batch.cases):
            return False
        if not self._client.cpu_seconds():  # in a browser, the only clock is the wall's
            return False
        larger = replace(self._other_input(batch, 8 * batch.size, 0), seconds=2.0)
        allowed = 0.15 + 3e-6 * 12 * measure.steps + 1e-7 * len(larger.cases)
        for _ in range(2):
            before = self._client.cpu_seconds()
            self._run(batch)
            between = self._client.cpu_seconds()
            reply = self._run(larger)
            if reply.stopped:
                return read_outcome(reply.lines[-1]).limit == "time"
            # Less the smaller run, so that loading the file does not count.
            if self._client.cpu_seconds() - between - 1.5 * (between - before) <= allowed:
                return False
        return True
