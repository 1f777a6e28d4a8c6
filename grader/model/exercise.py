"""An exercise, once its spec has been read and found sound."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal

from grader.message import Text
from grader.model.results import Case
from grader.values.compare import Comparison

GROWTH_CLASSES = ("1", "log n", "n", "n log n", "n^2", "n^3", "2^n")

# The name under which `holds` sees the value of a lone `call`.
RESULT = "result"


@dataclass(frozen=True)
class Source:
    name: str
    text: str


@dataclass(frozen=True)
class Drawing:
    """Cases to draw: Hypothesis strategies by name, and how many cases at most."""

    strategies: dict[str, str]
    count: int


class Kind(ABC):
    """What the rest of the grader may know of a check. The kinds are in `grader.checks`."""

    name: ClassVar[str]  # as it is stored
    is_automatic: ClassVar[bool] = True
    checks_results: ClassVar[bool] = False  # as opposed to the method or the cost
    gives_examples: ClassVar[bool] = False  # checks with `holds` need the first such check
    runs_whole_file: ClassVar[bool] = False
    runs_code: ClassVar[bool] = True

    @abstractmethod
    def public(self) -> Kind:
        """What may go into a pack, where students can read all of it."""

    def default_needs(self, others: dict[str, Check]) -> list[str]:
        """Of the task's other checks, by id, those without which empty work would pass it."""
        return []

    def student_side(self) -> list[str]:
        """The spec's code that runs in a worker."""
        return []

    def strategies(self) -> list[str]:
        """Where its inputs are drawn from. They may name classes, to build objects with."""
        return []

    def conditions(self) -> list[str]:
        """The spec's expressions that are evaluated on the student's results."""
        return []

    def grader_side(self) -> list[str]:
        """All the expressions that a verdict evaluates with the teacher's helpers."""
        return self.conditions()

    def input_names(self) -> list[str]:
        """The names that each case gives a value to."""
        return []

    def test_file(self) -> Source | None:
        """A file that its worker needs, and that may hold answers."""
        return None

    def is_written_out(self) -> bool:
        """Whether a student who can read the check could answer all its cases by rote."""
        return False

    def is_about_form(self) -> bool:
        """Whether a function with the right header and no body may rightly pass it."""
        return False

    def drawing_to_shrink(self) -> Drawing | None:
        """Where to look for a smaller case, when a failing one is hard to read."""
        return None

    def outline(self) -> dict[str, Any]:
        """The fields of `CheckOutline` that it fills."""
        return {}


@dataclass(frozen=True)
class Check:
    id: str
    kind: Kind
    line: int
    points: float = 1
    title: Text | None = None
    hint: Text | None = None
    hidden: bool = False
    needs: tuple[str, ...] = ()
    comparison: Comparison = field(default_factory=Comparison)
    steps: int | None = None
    seconds: float | None = None
    figures: int = 0
    unsteady: bool = False  # the reference passes it only sometimes, so it decides nothing
    review_if: str = ""  # a pattern: failing work with such a line waits for the teacher


@dataclass(frozen=True)
class Question:
    """Cases on which the statement may not say what students' code must do."""

    id: str
    when: str  # true of those cases
    about: Text | None = None
    answer: Literal["open", "required", "free"] = "open"
    line: int = 0
    # These two come from the plan.
    is_about_inputs: bool = True  # as opposed to results
    sample: Case | None = None  # with what the reference gives; None if no case is concerned

    @property
    def is_open(self) -> bool:
        return self.answer == "open"


@dataclass(frozen=True)
class Task:
    id: str
    checks: tuple[Check, ...]
    defines: tuple[str, ...]
    title: Text | None = None
    # The names that each task it uses defines, directly or through another task.
    uses: dict[str, tuple[str, ...]] = field(default_factory=dict)
    setup: str = ""
    mentions: tuple[str, ...] = ()  # failing code that holds none of these is "to do"
    questions: tuple[Question, ...] = ()

    @property
    def runs_whole_file(self) -> bool:
        return any(check.kind.runs_whole_file for check in self.checks)


@dataclass(frozen=True)
class Mistake:
    source: Source
    hint: Text | None


@dataclass(frozen=True)
class Exercise:
    id: str
    spec: Path
    title: Text
    file: str
    tasks: tuple[Task, ...]
    reference: Source
    graded_names: frozenset[str]  # of every task, including those left out of a run
    starters: dict[str, Source] = field(default_factory=dict)  # by language
    statements: dict[str, Source] = field(default_factory=dict)
    also_right: tuple[Source, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    provides: dict[str, bytes] = field(default_factory=dict)
    helpers: Source | None = None
    out_of: float | None = None
    seed: str = ""
    files: tuple[Path, ...] = ()  # all that it was read from; no worker may open them
    skipped_tests: tuple[str, ...] = ()  # `task/check`: left out, since the reference skips them

    def checks(self) -> Iterator[tuple[Task, Check]]:
        return ((task, check) for task in self.tasks for check in task.checks)
