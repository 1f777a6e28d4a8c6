"""Calls are drawn blindly, so the reference tries them first. Only valid ones reach a student."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.execution.cases import weight
from grader.execution.outcome import Outcome, read_outcome
from grader.execution.solutions import Solution
from grader.model.exercise import Check
from grader.model.plan import STEP_FLOOR, Batch, Given, Probe
from grader.values.built import Built, built_inputs
from grader.values.encode import encode, to_json
from grader.worker.protocol import REHEARSE

_MAX_STOPS = 5  # endless loops of the reference, after which the remaining cases are given up
_CASE = "__case__"


def rehearsed(reference: Solution, check: Check, batch: Batch) -> list[Given]:
    """The cases on which the reference does not crash, without useless steps, simplest first."""
    givens = [given for _, given in batch.unpack_cases()]
    if not any(map(built_inputs, givens)):
        return givens
    check, calls = replace(check, steps=check.steps or STEP_FLOOR), batch.probes[0].calls
    trial = Probe((("", f"{REHEARSE}(globals(), {_CASE}, {list(calls)})"),), ())
    trials = _outcomes(
        reference,
        check,
        replace(batch, probes=(trial,), reports_arguments=False),
        [{_CASE: given} for given in givens],
    )
    mended = (
        given | {n: _mended(n, given[n], calls, *found) for n, found in outcome.values[0].items()}
        for given, outcome in zip(givens, trials, strict=False)
        if outcome.values
    )
    givens = sorted({to_json(encode(given)): given for given in mended}.values(), key=weight)
    outcomes = zip(givens, _outcomes(reference, check, batch, givens), strict=False)
    return [given for given, outcome in outcomes if not reference.is_accident(outcome)]


def _outcomes(
    reference: Solution, check: Check, batch: Batch, givens: list[Given]
) -> Iterator[Outcome]:
    done = 0
    for _ in range(1 + _MAX_STOPS):
        if left := [(0, given) for given in givens[done:]]:
            lines = reference.run(check, batch.with_cases(left)).lines
            yield from map(read_outcome, lines)
            done += len(lines)


def _mended(name: str, built: Built, calls: tuple[tuple[str, str], ...], *found: Any) -> Built:
    steps, of_last_step, of_calls = found
    methods = [method_asked(name, name + step) for step in steps]
    own = method_asked(name, calls[-1][1])
    effects = [(own, of_calls), *((method, of_last_step) for method in methods[-1:])]
    return replace(
        built,
        steps=tuple(steps),
        asked=own,
        called=tuple(sorted({*methods, own})),
        idle=tuple(sorted({method for method, (is_idle, _) in effects if is_idle})),
        refused=tuple(sorted({method for method, (_, is_refused) in effects if is_refused})),
    )


def method_asked(name: str, source: str) -> str:
    """What is asked of the object: `pop` for `p.pop()`, and `len` for `len(p)`."""
    found = re.search(rf"\b{name}\.(\w+)", source) or re.search(r"(\w+)\(", source)
    return found[1] if found else ""
