"""Puts a spec to the test: right work must get every point, empty or wrong work must not."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from grader.authoring.mutants import Mutant, mutants
from grader.authoring.trials import RoteGain, Trials, parsable
from grader.classroom.pool import Pool
from grader.message import Message
from grader.model.exercise import Source
from grader.model.plan import Plan
from grader.source.ticks import has_docstring

Subject = TypeVar("Subject")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "weak", "fault"]  # a weakness may be the teacher's choice
    message: Message

    @property
    def sound(self) -> bool:
        return self.level != "fault"


class Validator:
    def __init__(self, plan: Plan, jobs: int) -> None:
        self._exercise = plan.exercise
        self._pool = Pool(jobs, partial(Trials, replace(plan, pictures=False)))

    def __enter__(self) -> Validator:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self._pool.close(at_once=failure is not None)

    def _start(
        self, trial: Callable[[Trials, Subject], Result], subjects: Iterable[Subject]
    ) -> list[tuple[Subject, Future[Result]]]:
        return [(subject, self._pool.submit(trial, subject)) for subject in subjects]

    def findings(self) -> Iterator[Finding]:
        exercise = self._exercise
        solutions = self._start(Trials.lost_by_right, (exercise.reference, *exercise.also_right))
        unsteady = self._pool.submit(Trials.unsteady)
        starters = self._start(Trials.won_by_starter, dict.fromkeys(exercise.starters.values()))
        stubs = self._start(Trials.won_by_constants, exercise.tasks)
        by_rote = self._start(Trials.won_by_rote, exercise.tasks)
        giving_up = self._start(Trials.won_by_giving_up, exercise.tasks)
        printing = self._start(Trials.won_by_printing_everything, exercise.tasks)
        mistakes = self._start(Trials.tasks_lost_by_mistake, (m.source for m in exercise.mistakes))

        for source, lost in solutions:
            yield _unless_any(lost.result(), "right", file=_short(source))
        yield _unless_any(unsteady.result(), "steady")
        for key in exercise.skipped_tests:
            yield Finding("fault", Message.of("spec.test_skipped", test=key))
        for source, won in starters:
            yield _unless_any(won.result(), "starter", file=_short(source))
        gains = [gain for _, found in stubs for gain in found.result().items()]
        for key, constant in gains:
            yield _finding(False, "stub", constant=constant, check=key)
        if not gains:
            yield _finding(True, "stub")
        rote_gains = (gain for _, found in by_rote for gain in found.result())
        yield from _rote_findings([gain for gain in rote_gains if gain.check not in dict(gains)])
        for _, given_up in giving_up:
            for key, constant in given_up.result().items():
                yield _finding(False, "giving_up", constant=constant, check=key)
        for _, won in printing:
            for key in won.result():
                yield _finding(False, "printing", check=key)
        for source, lost in mistakes:
            tasks = ", ".join(lost.result())
            yield _finding(bool(tasks), "mistake", file=_short(source), tasks=tasks)

    def mutants(self) -> Iterator[tuple[Mutant, bool]]:
        """Each mutant of the code that checks can reach, and whether it keeps every point."""
        source = parsable(self._exercise.reference.text)
        starters = (_bodies(parsable(s.text)) for s in self._exercise.starters.values())
        # What students are handed earns nothing.
        given = {name for bodies in starters for name, _ in bodies & _bodies(source)}
        runs_all = any(task.runs_whole_file or not task.defines for task in self._exercise.tasks)
        graded = () if runs_all else self._exercise.graded_names
        own = (mutant for mutant in mutants(source, graded) if mutant.within not in given)
        for mutant, trial in self._start(Trials.survives, own):
            if (survives := trial.result()) is not None:
                yield mutant, survives


def _rote_findings(gains: list[RoteGain]) -> Iterator[Finding]:
    """A task may rest on its examples alone. One that catches such code must not also pay it."""
    for gain in gains:
        values = {"check": gain.check, "constant": gain.constant}
        if gain.stopped_by:
            yield _finding(False, "rote", need=gain.stopped_by, **values)
        else:
            yield Finding("weak", Message.of("validate.rote.weak", **values))
    if not gains:
        yield _finding(True, "rote")


def _bodies(source: str) -> set[tuple[str, str]]:
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return {(f.name, "".join(map(ast.dump, f.body[has_docstring(f) :]))) for f in functions}


def _short(source: Source) -> str:
    return os.path.basename(source.name)


def _unless_any(checks: list[str], subject: str, **values: object) -> Finding:
    return _finding(not checks, subject, checks=", ".join(checks), **values)


def _finding(sound: bool, subject: str, **values: object) -> Finding:
    message = Message.of(f"validate.{subject}.{'sound' if sound else 'unsound'}", **values)
    return Finding("ok" if sound else "fault", message)
