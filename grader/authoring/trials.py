"""The trials that a validation is made of. Each stands alone, so they can run side by side."""

from __future__ import annotations

import ast
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from grader.authoring.mutants import Mutant
from grader.authoring.shortcuts import (
    IS_GREAT,
    IS_LONG,
    answers_in,
    giving_up,
    is_public_example,
    printing_everything,
)
from grader.authoring.stubs import CONSTANTS, hollowed
from grader.execution.comparator import Comparator
from grader.execution.solutions import Solution
from grader.execution.submission_runner import SubmissionRunner
from grader.grading.submission_grader import SubmissionGrader
from grader.grading.task_grader import TaskGrader, Verdicts
from grader.model.exercise import Check, Source, Task
from grader.model.plan import Batch, Plan
from grader.model.results import Verdict
from grader.model.submission import Submission
from grader.planning.secrets import sandboxes_hiding, secrets_of
from grader.planning.written import contradiction
from grader.source.module import Module
from grader.source.submission import ParsedSubmission, teachers_work

_OTHER_SEEDS = (1_000_003, 2_000_003)


@dataclass(frozen=True)
class RoteGain:
    check: str
    constant: str
    stopped_by: str | None  # a check of the same task that the code fails


class Trials:
    """Checks are named as `task/check`."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._exercise = plan, plan.exercise
        self._sandboxes = sandboxes_hiding(secrets_of(plan.exercise))
        self._grader = SubmissionGrader(plan, self._sandboxes)
        self._context = self._grader.context
        self._marked = {
            f"{task.id}/{check.id}": (task, check)
            for task in plan.exercise.tasks
            for check in task.checks
            if check.points and check.kind.is_automatic
        }

    def close(self) -> None:
        self._grader.close()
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
                not mismatch.question  # the spec already asks whether that difference matters
                for batch, seed in product(batches[:4], _OTHER_SEEDS)
                for mismatch in Comparator(check, batch, self._context.helpers).mismatches(
                    reference.run(check, batch, seed).lines
                )
            )

        with closing(sandboxes), closing(reference):
            return [key for key, pair in self._marked.items() if fails(*pair)]

    def won_by_constants(self, task: Task) -> dict[str, str]:
        """The checks that a function passes by always giving one value, each with that value."""
        gains: dict[str, str] = {}
        for constant, stub in self._stubs(task, CONSTANTS):
            gains |= dict.fromkeys(_won(task, self._verdicts(stub, task)), constant)
        return gains

    def won_by_rote(self, task: Task) -> list[RoteGain]:
        """What a lookup table of the public examples wins, besides those examples.

        It passes them by construction, and gives a constant everywhere else.
        """
        examples = [check for check in task.checks if is_public_example(check)]
        known = {check.id: Verdict("passed") for check in examples}
        others = [c for c in task.checks if f"{task.id}/{c.id}" in self._marked]
        if not examples or all(check.id in known for check in others):
            return []
        answers = answers_in(b for c in examples for b in self._plan.batches[task.id, c.id])
        gains: dict[str, RoteGain] = {}
        for constant, stub in self._stubs(task, dict.fromkeys([*CONSTANTS, *answers])):
            verdicts = self._verdicts(stub, task, known)
            stoppers = [c.id for c in others if _stops(c, verdicts[c.id])]
            for key in _won(task, {name: v for name, v in verdicts.items() if name not in known}):
                gains.setdefault(key, RoteGain(key, constant, stoppers[0] if stoppers else None))
        return list(gains.values())

    def won_by_giving_up(self, task: Task) -> dict[str, str]:
        """The growth checks that code passes by giving a constant on large inputs."""
        gains: dict[str, str] = {}
        for check in task.checks:
            batches = self._plan.batches.get((task.id, check.id), ())
            if check.points and any(batch.is_metered for batch in batches):
                for constant in islice(self._constants_for_large_inputs(task, check), 1):
                    gains[f"{task.id}/{check.id}"] = constant
        return gains

    def won_by_printing_everything(self, task: Task) -> list[str]:
        won = []
        for check in task.checks:
            if check.points and check.kind.runs_whole_file:
                script = printing_everything(self._plan.batches[task.id, check.id][0])
                won += _won(task, self._verdicts(script, task))
        return list(dict.fromkeys(won))

    def _constants_for_large_inputs(self, task: Task, check: Check) -> Iterator[str]:
        batches = self._plan.batches[task.id, check.id]
        source, limit = parsable(self._exercise.reference.text), batches[len(batches) // 2].size

        def passes(is_large: str, then: str) -> bool:
            text = giving_up(source, task.defines, is_large.format(limit=limit), then)
            return self._verdicts(text, task)[check.id].status == "passed"

        constants = dict.fromkeys([*CONSTANTS, *answers_in(batches[-1:])])
        for constant, stub in self._stubs(task, constants):
            if self._is_right_on(stub, task, check, batches[-1]) and any(
                # Code that never meets a large argument gives nothing up.
                passes(is_large, f"return {constant}") and not passes(is_large, "raise ValueError")
                for is_large in (IS_LONG, IS_GREAT)
            ):
                yield constant

    def _stubs(self, task: Task, constants: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each constant, with code that gives nothing else."""
        source = parsable(self._exercise.reference.text)
        # An answer given as a variable is a constant by nature, so only definitions are hollowed.
        defined = set(Module(Source("", source)).definitions())
        if task.defines and defined.isdisjoint(task.defines):
            return
        for constant in constants:
            if task.runs_whole_file and not task.defines:
                yield constant, f"print({constant})"
            else:
                yield constant, hollowed(source, defined & set(task.defines) or defined, constant)

    @contextmanager
    def _task_grader(self, text: str, task: Task) -> Iterator[TaskGrader]:
        work = self._work(text)
        with closing(SubmissionRunner(self._plan, self._sandboxes, work)) as runner:
            yield TaskGrader(self._context, runner, work.modules[self._exercise.file], task)

    def _verdicts(self, text: str, task: Task, known: Verdicts | None = None) -> Verdicts:
        with self._task_grader(text, task) as task_grader:
            return task_grader.verdicts(known)

    def _is_right_on(self, text: str, task: Task, check: Check, batch: Batch) -> bool:
        with self._task_grader(text, task) as task_grader:
            lines = task_grader.run(check, batch).lines
        return not Comparator(check, batch, self._context.helpers).mismatches(lines)

    def survives(self, mutant: Mutant) -> bool | None:
        """Whether it keeps every point. None if no check runs the code that it changes."""
        work = self._work(mutant.text)
        tasks = sorted(self._affected(work), key=lambda task: mutant.within not in task.defines)
        if not tasks:
            return None
        with closing(self._attempts(work, tasks)) as attempts:
            return not any(_loses(task, verdicts) for task, verdicts in attempts)

    def _work(self, text: str) -> ParsedSubmission:
        return ParsedSubmission(
            Submission("", {self._exercise.file: text.encode()}), self._exercise
        )

    def _statuses(self, work: ParsedSubmission, only: list[str] | None = None) -> dict[str, str]:
        tasks = self._grader.grade_work(work, only).tasks
        marked = ((key, *pair) for key, pair in self._marked.items())
        return {key: tasks[t.id].verdicts[c.id].status for key, t, c in marked if t.id in tasks}

    def _attempts(
        self, work: ParsedSubmission, tasks: Iterable[Task]
    ) -> Generator[tuple[Task, Verdicts]]:
        module = work.modules[self._exercise.file]
        with closing(SubmissionRunner(self._plan, self._sandboxes, work)) as runner:
            for task in tasks:
                yield task, TaskGrader(self._context, runner, module, task).verdicts()

    def _code_by_task(self, work: ParsedSubmission) -> list[list[str]]:
        module, runner = (
            work.modules[self._exercise.file],
            SubmissionRunner(self._plan, self._sandboxes, work),
        )
        reaches = (TaskGrader(self._context, runner, module, t).reach for t in self._exercise.tasks)
        return [[statement.text for statement in reach.picked(module)] for reach in reaches]

    @cached_property
    def _reference_code(self) -> list[list[str]]:
        return self._code_by_task(self._work(self._exercise.reference.text))

    def _affected(self, work: ParsedSubmission) -> list[Task]:
        """The other tasks would run the reference's very code."""
        if work.modules[self._exercise.file].broken:
            return list(self._exercise.tasks)
        both = zip(
            self._exercise.tasks, self._code_by_task(work), self._reference_code, strict=True
        )
        return [
            task
            for task, own, reference in both
            if own != reference or any(c.kind.test_file() for c in task.checks)
        ]

    def _contradicted(self, source: Source) -> list[str]:
        """A right solution agrees with itself whatever it does, so hold it to what is written."""
        keys = []
        with closing(solution := Solution(self._plan, self._sandboxes, source)):
            for key, (task, check) in self._marked.items():
                for batch in self._plan.batches.get((task.id, check.id), ()):
                    probes = [batch.probes[number] for number, _ in batch.unpack_cases()]
                    if all(probe.want is None for probe in probes):
                        continue
                    pairs = zip(probes, solution.run(check, batch).lines, strict=False)
                    if any(contradiction(check.comparison, *pair) is not None for pair in pairs):
                        keys.append(key)
        return keys


def _won(task: Task, verdicts: Verdicts) -> list[str]:
    judged = (
        c for c in task.checks if c.points and c.id in verdicts and not c.kind.is_about_form()
    )
    return [f"{task.id}/{c.id}" for c in judged if verdicts[c.id].status == "passed"]


def _stops(check: Check, verdict: Verdict) -> bool:
    """Whether it saw a wrong answer. Growth and method checks are not there for that."""
    return verdict.status == "failed" and check.kind.checks_results


def _loses(task: Task, verdicts: Verdicts) -> bool:
    return any(
        c.points and c.id in verdicts and verdicts[c.id].status != "passed" for c in task.checks
    )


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
