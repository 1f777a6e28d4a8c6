"""A case as lines that a student can type."""

from __future__ import annotations

import re
from typing import Any

from grader.execution.comparator import Mismatch, untouched
from grader.execution.holds import names_in
from grader.execution.outcome import Outcome
from grader.model.exercise import Check
from grader.model.plan import Batch, Probe
from grader.model.results import Case
from grader.values.built import Built
from grader.values.show import as_repr, cut, cut_around_difference, laid_out, show
from grader.worker.protocol import fill

LEFT, RIGHT = "__left__", "__right__"  # the two sides of an example's comparison


def case_lines(batch: Batch, index: int) -> Case:
    number, given = batch.unpack_cases()[index]
    probe = batch.probes[number]
    if probe.typed is not None:
        return Case((), typed="\n".join(fill(line, given) for line in probe.typed), is_text=True)
    width = 1500 if batch.size else 20_000  # a growth input is too large to try by hand anyway
    # A value that only served to draw the others tells a reader nothing.
    read = names_in([batch.setup, probe.holds or "", *(source for _, source in probe.calls)])
    inputs = {name: value for name, value in given.items() if name in read}
    lines = [line for name, value in inputs.items() for line in _input_lines(name, value, width)]
    if batch.in_sequence:
        earlier = [line for before in batch.probes[:number] for line in before.shown]
        # Earlier examples matter only from the first one that stores something.
        stores = (i for i, line in enumerate(earlier) if re.match(r"[\w, ]+=[^=]|\w+ \w", line))
        lines += earlier[next(stores, len(earlier)) :]
    lines += probe.shown
    taught = set(re.findall(r"(?m)^(?:def |class )?(\w+) ?[(=:]", batch.setup))
    used = not taught.isdisjoint(re.findall(r"\w+", " ".join(lines)))
    return Case(tuple(lines), setup=batch.setup.strip() if used else "")


def _input_lines(name: str, value: Any, width: int) -> list[str]:
    if isinstance(value, Built):
        return value.lines(name)
    return [f"{name} = {cut(show(value), width=width)}"]


def case_of(check: Check, batch: Batch, mismatch: Mismatch) -> Case:
    number, given = batch.unpack_cases()[mismatch.index]
    probe = batch.probes[number]
    case = case_lines(batch, mismatch.index)
    if (
        check.figures
        and mismatch.why in ("holds", "figures")
        and mismatch.expected.values == (None,)
    ):
        return case  # the figures tell the rest
    is_text = case.is_text or mismatch.why == "printed"
    if mismatch.why in ("changed", "in_place"):
        before = untouched(given, mismatch.expected)
        expected = variables_text(before if mismatch.why == "changed" else mismatch.expected.after)
        obtained: str | None = variables_text(mismatch.obtained.after)
    elif mismatch.why == "repr":
        expected, obtained = (
            as_repr(mismatch.expected.values[0]),
            as_repr(mismatch.obtained.values[0]),
        )
    elif is_text and not mismatch.expected.raised:
        expected = mismatch.expected.printed.rstrip()
        obtained = mismatch.obtained.printed.rstrip() if mismatch.obtained.values else None
    else:
        expected = result_text(
            probe, mismatch.expected, RIGHT if "==" in (probe.holds or "") else LEFT
        )
        obtained = result_text(probe, mismatch.obtained, LEFT) if mismatch.obtained.values else None
    if obtained is None:
        expected = cut(expected)
    else:
        expected, obtained = cut_around_difference(expected, obtained)
    return Case(
        case.lines,
        None if case.is_text and probe.holds else expected,  # its whole output is not what is asked
        obtained,
        printed="" if is_text else cut(mismatch.obtained.printed.rstrip()),
        typed=case.typed,
        setup=case.setup,
        other_answers=bool(probe.holds) and not batch.in_sequence,
        is_text=is_text,
    )


def result_text(probe: Probe, outcome: Outcome, side: str = LEFT) -> str:
    if outcome.raised:
        return exception_text(outcome)
    named = dict(zip((name for name, _ in probe.calls), outcome.values, strict=False))
    if side in named:
        return laid_out(named[side])
    if len(outcome.values) > len(named):  # what the statements of an example show
        return "\n".join(map(laid_out, outcome.values[len(named) :]))
    return laid_out(outcome.values[0]) if len(outcome.values) == 1 else variables_text(named)


def exception_text(outcome: Outcome) -> str:
    return outcome.raised[0] + (f": {outcome.message}" if outcome.message else "")


def variables_text(values: object) -> str:
    if not isinstance(values, dict):
        return ""
    return "\n".join(f"{name} = {laid_out(value)}" for name, value in values.items())


def weight(value: Any) -> int:
    """Roughly, how much a reader must keep in mind to follow a case by hand."""
    if isinstance(value, dict):
        return sum(map(weight, value.values()))
    if isinstance(value, list | tuple | set | frozenset):
        return 1 + sum(map(weight, value))
    if isinstance(value, Built):
        return 1 + 2 * (value.start.count("(") + len(value.steps)) + len(value.start) // 20
    return 1 + len(show(value)) // 6
