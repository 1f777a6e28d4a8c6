"""Compares a batch's outcomes with those of the right solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice
from math import ceil
from typing import Any

from grader.execution.doubts import UnsureError
from grader.execution.holds import UndecidedError, holds, names_in
from grader.execution.outcome import Outcome, read_outcome
from grader.execution.questions import question_for
from grader.execution.raising import raised_as
from grader.message import Text
from grader.model.exercise import RESULT, Check
from grader.model.plan import Batch, Given, Probe
from grader.values.built import built_inputs
from grader.values.compare import Comparison, Difference
from grader.values.kinds import NoAttributeError, content_of
from grader.values.printed import same_text
from grader.values.printouts import Match, Printout, Printouts
from grader.values.show import as_repr, has_own_text, show
from grader.worker.protocol import fill

_MISMATCHES_KEPT = 6  # enough to tell one mistake from another
_EXACT = Comparison(tolerance=0, int_is_float=False)


@dataclass(frozen=True)
class Mismatch:
    index: int
    why: str
    expected: Outcome
    obtained: Outcome
    error: str = ""  # raised by `holds` itself
    names: dict[str, Any] = field(default_factory=dict, compare=False)  # what `holds` saw
    difference: Difference | None = None
    waits: bool = False  # it may be no mistake, so the teacher decides
    doubt: Text | None = None  # the spec's own words on why
    question: str | None = None  # the id of the open question that the case falls under


class Comparator:
    def __init__(self, check: Check, batch: Batch, helpers: dict[str, Any]) -> None:
        self._check, self._batch, self._helpers = check, batch, helpers
        self._allowed = batch.count - ceil(round(batch.at_least * batch.count, 9))

    def mismatches(self, lines: Sequence[bytes], *, trust_equal: bool = True) -> list[Mismatch]:
        """Empty if the check passes; else the first cases that differ from the reference."""
        if self._check.unsteady and lines:
            outcomes = read_outcome(self._batch.answers[0][0]), read_outcome(lines[0])
            return [Mismatch(0, "unsteady", *outcomes, waits=True)]
        if trust_equal and lines in self._batch.answers:
            return []
        first: list[Mismatch] = []
        for answers in self._batch.answers:
            # A share of the reference's own answers may be wrong, so equal lines prove nothing.
            found = self._differences(answers, lines, trust_equal and not self._allowed)
            mismatches = list(islice(found, self._allowed + (1 if first else _MISMATCHES_KEPT)))
            if mismatches and len(lines) < self._batch.count:
                return first if first else mismatches  # a limit ended the batch
            if len(mismatches) <= self._allowed and len(lines) == self._batch.count:
                return []
            if mismatches[self._allowed :] and mismatches[self._allowed].waits:  # too few are sure
                mismatches = mismatches[self._allowed :]
                first = first if first and first[0].waits else []
            first = first or mismatches[:_MISMATCHES_KEPT]
        return first or [Mismatch(len(lines) - 1, "stopped", Outcome(), Outcome(limit="crash"))]

    def every_mismatch(self, lines: Sequence[bytes]) -> list[Mismatch]:
        """All the cases on which the code agrees with no right solution."""
        first, *others = (list(self._differences(a, lines, True)) for a in self._batch.answers)
        explained = [{mismatch.index for mismatch in mismatches} for mismatches in others]
        return [
            mismatch
            for mismatch in first
            if all(mismatch.index in indices for indices in explained)
        ]

    def follows(self, rule: str, lines: Sequence[bytes]) -> bool:
        return len(lines) == self._batch.count and not any(self._breaches(rule, lines))

    def telling_case(self, rules: Sequence[str], lines: Sequence[bytes]) -> int:
        """The first case whose outcome tells the most rules apart."""
        by_rule = (self._breaches(rule, lines[:30]) for rule in rules)
        broken = [sum(breaches) for breaches in zip(*by_rule, strict=True)]
        return broken.index(max(broken))

    def _breaches(self, rule: str, lines: Sequence[bytes]) -> Iterator[bool]:
        cases = zip(self._batch.unpack_cases(), self._batch.answers[0], lines, strict=False)
        for index, ((probe, given), answer, line) in enumerate(cases):
            case = Mismatch(index, "", read_outcome(answer), read_outcome(line))
            yield bool(self._unless_holds(rule, self._batch.probes[probe], given, case))

    def _differences(
        self, answers: Sequence[bytes], lines: Sequence[bytes], trust_equal: bool
    ) -> Iterator[Mismatch]:
        cases, doubts = self._batch.unpack_cases(), []
        printouts = cache(lambda: self._printouts(answers, lines))
        for index, (answer, line) in enumerate(zip(answers, lines, strict=False)):
            if answer != line or not trust_equal:
                case = Mismatch(index, "", read_outcome(answer), read_outcome(line))
                mismatch = self._mismatch(*cases[index], case, lambda at: printouts().match(at))
                if mismatch and self._batch.questions:
                    mismatch = self._unless_excused(index, mismatch)
                if mismatch and mismatch.waits:
                    doubts.append(mismatch)
                elif mismatch:
                    yield mismatch
        yield from doubts  # last, since one sure mismatch settles the check

    def _unless_excused(self, index: int, mismatch: Mismatch) -> Mismatch | None:
        number, given = self._unchanged_cases[index]
        probe = self._batch.probes[number]
        names = self._helpers | case_names(probe, given, mismatch.expected, mismatch.obtained)
        question = question_for(self._batch.questions, names, self._check.comparison)
        if question is None:
            return mismatch
        if not question.is_open:
            return None
        return replace(mismatch, waits=True, question=question.id)

    @cached_property
    def _unchanged_cases(self) -> list[tuple[int, Given]]:
        """A `holds` may have changed the copy that it read."""
        return self._batch.unpack_cases()

    def _mismatch(
        self, number: int, given: Given, case: Mismatch, match: Callable[[int], Match]
    ) -> Mismatch | None:
        """`case` lacks only its `why`."""
        comparison, probe = self._check.comparison, self._batch.probes[number]
        expected, obtained = case.expected, case.obtained
        if obtained.limit:
            return replace(case, why="stopped")
        if expected.raised:
            return self._unless_raises(number, case)
        if obtained.raised:
            return replace(case, why="raised")
        if len(obtained.values) != len(expected.values):
            return replace(case, why="value")
        if len(obtained.plots) < self._check.figures:
            return replace(case, why="figures")
        if comparison.arguments_unchanged and not _EXACT.same(
            untouched(given, expected), obtained.after or {}
        ):
            return replace(case, why="changed")
        if probe.holds:
            mismatch = self._unless_holds(probe.holds, probe, given, case)
            if mismatch and (answer := _after_the_prompts(expected, obtained)):
                bare = replace(case, obtained=replace(obtained, printed=answer))
                return self._unless_holds(probe.holds, probe, given, bare) and mismatch
            return mismatch
        if self._batch.in_place:
            return self._unless_same_arguments(case)
        # Where printing is all that was asked for, it does no harm to return something as well.
        only_prints = expected.printed and len(expected.values) == 1 and expected.values[0] is None
        mismatch = (
            None if only_prints and obtained.printed else self._unless_same_values(number, case)
        )
        is_compared = _compares_printing(probe, expected) and (mismatch is None or mismatch.waits)
        if is_compared and not same_text(
            expected.printed, obtained.printed, comparison.output, comparison.tolerance
        ):
            found = match(case.index)
            return (
                mismatch
                if found == "same"
                else replace(case, why="printed", waits=found == "unsure")
            )
        return mismatch

    def _unless_raises(self, number: int, case: Mismatch) -> Mismatch | None:
        expected, obtained = case.expected, case.obtained
        found = raised_as(self._batch.probes[number].raises or expected.raised[0], obtained)
        if found == "accident":
            return replace(case, why="raised")
        other_words = self._check.comparison.exception_message and (
            expected.message != obtained.message
        )
        if found == "no" or other_words:
            return replace(case, why="should_raise")
        return None if found == "yes" else replace(case, why="should_raise", waits=True)

    def _unless_same_values(self, number: int, case: Mismatch) -> Mismatch | None:
        probe, doubt = self._batch.probes[number], None
        for place, pair in enumerate(zip(case.expected.values, case.obtained.values, strict=True)):
            found = self._check.comparison.difference(*pair)
            if found and not found.doubt:
                return replace(case, why="value", difference=found)
            if found and found.doubt == "opaque" and self._check.figures:
                continue  # the figure or its axes, which are compared by what they show
            is_as_written = self._is_as_written(number, *pair)
            ours = content_of(pair[0])
            if is_as_written is False and ours and ours.kind in self._batch.wanted:
                return replace(case, why="repr")  # the class is the work, its text included
            if found and not is_as_written and not _is_used_later(probe, place):
                doubt = doubt or replace(case, why="value", difference=found, waits=True)
        return doubt

    def _is_as_written(self, number: int, expected: Any, obtained: Any) -> bool | None:
        """Where an example shows an object's own text: whether the student's has that text."""
        want = self._batch.probes[number].want
        if not want or not has_own_text(expected) or want.split() != as_repr(expected).split():
            return None
        return same_text(want, as_repr(obtained), "words", self._check.comparison.tolerance)

    def _printouts(self, answers: Sequence[bytes], lines: Sequence[bytes]) -> Printouts:
        runs, cases = {}, zip(self._batch.unpack_cases(), answers, lines, strict=False)
        for index, ((number, given), answer, line) in enumerate(cases):
            probe, expected = self._batch.probes[number], read_outcome(answer)
            if _compares_printing(probe, expected) and (obtained := read_outcome(line)).values:
                data = "\n".join(_data_of(probe, given))
                runs[index] = Printout(expected.between_inputs, obtained.between_inputs, data)
        return Printouts(runs, self._check.comparison.output, self._check.comparison.tolerance)

    def _unless_same_arguments(self, case: Mismatch) -> Mismatch | None:
        found = self._check.comparison.difference(case.expected.after, case.obtained.after)
        if found is None:
            return None
        return replace(case, why="in_place", difference=found, waits=bool(found.doubt))

    def _unless_holds(
        self, source: str, probe: Probe, given: Given, case: Mismatch
    ) -> Mismatch | None:
        obtained = case.obtained
        names = self._helpers | case_names(probe, given, case.expected, obtained)
        more: dict[str, Any] = {}
        try:
            is_whole = len(obtained.values) == len(probe.calls)
            if is_whole and holds(source, names, self._check.comparison):
                return None
        except UnsureError as error:
            more = {"waits": True, "doubt": error.reason}
        except UndecidedError as error:
            more = {"waits": True, "difference": error.difference}
        except NoAttributeError as error:
            found = Difference(None, None, "attribute", error.attribute)
            more = {"waits": True, "difference": found, "error": f"AttributeError: {error}"}
        except (Exception, SystemExit) as error:  # a value of the wrong shape, most often
            more = {"error": f"{type(error).__name__}: {error}"}
        return replace(case, why="holds", names=names, **more)


def untouched(given: Given, expected: Outcome) -> Given:
    """The inputs of a call that must not change them. Only the reference's run has the objects."""
    return given | {name: (expected.after or {}).get(name) for name in built_inputs(given)}


def _compares_printing(probe: Probe, expected: Outcome) -> bool:
    return bool(expected.printed) or probe.typed is not None


def _after_the_prompts(expected: Outcome, obtained: Outcome) -> str:
    """What follows the last input, if the student printed before it and the reference did not."""
    inputs = len(expected.between_inputs) - 1
    ours, theirs = ("".join(o.between_inputs[:inputs]).strip() for o in (expected, obtained))
    return "".join(obtained.between_inputs[inputs:]) if theirs and not ours else ""


def _data_of(probe: Probe, given: Given) -> Iterable[str]:
    if probe.typed is not None:
        return (fill(line, given) for line in probe.typed)
    return map(show, given.values()) if given else probe.shown


def _is_used_later(probe: Probe, place: int) -> bool:
    """Then the later calls tell whether it is right, even if it cannot be compared itself."""
    later = probe.calls[place + 1 :]
    return bool(later) and probe.calls[place][0] in names_in(source for _, source in later)


def inputs_of(probe: Probe, given: Given) -> Given:
    """The given values and, for a script, its `typed` lines."""
    if probe.typed is None:
        return given
    return {"typed": [fill(line, given) for line in probe.typed]} | given


def case_names(probe: Probe, given: Given, expected: Outcome, obtained: Outcome) -> dict[str, Any]:
    """What a spec's expression sees of one case."""
    ours = _named(probe, expected)
    seen = {"printed": obtained.printed, "plots": list(obtained.plots), "after": obtained.after}
    seen["expected"] = ours[RESULT] if list(ours) == [RESULT] else ours
    return seen | inputs_of(probe, given) | _named(probe, obtained)


def _named(probe: Probe, outcome: Outcome) -> dict[str, Any]:
    if probe.typed is not None:
        return {RESULT: outcome.printed}
    return dict(zip((name for name, _ in probe.calls), outcome.values, strict=False))
