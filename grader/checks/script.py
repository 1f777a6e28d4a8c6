"""`script`: runs of the whole file, with typed input."""

from __future__ import annotations

from dataclasses import dataclass, replace

from grader.checks.base import (
    RUNNING_OPTIONS,
    CheckKind,
    Planner,
    WrittenCheck,
    condition_of,
    first_examples,
)
from grader.execution.comparator import inputs_of
from grader.execution.diagnosis import syntax_verdict
from grader.execution.questions import question_for
from grader.execution.task_runner import TaskRunner
from grader.model.exercise import Check, Drawing
from grader.model.plan import Batch, Probe
from grader.model.results import Verdict
from grader.worker.protocol import SCRIPT

_USUAL_CASES = 20


@dataclass(frozen=True)
class ScriptRun:
    typed: tuple[str, ...]
    prints: str | None
    line: int


@dataclass(frozen=True)
class Script(CheckKind):
    runs: tuple[ScriptRun, ...]
    given: dict[str, str]
    holds: str | None
    cases: int
    keep_going: bool

    name = "script"
    keys = ("script",)
    options = RUNNING_OPTIONS | {"given", "holds", "cases", "keep_going", "figures"}
    checks_results = runs_whole_file = True

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        runs = tuple(
            ScriptRun(tuple(run.typed), run.prints, written.line("script", index))
            for index, run in enumerate(written.value("script"))
        )
        kind = cls(
            runs=runs or (ScriptRun((), None, written.line()),),
            given=written.expressions("given"),
            holds=condition_of(written),
            cases=written.value("cases") or _USUAL_CASES,
            keep_going=bool(written.value("keep_going")),
        )
        return [written.check(kind)]

    def public(self) -> Script:
        """With the strategies, a student could draw the teacher's cases, hidden ones included."""
        return replace(self, given=dict.fromkeys(self.given, ""))

    def default_needs(self, others: dict[str, Check]) -> list[str]:
        return first_examples(others) if self.holds else []

    def conditions(self) -> list[str]:
        return [self.holds] if self.holds else []

    def input_names(self) -> list[str]:
        return list(self.given)

    def is_written_out(self) -> bool:
        return not self.given and not self.holds

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        questions, helpers = planner.task.questions, planner.context.helpers
        batch = planner.batch(
            map(self._probe, self.runs), planner.drawn(Drawing(self.given, self.cases))
        )
        sure, guessed = [], []
        for number, given in batch.unpack_cases():
            names = helpers | inputs_of(batch.probes[number], given)
            question = question_for(questions, names, planner.check.comparison)
            if question is None:
                sure.append((number, given))
            elif question.is_open:
                guessed.append((number, given))
        if not sure and not guessed:
            planner.refuse("spec.no_case_left")
        # Open cases come last, so that a student's endless loop on one hides no other case.
        batch = batch.with_cases([*sure, *guessed])
        batch = replace(batch, keep_going=self.keep_going, questions=questions)
        return (planner.answered(*planner.run_reference(batch)),)

    def _probe(self, run: ScriptRun) -> Probe:
        given = ", ".join(f"{name!r}: {name}" for name in self.given)
        call = f"{SCRIPT}({list(run.typed)!r}, {self.keep_going}, {{{given}}})"
        return Probe((("", call),), (), self.holds, run.typed, want=run.prints, line=run.line)

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        if runner.module.broken and not self.keep_going:  # Python would run none of it
            return syntax_verdict(runner.module, runner.module.broken[0])
        return runner.compare(check)
