"""What the API's functions return. The names are those of `results.json`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.api.exercise import wording
from grader.message import Message
from grader.model.marks import Mark
from grader.model.outline import Outline
from grader.model.results import Status
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import Terminal


@dataclass(frozen=True)
class CheckResult:
    id: str
    status: Status
    points: float
    max_points: float
    growth: str | None


@dataclass(frozen=True)
class TaskResult:
    id: str
    points: float
    max_points: float
    checks: tuple[CheckResult, ...]


@dataclass(frozen=True)
class Result:
    """One student's mark. `score` is None if work is missing, or nothing can be said of it yet."""

    id: str
    score: float | None
    out_of: float
    final: bool  # no point waits for the teacher
    missing: bool
    tasks: tuple[TaskResult, ...] = field(repr=False)
    _read_feedback: Callable[[], Feedback] = field(repr=False, compare=False)

    @cached_property
    def feedback(self) -> Feedback:
        """All that the student's page shows. That of a run is read from its folder on first use."""
        return self._read_feedback()

    def text(self, language: str | None = None) -> str:
        """The feedback as `grader check` prints it."""
        return Terminal(wording(language)).text(self.feedback)


@dataclass(frozen=True)
class Written:
    """Where a function wrote, and what the teacher should be told of it."""

    path: Path
    messages: tuple[Message, ...]

    def text(self, language: str | None = None) -> str:
        return "\n".join(map(wording(language).plain, self.messages))


def task_results(
    outline: Outline, mark: Mark, growth: Mapping[str, str | None]
) -> tuple[TaskResult, ...]:
    tasks = []
    for task in outline.tasks:
        marks = ((check, mark.checks[check.key]) for check in task.checks)
        checks = tuple(
            CheckResult(check.id, own.status, own.points, own.max_points, growth.get(check.key))
            for check, own in marks
        )
        tasks.append(TaskResult(task.id, *mark.of_task(task), checks))
    return tuple(tasks)
