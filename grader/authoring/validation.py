"""Puts a spec to the test: right work must get every point, empty or wrong work must not."""

from __future__ import annotations

import ast
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import product

from grader.authoring.mutants import Mutant, mutants
from grader.authoring.stubs import CONSTANTS, hollowed
from grader.batches import Plan
from grader.exercise import (
    Check,
    Examples,
    Manual,
    Method,
    Pytest,
    Script,
    Source,
    Submission,
    Task,
)
from grader.findings import Message
from grader.judge.attempt import Attempt, Court, Verdicts
from grader.judge.holds import judging_helpers, run_helpers
from grader.judge.outcome import read_outcome
from grader.judge.referee import Referee
from grader.judge.rights import Solution
from grader.judge.stage import Sandboxes, Stage
from grader.judge.student import Judge
from grader.loader.module import Module
from grader.loader.ticks import has_docstring
from grader.loader.work import Work, teachers_work
from grader.plan.store import sandboxes_hiding, secrets_of
from grader.plan.written import contradiction

_OTHER_SEEDS = (1_000_003, 2_000_003)


@dataclass(frozen=True)
class Finding:
    sound: bool
    message: Message


class Validation:
    def __init__(self, plan: Plan, sandboxes: Sandboxes) -> None:
        self._plan, self._exercise, self._sandboxes = plan, plan.exercise, sandboxes
        helpers = run_helpers(plan.exercise, judging_helpers(plan.exercise))
        self._court = Court(plan, sandboxes, helpers)

    def findings(self) -> Iterator[Finding]:
        exercise = self._exercise
        with closing(Judge(self._plan, self._sandboxes)) as judge:
            for source in (exercise.reference, *exercise.also_right):
                lost = self._lost(judge, teachers_work(exercise, source)) or self._contradicted(
                    source
                )
                yield _finding(not lost, "right", file=_short(source), checks=", ".join(lost))
            unsteady = ", ".join(self._unsteady())
            yield _finding(not unsteady, "steady", checks=unsteady)
            for source in dict.fromkeys(exercise.starters.values()):
                won = set(self._marked()) - set(self._lost(judge, self._work(source.text)))
                yield _finding(
                    not won, "starter", file=_short(source), checks=", ".join(sorted(won))
                )
            yield from self._stubs()
            for mistake in exercise.mistakes:
                work = teachers_work(exercise, mistake.source)
                tasks = dict.fromkeys(
                    key.partition("/")[0] for key in self._lost(judge, work, True)
                )
                yield _finding(
                    bool(tasks), "mistake", file=_short(mistake.source), tasks=", ".join(tasks)
                )

    def _work(self, text: str) -> Work:
        return Work(Submission("", {self._exercise.file: text.encode()}), self._exercise)

    def _marked(self) -> dict[str, tuple[Task, Check]]:
        pairs = ((task, check) for task in self._exercise.tasks for check in task.checks)
        return {
            f"{t.id}/{c.id}": (t, c)
            for t, c in pairs
            if c.points and not isinstance(c.kind, Manual)
        }

    def _lost(self, judge: Judge, work: Work, for_good: bool = False) -> list[str]:
        tasks = judge.judge_work(work).tasks
        kept = ("passed", "pending") if for_good else ("passed",)
        marked = self._marked().items()
        return [key for key, (t, c) in marked if tasks[t.id].verdicts[c.id].status not in kept]

    def _contradicted(self, source: Source) -> list[str]:
        """A right solution agrees with itself whatever it does, so hold it to what is written."""
        keys = []
        with closing(solution := Solution(self._plan, self._sandboxes, source)):
            for key, (task, check) in self._marked().items():
                if isinstance(check.kind, Examples | Script):
                    (batch,) = self._plan.batches[task.id, check.id]
                    cases = zip(
                        batch.unpack_cases(), solution.run(check, batch).lines, strict=False
                    )
                    outcomes = ((number, read_outcome(line)) for (number, _), line in cases)
                    if any(contradiction(check, batch.probes[n], n, got) for n, got in outcomes):
                        keys.append(key)
        return keys

    def _unsteady(self) -> Iterator[str]:
        """The checks that the reference fails once chance, or the order of sets, is different."""
        sandboxes = sandboxes_hiding(secrets_of(self._exercise), hash_seed=1)
        reference = Solution(self._plan, sandboxes, self._exercise.reference)
        with closing(sandboxes), closing(reference):
            for key, (task, check) in self._marked().items():
                batches = self._plan.batches.get((task.id, check.id), ())
                for batch, seed in product(batches[:4], _OTHER_SEEDS):
                    lines = reference.run(check, batch, seed).lines
                    if Referee(check, batch, self._court.helpers).misses(lines):
                        yield key
                        break

    def _attempts(self, text: str, tasks: Iterable[Task]) -> Generator[tuple[Task, Verdicts]]:
        work = self._work(text)
        module = work.modules[self._exercise.file]
        with closing(Stage(self._plan, self._sandboxes, work)) as stage:
            for task in tasks:
                yield task, Attempt(self._court, stage, module, task).verdicts()

    def _stubs(self) -> Iterator[Finding]:
        source = _parsable(self._exercise.reference.text)
        # An answer given as a variable is a constant by nature, so only definitions are hollowed.
        defined = set(Module(Source("", source)).definitions())
        gains: dict[str, str] = {}
        for task in self._exercise.tasks:
            for constant in CONSTANTS if not task.defines or defined & set(task.defines) else ():
                stub = hollowed(source, defined & set(task.defines) or defined, constant)
                if _runs_as_script(task) and not task.defines:
                    stub = f"print({constant})"
                for _, verdicts in self._attempts(stub, [task]):
                    won = (
                        c for c in task.checks if c.points and c.id in verdicts and not _is_form(c)
                    )
                    gains |= {
                        f"{task.id}/{c.id}": constant
                        for c in won
                        if verdicts[c.id].status == "passed"
                    }
        for key, constant in gains.items():
            yield _finding(False, "stub", constant=constant, check=key)
        if not gains:
            yield _finding(True, "stub")

    def mutants(self) -> Iterator[tuple[Mutant, bool]]:
        """Each mutant of the code that checks can reach, and whether it keeps every point."""
        work = self._work(_parsable(self._exercise.reference.text))
        module = work.modules[self._exercise.file]
        with closing(Stage(self._plan, self._sandboxes, work)) as stage:
            reach = [
                (t, Attempt(self._court, stage, module, t).reaches) for t in self._exercise.tasks
            ]
        source = work.sources[self._exercise.file]
        starters = (
            _bodies(_parsable(starter.text)) for starter in self._exercise.starters.values()
        )
        given = {name for bodies in starters for name, _ in bodies & _bodies(source)}
        for mutant in mutants(source):
            if mutant.within in given:  # what students are handed earns nothing
                continue
            bound = {mutant.within} if mutant.within else _bound_at(module, mutant.line)
            tasks = [task for task, names in reach if bound & names or _needs_all(task)]
            tasks.sort(key=lambda task: mutant.within not in task.defines)
            if tasks:
                with closing(self._attempts(mutant.text, tasks)) as attempts:
                    yield mutant, not any(_loses(task, verdicts) for task, verdicts in attempts)


def _loses(task: Task, verdicts: Verdicts) -> bool:
    return any(
        c.points and c.id in verdicts and verdicts[c.id].status != "passed" for c in task.checks
    )


def _runs_as_script(task: Task) -> bool:
    return any(isinstance(check.kind, Script) for check in task.checks)


def _needs_all(task: Task) -> bool:
    return any(isinstance(check.kind, Script | Pytest) for check in task.checks)


def _parsable(text: str) -> str:
    """A notebook's commands are not Python."""
    with suppress(SyntaxError):
        ast.parse(text)
        return text
    lines = [""] * (text.count("\n") + 1)
    for statement in Module(Source("", text)).statements:
        own = statement.text.split("\n")
        if not statement.guarded and not own[0].startswith(("%", "!")):
            lines[statement.line - 1 : statement.line - 1 + len(own)] = own
    return "\n".join(lines)


def _is_form(check: Check) -> bool:
    """A stub keeps the reference's docstring and signature."""
    required = set(check.kind.require) if isinstance(check.kind, Method) else set()
    return bool(required) and required <= {"docstring", "annotations"}


def _bodies(source: str) -> set[tuple[str, str]]:
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return {(f.name, "".join(map(ast.dump, f.body[has_docstring(f) :]))) for f in functions}


def _bound_at(module: Module, line: int) -> frozenset[str]:
    return next((s.binds for s in reversed(module.statements) if s.line <= line), frozenset())


def _short(source: Source) -> str:
    return os.path.basename(source.name)


def _finding(sound: bool, subject: str, **values: object) -> Finding:
    return Finding(
        sound, Message.of(f"validate.{subject}.{'sound' if sound else 'unsound'}", **values)
    )
