"""Runs the reference on every case, and refuses a spec that its own reference fails."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from typing import Any, NoReturn

from grader.checks.complexity_meter import SIZES, is_affordable
from grader.checks.growth_fit import Samples
from grader.errors import SpecError, SpecProblem
from grader.execution.cases import case_lines, exception_text, result_text
from grader.execution.comparator import Comparator
from grader.execution.holds import grading_helpers, run_helpers
from grader.execution.outcome import read_outcome
from grader.execution.solutions import ReferenceSolutions
from grader.execution.submission_runner import Sandboxes
from grader.execution.worker_client import Reply
from grader.grading.task_grader import GradingContext, TaskGrader
from grader.model.exercise import (
    Check,
    Examples,
    Exercise,
    Growth,
    Manual,
    Method,
    Property,
    Pytest,
    Script,
    Task,
)
from grader.model.plan import Batch, Given, Plan, Probe
from grader.model.results import Message
from grader.planning.cases import Cases
from grader.planning.probes import empty_batch
from grader.planning.substance import procedures_of, why_empty
from grader.planning.written import contradiction, is_assertion
from grader.source.module import shared_module
from grader.values.decode import has_opaque, objects_in
from grader.values.encode import encode, to_json
from grader.values.kinds import kind_of
from grader.values.show import cut, show_path

_HEAVY = ("numpy",)
_LARGER_SIZES = (4096, 16384, 65536, 262144, 1048576)
_SMALL_INPUT = 200  # bytes


def build_plan(exercise: Exercise, sandboxes: Sandboxes, locked: bool = True) -> Plan:
    imports = {name for s in shared_module(exercise.reference).statements for name in s.imports}
    plan = Plan(exercise, preload=tuple(name for name in _HEAVY if name in imports))
    context = GradingContext(plan, sandboxes, _helpers(exercise))
    cases, problems = Cases(exercise, locked), []
    skipped: dict[tuple[str, str], list[SpecProblem]] = {}
    with closing(ReferenceSolutions(plan, sandboxes, context.helpers)) as solutions:
        for task in exercise.tasks:
            for check in task.checks:
                try:
                    _Builder(context, solutions, cases, task, check).build()
                except _SkippedTestError as error:
                    skipped[task.id, check.id] = error.problems
                except SpecError as error:
                    problems += error.problems
    for task in exercise.tasks:
        for check in task.checks:
            if (task.id, check.id) in skipped and _is_counted_on(task, check, skipped):
                problems += skipped[task.id, check.id]
    if problems:
        raise SpecError(problems)
    cases.save()
    return replace(plan, exercise=_without_tests(exercise, skipped)) if skipped else plan


class _SkippedTestError(SpecError):
    """As in pytest, such a test counts neither for nor against, unless the spec counts on it."""


def _is_counted_on(task: Task, check: Check, skipped: Collection[tuple[str, str]]) -> bool:
    assert isinstance(check.kind, Pytest)
    same_file = (other for other in task.checks if other.line == check.line)
    is_all = all((task.id, other.id) in skipped for other in same_file)
    return is_all or (check.kind.has_own_points and check.points > 0)


def _without_tests(exercise: Exercise, skipped: Collection[tuple[str, str]]) -> Exercise:
    tasks = []
    for task in exercise.tasks:
        kept = {check.id: check for check in task.checks if (task.id, check.id) not in skipped}
        checks = (replace(c, needs=tuple(n for n in c.needs if n in kept)) for c in kept.values())
        tasks.append(replace(task, checks=tuple(checks)))
    return replace(exercise, tasks=tuple(tasks), skipped_tests=tuple(map("/".join, skipped)))


def _helpers(exercise: Exercise) -> dict[str, Any]:
    try:
        return run_helpers(exercise, grading_helpers(exercise))
    except Exception as error:
        assert exercise.helpers
        trace, line = error.__traceback__, 1
        while trace:
            if trace.tb_frame.f_code.co_filename == exercise.helpers.name:
                line = trace.tb_lineno
            trace = trace.tb_next
        message = Message.of("spec.helpers_fail", error=f"{type(error).__name__}: {error}")
        file = str(exercise.spec.parent / exercise.helpers.name)
        raise SpecError([SpecProblem(file, line, message)]) from error


class _Builder:
    def __init__(
        self,
        context: GradingContext,
        solutions: ReferenceSolutions,
        cases: Cases,
        task: Task,
        check: Check,
    ) -> None:
        self._context, self._solutions, self._cases = context, solutions, cases
        self._task, self._check = task, check
        self._exercise, self._reference = context.plan.exercise, solutions.reference

    def _refuse(self, key: str, line: int = 0, **values: object) -> NoReturn:
        message = Message.of(key, **values)
        raise SpecError([SpecProblem(str(self._exercise.spec), line or self._check.line, message)])

    def build(self) -> None:
        task, check, kind = self._task, self._check, self._check.kind
        if isinstance(kind, Manual):
            return
        if not isinstance(kind, Method):
            batches = self._ladder(kind) if isinstance(kind, Growth) else (self._values(),)
            self._context.plan.batches[task.id, check.id] = batches
        if isinstance(kind, Method | Growth):
            task_grader = TaskGrader(
                self._context, self._reference.runner, self._reference.module, task
            )
            verdict = task_grader.verdict(check)
            if verdict.status == "failed" and verdict.failure:
                self._refuse("spec.reference_fails", reason=verdict.failure.reason)

    def _values(self, native: Collection[int] = ()) -> Batch:
        check, kind = self._check, self._check.kind
        batch = empty_batch(self._exercise, self._task, check, native)
        givens: list[Given] = [{}]
        if isinstance(kind, Property | Script):
            givens = self._cases.of(self._task.id, check, kind)
        batch = batch.with_cases([(n, given) for given in givens for n in range(len(batch.probes))])
        batch, reply = self._answer(batch)
        if isinstance(kind, Examples):
            pairs = enumerate(zip(batch.probes, reply.lines, strict=False))
            if more := [n for n, (probe, line) in pairs if self._needs_own_equality(probe, line)]:
                return self._values([*native, *more])
        self._refuse_accidents(batch, reply)
        if isinstance(kind, Pytest) and read_outcome(reply.lines[0]).values == ([],):
            message = Message.of("spec.test_skipped", test=kind.test)
            raise _SkippedTestError([SpecProblem(str(self._exercise.spec), check.line, message)])
        batch = self._verified(batch, reply)
        outcomes, procedures = (
            map(read_outcome, reply.lines),
            procedures_of(self._exercise.reference),
        )
        if check.points and (key := why_empty(check, batch, outcomes, procedures)):
            self._refuse(key, mode=check.comparison.output)
        return batch

    def _needs_own_equality(self, probe: Probe, line: bytes) -> bool:
        """Whether an example's `==` tests `__eq__`, or is true only thanks to it."""
        if not probe.holds or not (objects_in(line) or has_opaque(line)):
            return False
        if any(content.kind in self._exercise.graded_names for content in objects_in(line)):
            return True
        obtained, written = read_outcome(line).values[:2]
        choices = [written] if "==" in probe.holds else written
        return not any(self._check.comparison.same(choice, obtained) for choice in choices)

    def _answer(self, batch: Batch) -> tuple[Batch, Reply]:
        check, holds = self._check, batch.probes[0].holds or ""
        batch = replace(batch, watch=check.comparison.arguments_unchanged or "after" in holds)
        reply = self._reference.run(check, batch)
        if reply.missing:
            problem = next(iter(reply.problems.values()), None)
            detail = exception_text(problem) if problem and problem.raised else ""
            self._refuse("spec.reference_lacks", name=reply.missing[0], detail=detail)
        # A function that returns nothing and changes its arguments works in place.
        silent = all(line.startswith((b'["value",[null],""', b'["raised"')) for line in reply.lines)
        if silent and isinstance(check.kind, Property | Growth) and not holds:
            watching = replace(batch, watch=True, in_place=True)
            watched = self._reference.run(check, watching)
            for (_, given), line in zip(batch.unpack_cases(), watched.lines, strict=False):
                after = read_outcome(line).after
                if after and to_json(encode(after)) != to_json(encode(given)):
                    return watching, watched
        return batch, reply

    def _refuse_accidents(self, batch: Batch, reply: Reply) -> None:
        kind = self._check.kind
        for index, line in enumerate(reply.lines):
            outcome = None if line.startswith(b'["value"') else read_outcome(line)
            example = kind.examples[index] if isinstance(kind, Examples) else None
            announced = example and example.raises and outcome and outcome.raised
            # A test and an `assert` claim that nothing is raised, be it on purpose.
            is_claim = isinstance(kind, Pytest) or (example and is_assertion(example))
            if outcome and not announced and (is_claim or self._reference.is_accident(outcome)):
                what = (
                    exception_text(outcome) if outcome.raised else Message(f"limit.{outcome.limit}")
                )
                at = example.line if example else 0
                self._refuse("spec.reference_crashes", at, case=self._case(batch, index), what=what)

    def _case(self, batch: Batch, index: int) -> str:
        case = case_lines(self._check, batch, index)
        return cut(
            "; ".join(case.lines) or repr(case.typed)
            if case.lines or case.typed
            else self._check.id
        )

    def _verified(self, batch: Batch, reply: Reply) -> Batch:
        check = self._check
        if isinstance(check.kind, Examples | Script):
            for (number, _), line in zip(batch.unpack_cases(), reply.lines, strict=True):
                if found := contradiction(check, batch.probes[number], number, read_outcome(line)):
                    self._refuse("spec.reference_differs", found[0], obtained=cut(found[1]))
        has_rule = check.figures or batch.watch or any(probe.holds for probe in batch.probes)
        if has_rule or any(map(has_opaque, reply.lines)):
            alone = Comparator(check, replace(batch, answers=(reply.lines,)), self._context.helpers)
            for mismatch in alone.mismatches(reply.lines, trust_equal=False)[:1]:
                probe = batch.probes[batch.unpack_cases()[mismatch.index][0]]
                obtained = mismatch.error or cut(result_text(probe, mismatch.obtained))
                at = (
                    check.kind.examples[mismatch.index].line
                    if isinstance(check.kind, Examples)
                    else 0
                )
                case = self._case(batch, mismatch.index)
                if (where := mismatch.difference) and where.doubt == "opaque":
                    kind, path = kind_of(where.expected), show_path(where.outward)
                    self._refuse("spec.cannot_compare", at, case=case, kind=kind, path=path)
                self._refuse("spec.reference_misses", at, case=case, obtained=obtained)
        return _with_attributes(self._solutions.answered(check, batch, reply))

    def _ladder(self, growth: Growth) -> tuple[Batch, ...]:
        empty = empty_batch(self._exercise, self._task, self._check)
        batches: list[Batch] = []
        samples: Samples = {}
        refused = None
        for size in growth.sizes or (*SIZES, *_LARGER_SIZES):
            # Larger sizes are for a number or a word that is handled in a few steps.
            if (
                not growth.sizes
                and size > SIZES[-1]
                and not (batches and _is_light(batches[-1], samples))
            ):
                break
            if not is_affordable(samples, size):
                break
            try:
                batch = self._context.other_input(self._task, self._check, empty, size, 0)
            except Exception as error:
                self._refuse(
                    "spec.cannot_size", size=size, error=f"{type(error).__name__}: {error}"
                )
            batch, reply = self._answer(batch)
            if reply.lines[0].startswith(b'["value"'):  # some sizes are too small to make sense
                batches.append(self._verified(batch, reply))
                samples[size] = [reply.costs]
            elif batches:
                break
            else:
                refused = batch, reply
        if len(batches) < 4:
            if refused:
                self._refuse_accidents(*refused)
            self._refuse("spec.few_sizes")
        return tuple(batches)


def _with_attributes(batch: Batch) -> Batch:
    """A student's objects are asked for what those of the right solutions store."""
    stored: dict[str, set[str]] = {}
    for line in (line for lines in batch.answers for line in lines):
        for content in objects_in(line):
            stored.setdefault(content.kind, set()).update(content.stored)
    by_class = {kind: tuple(sorted(names)) for kind, names in stored.items()}
    return replace(batch, attributes=batch.attributes | by_class)


def _is_light(batch: Batch, samples: Samples) -> bool:
    return len(batch.cases) < _SMALL_INPUT and sum(samples[batch.size][0].values()) < batch.size / 4
