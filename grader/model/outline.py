"""What marks and reports need to know of an exercise. It holds no answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.message import Text
from grader.model.exercise import Check, Exercise, Task
from grader.model.results import Case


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
class QuestionOutline:
    """A question that is still open. Its case is for the teacher's eyes only."""

    id: str
    about: Text | None = None
    is_about_inputs: bool = True
    case: Case | None = None
    when: str = ""


@dataclass(frozen=True)
class TaskOutline:
    id: str
    checks: tuple[CheckOutline, ...]
    title: Text | None = None
    uses: tuple[str, ...] = ()
    questions: tuple[QuestionOutline, ...] = ()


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
    tasks = tuple(map(_task, exercise.tasks))
    return Outline(exercise.id, exercise.title, exercise.file, tasks, exercise.out_of)


def _task(task: Task) -> TaskOutline:
    checks = tuple(_check(task.id, check) for check in task.checks)
    questions = tuple(
        QuestionOutline(q.id, q.about, q.is_about_inputs, q.sample, q.when)
        for q in task.questions
        if q.is_open
    )
    return TaskOutline(task.id, checks, task.title, tuple(task.uses), questions)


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
