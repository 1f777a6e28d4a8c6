"""The trials that a validation is made of. Each stands alone, so they can run side by side."""

from __future__ import annotations

import ast
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from functools import cached_property
from itertools import product

from grader.authoring.mutants import Mutant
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
from grader.judge.attempt import Attempt, Verdicts
from grader.judge.outcome import read_outcome
from grader.judge.referee import Referee
from grader.judge.rights import Solution
from grader.judge.stage import Stage
from grader.judge.student import Judge
from grader.loader.module import Module
from grader.loader.work import Work, teachers_work
from grader.plan.store import sandboxes_hiding, secrets_of
from grader.plan.written import contradiction

_OTHER_SEEDS = (1_000_003, 2_000_003)


class Trials:
    """Checks are named as `task/check`."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._exercise = plan, plan.exercise
        self._sandboxes = sandboxes_hiding(secrets_of(plan.exercise))
        self._judge = Judge(plan, self._sandboxes)
        self._court = self._judge.court
        self._marked = {
            f"{task.id}/{check.id}": (task, check)
            for task in plan.exercise.tasks
            for check in task.checks
            if check.points and not isinstance(check.kind, Manual)
        }

    def close(self) -> None:
        self._judge.close()
        self._sandboxes.close()

    def lost_by_right(self, source: Source) -> list[str]:
        statuses = self._statuses(teachers_work(self._exercise, source))
        lost = [key for key, status in statuses.items() if status != "passed"]
        return lost or self._contradicted(source)

    def won_by_starter(self, source: Source) -> list[str]:
        statuses = self._statuses(self._work(source.text))
        return sorted(key for key, status in statuses.items() if status == "passed")

    def tasks_lost_by_mistake(self, source: Source) -> list[str]:
        work = teachers_work(self._exercise, source)

        def lost_among(tasks: Iterable[Task]) -> list[str]:
            statuses = self._statuses(work, [task.id for task in tasks]).items()
            lost = (key for key, status in statuses if status not in ("passed", "pending"))
            return list(dict.fromkeys(key.partition("/")[0] for key in lost))

        return lost_among(self._affected(work)) or lost_among(self._exercise.tasks)

    def unsteady(self) -> list[str]:
        """The checks that the reference fails once chance, or the order of sets, is different."""
        sandboxes = sandboxes_hiding(secrets_of(self._exercise), hash_seed=1)
        reference = Solution(self._plan, sandboxes, self._exercise.reference)

        def fails(task: Task, check: Check) -> bool:
            batches = self._plan.batches.get((task.id, check.id), ())
            return any(
                Referee(check, batch, self._court.helpers).misses(
                    reference.run(check, batch, seed).lines
                )
                for batch, seed in product(batches[:4], _OTHER_SEEDS)
            )

        with closing(sandboxes), closing(reference):
            return [key for key, pair in self._marked.items() if fails(*pair)]

    def won_by_constants(self, task: Task) -> dict[str, str]:
        """The checks that a function passes by always giving one value, each with that value."""
        source = parsable(self._exercise.reference.text)
        # An answer given as a variable is a constant by nature, so only definitions are hollowed.
        defined = set(Module(Source("", source)).definitions())
        gains: dict[str, str] = {}
        for constant in CONSTANTS if not task.defines or defined & set(task.defines) else ():
            stub = hollowed(source, defined & set(task.defines) or defined, constant)
            if _runs_as_script(task) and not task.defines:
                stub = f"print({constant})"
            for _, verdicts in self._attempts(self._work(stub), [task]):
                won = (c for c in task.checks if c.points and c.id in verdicts and not _is_form(c))
                gains |= {
                    f"{task.id}/{c.id}": constant for c in won if verdicts[c.id].status == "passed"
                }
        return gains

    def survives(self, mutant: Mutant) -> bool | None:
        """Whether it keeps every point. None if no check runs the code that it changes."""
        work = self._work(mutant.text)
        tasks = sorted(self._affected(work), key=lambda task: mutant.within not in task.defines)
        if not tasks:
            return None
        with closing(self._attempts(work, tasks)) as attempts:
            return not any(_loses(task, verdicts) for task, verdicts in attempts)

    def _work(self, text: str) -> Work:
        return Work(Submission("", {self._exercise.file: text.encode()}), self._exercise)

    def _statuses(self, work: Work, only: list[str] | None = None) -> dict[str, str]:
        tasks = self._judge.judge_work(work, only).tasks
        marked = ((key, *pair) for key, pair in self._marked.items())
        return {key: tasks[t.id].verdicts[c.id].status for key, t, c in marked if t.id in tasks}

    def _attempts(self, work: Work, tasks: Iterable[Task]) -> Generator[tuple[Task, Verdicts]]:
        module = work.modules[self._exercise.file]
        with closing(Stage(self._plan, self._sandboxes, work)) as stage:
            for task in tasks:
                yield task, Attempt(self._court, stage, module, task).verdicts()

    def _code_by_task(self, work: Work) -> list[list[str]]:
        module, stage = work.modules[self._exercise.file], Stage(self._plan, self._sandboxes, work)
        reaches = (Attempt(self._court, stage, module, t).reach for t in self._exercise.tasks)
        return [[statement.text for statement in reach.picked(module)] for reach in reaches]

    @cached_property
    def _reference_code(self) -> list[list[str]]:
        return self._code_by_task(self._work(self._exercise.reference.text))

    def _affected(self, work: Work) -> list[Task]:
        """The other tasks would run the reference's very code."""
        if work.modules[self._exercise.file].broken:
            return list(self._exercise.tasks)
        both = zip(
            self._exercise.tasks, self._code_by_task(work), self._reference_code, strict=True
        )
        return [
            task
            for task, own, reference in both
            if own != reference or any(isinstance(c.kind, Pytest) for c in task.checks)
        ]

    def _contradicted(self, source: Source) -> list[str]:
        """A right solution agrees with itself whatever it does, so hold it to what is written."""
        keys = []
        with closing(solution := Solution(self._plan, self._sandboxes, source)):
            for key, (task, check) in self._marked.items():
                if isinstance(check.kind, Examples | Script):
                    (batch,) = self._plan.batches[task.id, check.id]
                    lines = solution.run(check, batch).lines
                    cases = zip(batch.unpack_cases(), lines, strict=False)
                    outcomes = ((number, read_outcome(line)) for (number, _), line in cases)
                    if any(contradiction(check, batch.probes[n], n, got) for n, got in outcomes):
                        keys.append(key)
        return keys


def _loses(task: Task, verdicts: Verdicts) -> bool:
    return any(
        c.points and c.id in verdicts and verdicts[c.id].status != "passed" for c in task.checks
    )


def _runs_as_script(task: Task) -> bool:
    return any(isinstance(check.kind, Script) for check in task.checks)


def parsable(text: str) -> str:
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
