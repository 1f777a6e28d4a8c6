"""Looks for a failing case small enough to follow by hand. It never changes a mark."""

from __future__ import annotations

from collections.abc import Callable

from grader.batches import Batch, Given
from grader.exercise import Check, Property
from grader.judge.attempt import Court, Trial
from grader.judge.bench import Reply
from grader.judge.cases import signature, weight
from grader.judge.referee import Referee
from grader.judge.rights import Rights

# Calls `fails` on ever simpler inputs of the property; needs Hypothesis, so it is passed in.
Search = Callable[[Property, Callable[[Given], bool]], None]

READABLE = 24


class Simplifier:
    def __init__(self, court: Court, rights: Rights, search: Search) -> None:
        self._court, self._rights, self._search = court, rights, search
        self._found: dict[tuple[int, str], Given | None] = {}

    def __call__(self, check: Check, trial: Trial, run: Callable[[Batch], Reply]) -> Trial:
        assert isinstance(check.kind, Property)
        batch, _, misses = best = trial
        lightest = weight(batch.unpack_cases()[misses[0].index][1])
        if lightest <= READABLE:
            return trial

        def fails(given: Given) -> bool:
            nonlocal best, lightest
            attempt = self._try(check, batch.with_cases([(0, given)]), run)
            if not attempt or attempt[2][0].why != misses[0].why:
                return False
            if weight(given) <= lightest:
                best, lightest = attempt, weight(given)
            return True

        key = check.line, signature(misses)
        if key not in self._found:  # classmates who fail alike share one search
            self._search(check.kind, fails)
            self._found[key] = None if best is trial else best[0].unpack_cases()[0][1]
        elif given := self._found[key]:
            fails(given)
        return best

    def _try(self, check: Check, batch: Batch, run: Callable[[Batch], Reply]) -> Trial | None:
        reference, helpers = self._rights.reference, self._court.helpers
        answer = reference.run(check, batch)
        if reference.first_accident(batch, answer) is not None:
            return None
        batch = self._rights.answered(check, batch, answer)
        referee = Referee(check, batch, helpers)
        if referee.misses(answer.lines, trust_equal=False):
            return None
        reply = run(batch)
        misses = referee.misses(reply.lines)
        return (batch, reply, misses) if misses and not reply.missing else None
