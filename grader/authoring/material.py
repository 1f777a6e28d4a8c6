"""What a draft is made from, and the parts that it is made of."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grader.locale import Wording
from grader.model.plan import Batch

Definition = ast.FunctionDef | ast.ClassDef
# One check or question, with the keys that it has in a spec.
Keys = dict[str, Any]
# Takes the name of the task that is being drafted, how many are done, and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class TeacherTests:
    """Examples that the teacher wrote for one task. They become one `examples` check."""

    task: str
    # Doctest text. A piece that the solution fails is left out whole, with a note.
    pieces: tuple[str, ...]
    # The check's other keys, such as `points`, `hidden` and `title`.
    keys: Keys = field(default_factory=lambda: {"id": "examples"})


@dataclass(frozen=True)
class Material:
    source: str
    tests: tuple[TeacherTests, ...] = ()
    # The names to grade. By default, the public functions and classes that are not in `not_tasks`.
    graded: tuple[str, ...] | None = None
    not_tasks: frozenset[str] = frozenset()  # the teacher's tests and their helpers
    setup: str = ""  # what the tests need; it becomes the `setup` of the tasks that use it
    provides: dict[str, bytes] = field(default_factory=dict)
    # By task, checks that are written as they are. A task that names no definition has only these.
    checks: dict[str, list[Keys]] = field(default_factory=dict)
    # By task, what its checks are worth together, those that the draft adds included.
    points: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Drafted:
    """What a draft adds to the teacher's own tests of a task."""

    checks: list[Keys] = field(default_factory=list)
    questions: list[Keys] = field(default_factory=list)
    setup: str = ""


@dataclass(frozen=True)
class Subject:
    """One function or class to draft checks for."""

    node: Definition
    module: ast.Module
    examples: str  # the doctest text of the teacher's tests that the solution passes
    words: Wording
    # Plans these in the sandbox. Gives the last check's cases and answers, or None unless the
    # solution passes them all and answers alike every time.
    tried: Callable[[Drafted], Batch | None]
