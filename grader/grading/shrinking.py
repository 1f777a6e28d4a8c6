"""Looks for a failing case small enough to follow by hand. It never changes a mark."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from grader.execution.cases import weight
from grader.execution.devices import Trial
from grader.execution.rehearsal import rehearsed
from grader.execution.signature import signature
from grader.execution.solutions import ReferenceSolutions
from grader.execution.task_runner import TaskRunner
from grader.model.exercise import Check, Drawing
from grader.model.plan import Batch, Given
from grader.model.results import Verdict

# Calls a test on ever simpler inputs; it needs Hypothesis, so it is passed in.
# The test tells whether an input fails, or gives None to end the search.
Search = Callable[[Drawing, Callable[[Given], bool | None]], None]

READABLE = 24  # the weight of a case that can be followed by hand

_PATIENCE = 15  # tries without a lighter case, once one is readable
_REUSED = 8  # cases found for classmates, which are tried before any search


class Shrinker:
    def __init__(self, solutions: ReferenceSolutions, search: Search) -> None:
        self._solutions, self._search = solutions, search
        self._found: dict[tuple[int, str], Given | None] = {}
        self._readable: defaultdict[str, list[Given]] = defaultdict(list)  # by strategies

    def shrunk(self, runner: TaskRunner, check: Check, verdict: Verdict) -> Verdict:
        trial, drawing = runner.failed_trial(check), check.kind.drawing_to_shrink()
        if not trial or not drawing or not verdict.failure or verdict.status != "failed":
            return verdict
        if trial.reply.stopped or check.id in runner.stateful:
            return verdict
        smaller = self._smaller(runner, check, drawing, trial)
        told = None if smaller is trial else runner.diagnosis.explained(check, *smaller).failure
        if told is None:
            return verdict
        return replace(verdict, failure=replace(told, signature=verdict.failure.signature))

    def _smaller(self, runner: TaskRunner, check: Check, drawing: Drawing, trial: Trial) -> Trial:
        best, first = trial, trial.mismatches[0]
        lightest, fruitless = weight(_failing_input(trial)), 0
        if lightest <= READABLE:
            return trial

        def fails(given: Given) -> bool | None:
            nonlocal best, lightest, fruitless
            fruitless += 1
            if lightest <= READABLE and fruitless > _PATIENCE:
                return None
            tried = self._failing(runner, check, trial.batch.with_cases([(0, given)]))
            if not tried or tried.mismatches[0].why != first.why or tried.mismatches[0].waits:
                return False
            own = weight(_failing_input(tried))
            if own < lightest:
                fruitless = 0
            if own <= lightest:
                best, lightest = tried, own
            return True

        key = check.line, signature(check, *trial)
        if key in self._found:  # classmates who fail alike share one search
            if given := self._found[key]:
                fails(given)
            return best
        # A case that shows one mistake often shows another.
        known = self._readable[repr(drawing.strategies)]
        if not any(map(fails, known[:_REUSED])):
            self._search(drawing, fails)
            if lightest <= READABLE:
                known.append(_failing_input(best))
        self._found[key] = None if best is trial else _failing_input(best)
        return best

    def _failing(self, runner: TaskRunner, check: Check, batch: Batch) -> Trial | None:
        """The student's run, if it fails on a case that the reference passes."""
        reference = self._solutions.reference
        batch = batch.with_cases([(0, given) for given in rehearsed(reference, check, batch)])
        if not batch.count:
            return None
        answer = reference.run(check, batch)
        if reference.first_accident(batch, answer) is not None:
            return None
        batch = self._solutions.answered(check, batch, answer)
        if runner.comparator(check, batch).mismatches(answer.lines, trust_equal=False):
            return None
        trial = runner.trial(check, batch)
        return trial if trial.mismatches and not trial.reply.missing else None


def _failing_input(trial: Trial) -> Given:
    return trial.batch.unpack_cases()[trial.mismatches[0].index][1]
