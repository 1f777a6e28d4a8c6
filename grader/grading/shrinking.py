"""Looks for a failing case small enough to follow by hand. It never changes a mark."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from grader.execution.cases import weight
from grader.execution.comparator import Comparator
from grader.execution.devices import Trial
from grader.execution.signature import signature
from grader.execution.solutions import ReferenceSolutions
from grader.execution.worker_client import Reply
from grader.grading.task_grader import GradingContext, TaskGrader
from grader.model.exercise import Check, Property
from grader.model.plan import Batch, Given
from grader.model.results import Verdict

# Calls a test on ever simpler inputs of the property; needs Hypothesis, so it is passed in.
# The test tells whether an input fails, or gives None to end the search.
Search = Callable[[Property, Callable[[Given], bool | None]], None]

READABLE = 24

_PATIENCE = 15  # tries without a lighter case, once one is readable
_REUSED = 8


class Shrinker:
    def __init__(
        self, context: GradingContext, solutions: ReferenceSolutions, search: Search
    ) -> None:
        self._context, self._solutions, self._search = context, solutions, search
        self._found: dict[tuple[int, str], Given | None] = {}
        self._readable: defaultdict[str, list[Given]] = defaultdict(list)  # by `given`

    def shrunk(self, attempt: TaskGrader, check: Check, verdict: Verdict) -> Verdict:
        trial = attempt.shrinkable.get(check.id)
        if trial is None or verdict.failure is None:
            return verdict
        simpler = self._simpler(check, trial, partial(attempt.run, check))
        told = None if simpler is trial else attempt.diagnosis.explained(check, *simpler).failure
        if told is None:
            return verdict
        return replace(verdict, failure=replace(told, signature=verdict.failure.signature))

    def _simpler(self, check: Check, trial: Trial, run: Callable[[Batch], Reply]) -> Trial:
        assert isinstance(check.kind, Property)
        batch, _, mismatches = best = trial
        lightest, fruitless = weight(batch.unpack_cases()[mismatches[0].index][1]), 0
        if lightest <= READABLE:
            return trial

        def fails(given: Given) -> bool | None:
            nonlocal best, lightest, fruitless
            fruitless += 1
            if lightest <= READABLE and fruitless > _PATIENCE:
                return None
            attempt = self._try(check, batch.with_cases([(0, given)]), run)
            if not attempt or attempt[2][0].why != mismatches[0].why:
                return False
            if weight(given) < lightest:
                fruitless = 0
            if weight(given) <= lightest:
                best, lightest = attempt, weight(given)
            return True

        key = check.line, signature(check, *trial)
        if key in self._found:  # classmates who fail alike share one search
            if given := self._found[key]:
                fails(given)
            return best
        # A case that shows one mistake often shows another.
        known = self._readable[repr(check.kind.given)]
        if not any(map(fails, known[:_REUSED])):
            self._search(check.kind, fails)
            known += [best[0].unpack_cases()[0][1]] if lightest <= READABLE else []
        self._found[key] = None if best is trial else best[0].unpack_cases()[0][1]
        return best

    def _try(self, check: Check, batch: Batch, run: Callable[[Batch], Reply]) -> Trial | None:
        reference, helpers = self._solutions.reference, self._context.helpers
        answer = reference.run(check, batch)
        if reference.first_accident(batch, answer) is not None:
            return None
        batch = self._solutions.answered(check, batch, answer)
        comparator = Comparator(check, batch, helpers)
        if comparator.mismatches(answer.lines, trust_equal=False):
            return None
        reply = run(batch)
        mismatches = comparator.mismatches(reply.lines)
        return (batch, reply, mismatches) if mismatches and not reply.missing else None
