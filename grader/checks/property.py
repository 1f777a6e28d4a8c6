"""`call`: a property, tried on drawn cases."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import cycle, islice

from grader.checks.base import (
    RUNNING_OPTIONS,
    CheckKind,
    Planner,
    WrittenCheck,
    condition_of,
    first_examples,
    probe_of,
)
from grader.execution.cases import case_lines, result_text
from grader.execution.devices import Trial
from grader.execution.outcome import read_outcome
from grader.execution.questions import question_for
from grader.execution.task_runner import TaskRunner
from grader.message import Message, Text
from grader.model.exercise import Check, Drawing
from grader.model.plan import Batch, Given
from grader.model.results import Verdict
from grader.values.show import cut

_USUAL_CASES = 100


@dataclass(frozen=True)
class Rule:
    name: Text
    holds: str


@dataclass(frozen=True)
class Property(CheckKind):
    given: dict[str, str]
    calls: dict[str, str]
    holds: str | None
    cases: int
    at_least: float
    rules: tuple[Rule, ...]

    name = "property"
    keys = ("call",)
    options = RUNNING_OPTIONS | {"given", "holds", "cases", "at_least", "rules", "figures"}
    checks_results = True

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        rules = tuple(
            Rule(dict(rule.name), written.expression(rule.holds, "rules", index))
            for index, rule in enumerate(written.value("rules") or ())
        )
        kind = cls(
            given=written.expressions("given"),
            calls=written.expressions("call"),
            holds=condition_of(written),
            cases=written.value("cases") or _USUAL_CASES,
            at_least=(written.value("at_least") or 100) / 100,
            rules=rules,
        )
        return [written.check(kind)]

    def public(self) -> Property:
        """With the strategies, a student could draw the teacher's cases, hidden ones included."""
        return replace(self, given=dict.fromkeys(self.given, ""))

    def default_needs(self, others: dict[str, Check]) -> list[str]:
        return first_examples(others) if self.holds else []

    def student_side(self) -> list[str]:
        return list(self.calls.values())

    def strategies(self) -> list[str]:
        return list(self.given.values())

    def conditions(self) -> list[str]:
        return list(filter(None, [self.holds, *(rule.holds for rule in self.rules)]))

    def input_names(self) -> list[str]:
        return list(self.given)

    def is_written_out(self) -> bool:
        return not self.given and not self.holds

    def drawing_to_shrink(self) -> Drawing | None:
        """One failing case proves nothing where a share of them may fail."""
        return Drawing(self.given, self.cases) if self.at_least == 1 else None

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        drawn = planner.drawn(Drawing(self.given, self.cases))
        givens = planner.valid(planner.batch([probe_of(self.calls, self.holds)], drawn))
        questions, helpers = planner.task.questions, planner.context.helpers
        by_question: dict[str | None, list[Given]] = {None: []}
        # Open cases come last, so that a student's endless loop on one hides no other case.
        for given in givens:
            question = question_for(questions, helpers | given, planner.check.comparison)
            if question is None or question.is_open:
                by_question.setdefault(question.id if question else None, []).append(given)
        while any(by_question.values()):
            under = [name for name, own in by_question.items() for _ in own]
            batch = self._batch(planner, [given for own in by_question.values() for given in own])
            batch, reply = planner.run_reference(batch)
            accident = planner.first_accident(batch, reply)
            if accident is None or under[accident % len(under)] is None:
                return (planner.answered(batch, reply),)
            del by_question[under[accident % len(under)]]  # the reference has no answer there
        return planner.refuse("spec.no_case_left")

    def _batch(self, planner: Planner, givens: list[Given]) -> Batch:
        if not self.given or self.at_least < 1:  # chance needs all its tries
            givens = [deepcopy(given) for given in islice(cycle(givens), self.cases)]
        batch = planner.batch([probe_of(self.calls, self.holds)], givens)
        return replace(batch, at_least=self.at_least, questions=planner.task.questions)

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        verdict = runner.compare(check)
        trial = runner.trials.get(check.id)
        is_plain = verdict.status != "pending" and check.id not in runner.stateful
        if (
            self.rules
            and trial
            and is_plain
            and not runner.is_substituted
            and not trial.reply.stopped
        ):
            return self._with_rule(check, runner, trial, verdict)
        return verdict

    def _with_rule(
        self, check: Check, runner: TaskRunner, trial: Trial, verdict: Verdict
    ) -> Verdict:
        """Names the first of the spec's rules that the code follows, with a case that shows it."""
        batch, reply, mismatches = trial
        comparator = runner.comparator(check, batch)
        if mismatches:
            index = mismatches[0].index
        else:
            index = comparator.telling_case([rule.holds for rule in self.rules], reply.lines)
        obtained = cut(result_text(batch.probes[0], read_outcome(reply.lines[index])))
        shown = replace(case_lines(batch, index), obtained=obtained)
        for rule in self.rules:
            if comparator.follows(rule.holds, reply.lines):
                return replace(verdict, rule=rule.name, shown=shown)
        return replace(verdict, note=Message.of("note.no_rule"), shown=shown)
