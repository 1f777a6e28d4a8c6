"""Runs the reference on the cases of one check, and makes sure that they compare something."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NoReturn

from grader.checks.base import kind_of
from grader.errors import SpecError, SpecProblem
from grader.execution.cases import case_lines, exception_text, result_text
from grader.execution.comparator import Comparator
from grader.execution.outcome import has_value, read_outcome
from grader.execution.rehearsal import rehearsed
from grader.execution.solutions import ReferenceSolutions
from grader.execution.task_runner import GradingContext
from grader.execution.worker_client import Reply
from grader.message import Message
from grader.model.exercise import Check, Drawing, Task
from grader.model.plan import Batch, Given, Probe
from grader.planning.cases import Cases
from grader.planning.scope import empty_batch
from grader.planning.substance import why_empty
from grader.planning.written import contradiction
from grader.source.prompt import procedures_of
from grader.values import kinds
from grader.values.built import built_inputs
from grader.values.decode import has_opaque, objects_in
from grader.values.encode import encode, to_json
from grader.values.show import cut, show_path


class CheckPlanner:
    """The `Planner` that a kind of check is given. Its methods are documented there."""

    def __init__(
        self,
        context: GradingContext,
        solutions: ReferenceSolutions,
        cases: Cases,
        task: Task,
        check: Check,
    ) -> None:
        self.context, self.exercise = context, context.plan.exercise
        self.task, self.check = task, check
        self._solutions, self._cases = solutions, cases

    def batches(self) -> tuple[Batch, ...]:
        check = self.check
        batches = kind_of(check).batches(self)
        if check.points and check.kind.checks_results:
            outcomes = map(read_outcome, batches[0].answers[0])
            if key := why_empty(
                check, batches[0], outcomes, procedures_of(self.exercise.reference)
            ):
                self.refuse(key, mode=check.comparison.output)
        return batches

    def refuse(self, message: str, line: int = 0, /, **values: object) -> NoReturn:
        said = Message.of(message, **values)
        raise SpecError([SpecProblem(str(self.exercise.spec), line or self.check.line, said)])

    def _blame(self, message: str, line: int = 0, /, **values: object) -> NoReturn:
        """The fault is in the reference, rather than in the spec."""
        said, file = Message.of(message, **values), str(self.exercise.spec)
        raise SpecError([SpecProblem(file, line or self.check.line, said, blames_reference=True)])

    def batch(self, probes: Iterable[Probe], givens: Iterable[Given] = ({},)) -> Batch:
        givens = list(givens)
        building = {
            line
            for given in givens
            for name, built in built_inputs(given).items()
            for line in built.lines(name)
        }
        batch = empty_batch(self.exercise, self.task, self.check.kind, tuple(probes), building)
        return batch.with_cases([(n, given) for given in givens for n in range(len(batch.probes))])

    def drawn(self, drawing: Drawing) -> list[Given]:
        return self._cases.of(self.task.id, self.check, drawing)

    def valid(self, batch: Batch) -> list[Given]:
        givens = rehearsed(self._solutions.reference, self.check, batch)
        if not givens:  # the reference's crash tells why
            self.answered(*self.run_reference(batch))
        return givens

    def run_reference(self, batch: Batch) -> tuple[Batch, Reply]:
        check, holds = self.check, batch.probes[0].holds or ""
        batch = replace(
            batch, reports_arguments=check.comparison.arguments_unchanged or "after" in holds
        )
        reply = self._solutions.reference.run(check, batch)
        if reply.missing:
            problem = next(iter(reply.problems.values()), None)
            detail = exception_text(problem) if problem and problem.raised else ""
            self._blame("spec.reference_lacks", name=reply.missing[0], detail=detail)
        has_arguments = check.kind.input_names() and not batch.is_script
        if has_arguments and not holds and all(map(_gives_nothing, reply.lines)):
            return self._in_place(batch) or (batch, reply)
        return batch, reply

    def _in_place(self, batch: Batch) -> tuple[Batch, Reply] | None:
        """A function that returns nothing and changes its arguments works in place."""
        batch = replace(batch, reports_arguments=True, in_place=True)
        reply = self._solutions.reference.run(self.check, batch)
        for (_, given), line in zip(batch.unpack_cases(), reply.lines, strict=False):
            after = read_outcome(line).after
            if after and to_json(encode(after)) != to_json(encode(given)):
                return batch, reply
        return None

    def first_accident(self, batch: Batch, reply: Reply) -> int | None:
        return self._solutions.reference.first_accident(batch, reply)

    def answered(self, batch: Batch, reply: Reply) -> Batch:
        probes = [batch.probes[number] for number, _ in batch.unpack_cases()]
        for index, line in enumerate(reply.lines):
            if not has_value(line):
                self._refuse_accident(batch, index, probes[index], line)
        for probe, line in zip(probes, reply.lines, strict=True):
            if (obtained := contradiction(self.check.comparison, probe, line)) is not None:
                self._blame("spec.reference_differs", probe.line, obtained=cut(obtained))
        has_rule = (
            self.check.figures or batch.reports_arguments or any(probe.holds for probe in probes)
        )
        if has_rule or any(map(has_opaque, reply.lines)):
            self._refuse_mismatch(batch, probes, reply)
        return _with_attributes(self._solutions.answered(self.check, batch, reply))

    def _refuse_accident(self, batch: Batch, index: int, probe: Probe, line: bytes) -> None:
        outcome = read_outcome(line)
        if probe.raises and outcome.raised:
            return
        if probe.must_not_raise or self._solutions.reference.is_accident(outcome):
            what = exception_text(outcome) if outcome.raised else Message(f"limit.{outcome.limit}")
            case = self._case(batch, index)
            self._blame("spec.reference_crashes", probe.line, case=case, what=what)

    def _refuse_mismatch(self, batch: Batch, probes: list[Probe], reply: Reply) -> None:
        alone = Comparator(self.check, replace(batch, answers=(reply.lines,)), self.context.helpers)
        for mismatch in alone.mismatches(reply.lines, trust_equal=False)[:1]:
            probe, case = probes[mismatch.index], self._case(batch, mismatch.index)
            if (where := mismatch.difference) and where.doubt == "opaque":
                kind, path = kinds.kind_of(where.expected), show_path(where.outward)
                self.refuse("spec.cannot_compare", probe.line, case=case, kind=kind, path=path)
            obtained = mismatch.error or cut(result_text(probe, mismatch.obtained))
            self._blame("spec.reference_misses", probe.line, case=case, obtained=obtained)

    def _case(self, batch: Batch, index: int) -> str:
        case = case_lines(batch, index)
        if case.lines:
            return cut("; ".join(case.lines))
        return cut(repr(case.typed)) if case.typed else self.check.id


def _gives_nothing(line: bytes) -> bool:
    outcome = read_outcome(line)
    is_none = len(outcome.values) == 1 and outcome.values[0] is None
    return bool(outcome.raised) or (is_none and not outcome.printed)


def _with_attributes(batch: Batch) -> Batch:
    """A student's objects are asked for what those of the right solutions store."""
    stored: dict[str, set[str]] = {}
    for line in (line for lines in batch.answers for line in lines):
        for content in objects_in(line):
            stored.setdefault(content.kind, set()).update(content.stored)
    by_class = {kind: tuple(sorted(names)) for kind, names in stored.items()}
    return replace(batch, attributes=batch.attributes | by_class)
