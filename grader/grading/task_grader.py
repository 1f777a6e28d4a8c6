"""One student's code against the checks of one task."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from grader.checks.complexity_meter import ComplexityMeter, sized_input
from grader.checks.growth_fit import rank
from grader.checks.method import MethodChecker
from grader.execution.cases import case_lines, result_text
from grader.execution.comparator import Comparator, Mismatch
from grader.execution.devices import Trial, doubt, most_telling, retries
from grader.execution.diagnosis import Diagnosis, definition_place, syntax_verdict
from grader.execution.excuses import excused
from grader.execution.outcome import read_outcome
from grader.execution.submission_runner import Sandboxes, SubmissionRunner
from grader.execution.worker_client import Reply
from grader.model.exercise import Check, Examples, Growth, Manual, Method, Property, Script, Task
from grader.model.plan import Batch, Plan
from grader.model.results import Failure, Message, Place, Verdict
from grader.source.metering import site_place
from grader.source.module import Module
from grader.source.program import Selection
from grader.values.show import cut

Verdicts = dict[str, Verdict]


@dataclass(frozen=True)
class GradingContext:
    """What every attempt in a run shares."""

    plan: Plan
    sandboxes: Sandboxes
    helpers: dict[str, Any]
    inputs: dict[tuple[str, str, int, int], Batch] = field(default_factory=dict)

    def other_input(self, task: Task, check: Check, like: Batch, size: int, round_: int) -> Batch:
        assert isinstance(check.kind, Growth)
        key = task.id, check.id, size, round_
        if key not in self.inputs:
            seed = f"{self.plan.exercise.seed}/{task.id}/{check.id}/{round_}"
            given = sized_input(check.kind, self.helpers, seed, size)
            self.inputs[key] = replace(like.with_cases([(0, given)]), size=size)
        found = self.inputs[key]
        return found if found.lifted == like.lifted else replace(found, lifted=like.lifted)


class TaskGrader:
    def __init__(
        self, context: GradingContext, runner: SubmissionRunner, module: Module, task: Task
    ) -> None:
        self._context, self.runner, self.module, self.task = context, runner, module, task
        self._graded = context.plan.exercise.graded_names
        self.trials: dict[str, Trial] = {}  # by check, those that failed
        self.shrinkable: dict[str, Trial] = {}  # of these, the ones that a smaller case may show

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.runner.work, self.module, self.task, self._graded)

    def verdicts(self, known: Verdicts | None = None) -> Verdicts:
        """For every automatic check. Those that passed among `known` are not run again."""
        verdicts = {name: v for name, v in (known or {}).items() if v.status == "passed"}
        checks = {check.id: check for check in self.task.checks}

        def grade(check: Check) -> Verdict:
            if check.id not in verdicts:
                needed = [(need, grade(checks[need])) for need in check.needs]
                verdicts[check.id] = _blocked(needed) or self.verdict(check)
            return verdicts[check.id]

        return {name: grade(c) for name, c in checks.items() if not isinstance(c.kind, Manual)}

    @cached_property
    def reach(self) -> Selection:
        """What the task's code, and its checks, may use."""
        plan, task = self._context.plan, self.task
        batches = (b for check in task.checks for b in plan.batches.get((task.id, check.id), ()))
        roots = {name for batch in batches for name in batch.visible}.union(task.defines)
        selection = Selection(self.module, self.runner.work.importer(self.module), roots)
        if any(isinstance(check.kind, Script) for check in task.checks):
            selection.add_actions()
        return selection

    def verdict(self, check: Check) -> Verdict:
        if isinstance(check.kind, Method):
            return self._method(check.kind)
        batches = self._context.plan.batches[self.task.id, check.id]
        if isinstance(check.kind, Growth):
            return self._growth(check, check.kind, batches)
        if isinstance(check.kind, Script) and not check.kind.keep_going and self.module.broken:
            return syntax_verdict(self.module, self.module.broken[0])
        return self._values(check, batches[0])

    def run(self, check: Check, batch: Batch, seed: int = 0) -> Reply:
        program = self.runner.program(self.module, check, batch)
        code = program.metered if isinstance(check.kind, Growth) else program.plain
        client = self.runner.client(check, batch)
        if not isinstance(check.kind, Script):
            return client.run(code, batch, seed)
        # Several checks may each look at one part of what the same run prints or draws.
        key = client, program, batch.request_key
        if key not in self.runner.script_runs:
            if self.runner.may_be_disturbed:  # or a failure would take a second run to confirm
                client.retire()
            self.runner.script_runs[key] = client.run(code, batch, seed)
        return self.runner.script_runs[key]

    def _mismatches(self, check: Check, batch: Batch, reply: Reply) -> list[Mismatch]:
        return Comparator(check, batch, self._context.helpers).mismatches(reply.lines)

    def _trial(self, check: Check, batch: Batch) -> Trial:
        reply = self.run(check, batch)
        return batch, reply, self._mismatches(check, batch, reply)

    def _confirmed(self, check: Check, batch: Batch) -> Trial:
        """A failure must recur in a new worker, and without the grader's own devices."""
        trial = _, reply, mismatches = self._trial(check, batch)
        disturbed = reply.reused or (not reply.first_use and self.runner.may_be_disturbed)
        if mismatches and disturbed and not reply.stopped:
            self.runner.client(check, batch).retire()
            self.runner.script_runs.clear()
            trial = _, reply, mismatches = self._trial(check, batch)
        if not mismatches:
            return trial
        raised = [
            *mismatches[0].obtained.raised,
            *(n for p in reply.problems.values() for n in p.raised),
        ]
        skips = self.runner.skipping(self.module, check, batch, raised)
        retried = []
        for again in retries(trial, partial(self._trial, check), skips):
            if not again[2]:
                return again
            retried.append(again)
        return most_telling(trial, retried)

    def _missing(self, reply: Reply) -> Verdict:
        verdict = self.diagnosis.missing(reply.missing[0], reply)
        return excused(verdict, reply, self._context.plan.exercise)

    def _failure(self, check: Check, trial: Trial) -> Verdict:
        verdict = self.diagnosis.explained(check, *trial)
        packages = self.runner.program(self.module, check, trial[0]).selection.packages
        reason = doubt(check, trial, packages) if verdict.status == "failed" else None
        if reason and verdict.failure:
            failure = replace(verdict.failure, reason=reason, signature="")
            return replace(verdict, status="pending", failure=failure)
        _, reply, mismatches = trial
        return excused(verdict, reply, self._context.plan.exercise, mismatches[0].index)

    def _values(self, check: Check, batch: Batch) -> Verdict:
        trial = batch, reply, mismatches = self._confirmed(check, batch)
        if reply.missing:
            return self._missing(reply)
        if not mismatches:
            pictures = read_outcome(reply.lines[0]).pictures if check.figures else ()
            return self._with_rule(check, trial, Verdict("passed", figures=pictures))
        self.trials[check.id] = trial
        verdict = self._failure(check, trial)
        if reply.stopped or verdict.status != "failed" or self.runner.substituted:
            return verdict
        if self._passes_alone(check, batch, mismatches[0]):
            return replace(verdict, note=Message.of("note.stateful"))
        if isinstance(check.kind, Property) and check.kind.at_least == 1:
            self.shrinkable[check.id] = trial
        return self._with_rule(check, trial, verdict)

    def _passes_alone(self, check: Check, batch: Batch, mismatch: Mismatch) -> bool:
        if mismatch.index == 0 or not isinstance(check.kind, Property | Examples):
            return False
        if (
            isinstance(check.kind, Examples)
            and len(case_lines(check, batch, mismatch.index).lines) > 1
        ):
            return False
        alone = batch.with_cases([batch.unpack_cases()[mismatch.index]])
        alone = replace(alone, answers=((batch.answers[0][mismatch.index],),))
        reply = self.run(check, alone, seed=mismatch.index)
        return not self._mismatches(check, alone, reply)

    def _with_rule(self, check: Check, trial: Trial, verdict: Verdict) -> Verdict:
        if not isinstance(check.kind, Property) or not check.kind.rules or self.runner.substituted:
            return verdict
        batch, reply, mismatches = trial
        comparator = Comparator(check, batch, self._context.helpers)
        index = (
            mismatches[0].index
            if mismatches
            else comparator.telling_case(check.kind.rules, reply.lines)
        )
        obtained = cut(result_text(batch.probes[0], read_outcome(reply.lines[index])))
        shown = replace(case_lines(check, batch, index), obtained=obtained)
        for rule in check.kind.rules:
            if comparator.follows(rule.holds, reply.lines):
                return replace(verdict, rule=rule.name, shown=shown)
        return replace(verdict, note=Message.of("note.no_rule"), shown=shown)

    def _growth(self, check: Check, growth: Growth, batches: tuple[Batch, ...]) -> Verdict:
        _, reply, mismatches = trial = self._trial(check, replace(batches[0], quiet=True))
        if mismatches:
            _, reply, mismatches = trial = self._confirmed(check, batches[0])
        if reply.missing:
            return self._missing(reply)
        if mismatches:
            return self._failure(check, trial)
        if lifted := trial[0].lifted:
            batches = tuple(replace(batch, lifted=lifted) for batch in batches)
        measured = ComplexityMeter(
            self.runner.client(check, batches[0]),
            self.runner.program(self.module, check, batches[0]).metered,
            partial(self._context.other_input, self.task, check),
            lambda batch, reply: not self._mismatches(check, batch, reply),
        ).measure(batches, growth.at_most)
        found = measured.fit.growth
        verdict = Verdict("passed", growth=found, measures=measured.measures)
        too_slow = rank(found) > rank(growth.at_most)
        if measured.fault and not (too_slow and measured.fault[1].stopped):
            batch, reply = measured.fault
            return self._failure(check, (batch, reply, self._mismatches(check, batch, reply)))
        if too_slow:
            reason = Message.of("wrong.growth", found=found, at_most=growth.at_most)
            failure = Failure(reason, places=self._site_places(measured.fit.site), signature=found)
            return replace(verdict, status="failed", failure=failure)
        if measured.doubt:
            failure = Failure(measured.doubt, places=self._site_places(measured.doubted_site))
            return replace(verdict, status="pending", failure=failure)
        return verdict

    def _site_places(self, site: str) -> tuple[Place, ...]:
        file, line = site_place(site)
        modules = self.runner.work.modules
        if file in modules and not self.runner.substituted:
            return (modules[file].place(line),)
        return definition_place(self.module, self.task)

    def _method(self, method: Method) -> Verdict:
        task, module = self.task, self.module
        for name in task.defines:
            binders = module.binders(name)
            if binders and binders[-1].code and binders[-1].broken:
                return syntax_verdict(module, binders[-1].broken)
            if not binders:
                return self.diagnosis.missing(name, Reply())
        return MethodChecker(self._context.plan, self.runner.work, module, task).verdict(method)


def _blocked(needed: list[tuple[str, Verdict]]) -> Verdict | None:
    for statuses, status in ((("failed", "skipped"), "skipped"), (("pending",), "pending")):
        for need, verdict in needed:
            if verdict.status in statuses:
                note = Message.of("note.needs", check=need)
                return Verdict("skipped" if status == "skipped" else "pending", note=note)
    return None
