"""What marks and reports need to know of an exercise. It holds no answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.model.exercise import Check, Exercise
from grader.model.results import Text


@dataclass(frozen=True)
class CheckOutline:
    id: str
    key: str  # `task/check`
    kind: str
    points: float
    title: Text | None = None
    hint: Text | None = None
    hidden: bool = False
    needs: tuple[str, ...] = ()
    at_most: str | None = None
    question: Text | None = None
    runs_code: bool = True

    @property
    def by_teacher(self) -> bool:
        return self.question is not None

    @property
    def most_points(self) -> float:
        """By hand. A check without points can be ruled passed, which frees those that need it."""
        return self.points or 1


@dataclass(frozen=True)
class TaskOutline:
    id: str
    checks: tuple[CheckOutline, ...]
    title: Text | None = None
    uses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outline:
    id: str
    title: Text
    file: str
    tasks: tuple[TaskOutline, ...]
    out_of: float | None = None
    left_out: int = 0  # hidden checks that a pack does not hold

    def checks(self) -> Iterator[tuple[TaskOutline, CheckOutline]]:
        return ((task, check) for task in self.tasks for check in task.checks)


def outline_of(exercise: Exercise) -> Outline:
    tasks = tuple(
        TaskOutline(t.id, tuple(_check(t.id, c) for c in t.checks), t.title, tuple(t.uses))
        for t in exercise.tasks
    )
    return Outline(exercise.id, exercise.title, exercise.file, tasks, exercise.out_of)


def _check(task: str, check: Check) -> CheckOutline:
    kind = check.kind
    outline = CheckOutline(
        check.id,
        f"{task}/{check.id}",
        kind.name,
        check.points,
        check.title,
        check.hint,
        check.hidden,
        check.needs,
        runs_code=kind.runs_code,
    )
    return replace(outline, **kind.outline())
