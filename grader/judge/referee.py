"""Compares a batch's outcomes with those of the right solutions."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from typing import Any

from grader.batches import Batch, Given, Probe
from grader.exercise import RESULT, Check, Property, Rule
from grader.findings import Text
from grader.judge.doubts import UnsureError
from grader.judge.holds import holds
from grader.judge.outcome import Outcome, read_outcome
from grader.values.compare import Comparison
from grader.values.printed import same_text

_MISSES_KEPT = 6  # enough to tell one mistake from another


@dataclass(frozen=True)
class Miss:
    index: int
    why: str
    expected: Outcome
    obtained: Outcome
    error: str = ""  # raised by `holds` itself
    names: dict[str, Any] = field(default_factory=dict, compare=False)  # what `holds` saw
    doubt: Text | None = None  # why `holds` cannot tell


class Referee:
    def __init__(self, check: Check, batch: Batch, helpers: dict[str, Any]) -> None:
        self._check, self._batch, self._helpers = check, batch, helpers
        share = check.kind.at_least if isinstance(check.kind, Property) else 1
        self._allowed = batch.count - ceil(round(share * batch.count, 9))

    def misses(self, lines: Sequence[bytes], *, trust_equal: bool = True) -> list[Miss]:
        """Empty if the check passes; else the first cases that differ from the reference."""
        if trust_equal and lines in self._batch.answers:
            return []
        first: list[Miss] = []
        for answers in self._batch.answers:
            # A share of the reference's own answers may be wrong, so equal lines prove nothing.
            found = self._differences(answers, lines, trust_equal and not self._allowed)
            misses = list(islice(found, self._allowed + (1 if first else _MISSES_KEPT)))
            if misses and len(lines) < self._batch.count:
                return first if first else misses  # a limit ended the batch
            if len(misses) <= self._allowed and len(lines) == self._batch.count:
                return []
            first = first or misses[:_MISSES_KEPT]
        return first or [Miss(len(lines) - 1, "stopped", Outcome(), Outcome(limit="crash"))]

    def every_miss(self, lines: Sequence[bytes]) -> list[Miss]:
        """All the cases on which the code agrees with no right solution."""
        first, *others = (list(self._differences(a, lines, True)) for a in self._batch.answers)
        missed = [{miss.index for miss in misses} for misses in others]
        return [miss for miss in first if all(miss.index in indices for indices in missed)]

    def follows(self, rule: str, lines: Sequence[bytes]) -> bool:
        cases = zip(self._batch.unpack_cases(), self._batch.answers[0], lines, strict=False)
        return len(lines) == self._batch.count and not any(
            self._unless_holds(rule, self._batch.probes[probe], given, *map(read_outcome, pair))
            for (probe, given), *pair in cases
        )

    def telling_case(self, rules: Sequence[Rule], lines: Sequence[bytes]) -> int:
        """The first case whose outcome tells the most rules apart."""
        cases = zip(self._batch.unpack_cases(), self._batch.answers[0], lines[:30], strict=False)
        broken = [
            sum(
                bool(
                    self._unless_holds(
                        r.holds, self._batch.probes[probe], given, *map(read_outcome, pair)
                    )
                )
                for r in rules
            )
            for (probe, given), *pair in cases
        ]
        return broken.index(max(broken))

    def _differences(
        self, answers: Sequence[bytes], lines: Sequence[bytes], trust_equal: bool
    ) -> Iterator[Miss]:
        cases, doubts = self._batch.unpack_cases(), []
        for index, (answer, line) in enumerate(zip(answers, lines, strict=False)):
            if answer != line or not trust_equal:
                probe, given = cases[index]
                expected, obtained = read_outcome(answer), read_outcome(line)
                if found := self._why(self._batch.probes[probe], given, expected, obtained):
                    why, _, error = found.partition(" ")
                    names = self._names(self._batch.probes[probe], given, expected, obtained)
                    if why == "unsure":
                        doubts.append(Miss(index, why, expected, obtained, doubt=json.loads(error)))
                    else:
                        yield Miss(index, why, expected, obtained, error, names)
        yield from doubts  # last, since one sure miss settles the check

    def _why(self, probe: Probe, given: Given, expected: Outcome, obtained: Outcome) -> str:
        comparison = self._check.comparison
        if obtained.limit:
            return "stopped"
        if expected.raised:
            same_words = not comparison.exception_message or expected.message == obtained.message
            return "" if expected.raised[0] in obtained.raised and same_words else "should_raise"
        if obtained.raised:
            return "raised"
        if len(obtained.values) != len(expected.values):
            return "value"
        if len(obtained.plots) < self._check.figures:
            return "figures"
        if comparison.arguments_unchanged and not _EXACT.same(given, obtained.after or {}):
            return "changed"
        if probe.holds:
            return self._unless_holds(probe.holds, probe, given, expected, obtained)
        if self._batch.in_place:
            return "" if self._same_arguments(expected.after, obtained.after) else "in_place"
        if not all(map(comparison.same, expected.values, obtained.values)):
            return "value"
        compared = expected.printed or probe.typed is not None
        mode, tolerance = comparison.output, comparison.tolerance
        if compared and not same_text(expected.printed, obtained.printed, mode, tolerance):
            return "printed"
        return ""

    def _same_arguments(self, expected: Given, obtained: object) -> bool:
        same = self._check.comparison.same
        return isinstance(obtained, dict) and all(
            name in obtained and same(value, obtained[name]) for name, value in expected.items()
        )

    def _unless_holds(
        self, source: str, probe: Probe, given: Given, expected: Outcome, obtained: Outcome
    ) -> str:
        if len(obtained.values) != len(probe.calls):
            return "holds"
        names = self._names(probe, given, expected, obtained)
        try:
            passed = holds(source, names, self._check.comparison)
        except UnsureError as doubt:
            return f"unsure {json.dumps(doubt.reason)}"
        except (Exception, SystemExit) as error:  # a value of the wrong shape, most often
            return f"holds {type(error).__name__}: {error}"
        return "" if passed else "holds"

    def _names(
        self, probe: Probe, given: Given, expected: Outcome, obtained: Outcome
    ) -> dict[str, Any]:
        ours, theirs = _named(probe, expected), _named(probe, obtained)
        seen = {"printed": obtained.printed, "plots": list(obtained.plots), "after": obtained.after}
        seen["expected"] = ours[RESULT] if list(ours) == [RESULT] else ours
        return self._helpers | seen | given | theirs


_EXACT = Comparison(tolerance=0, int_is_float=False)


def _named(probe: Probe, outcome: Outcome) -> dict[str, Any]:
    if probe.typed is not None:
        return {RESULT: outcome.printed}
    return dict(zip((name for name, _ in probe.calls), outcome.values, strict=False))
