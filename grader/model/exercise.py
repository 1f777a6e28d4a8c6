"""An exercise, once its spec has been read and found sound."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from grader.model.results import Text
from grader.values.compare import Comparison

GROWTH_CLASSES = ("1", "log n", "n", "n log n", "n^2", "n^3", "2^n")

# The name under which `holds` sees the value of a lone `call`.
RESULT = "result"


@dataclass(frozen=True)
class Source:
    name: str
    text: str


@dataclass(frozen=True)
class Submission:
    """What one student handed in, as bytes by relative path."""

    student: str
    files: dict[str, bytes]
    links: tuple[str, ...] = ()
    oversized: tuple[str, ...] = ()
    unreadable: tuple[str, ...] = ()
    attached: dict[str, bytes] = field(default_factory=dict)  # the teacher's, from the platform
    chosen: str | None = None  # the file to grade, when the teacher has settled it


@dataclass(frozen=True)
class Example:
    source: str
    want: str
    raises: str | None
    line: int


@dataclass(frozen=True)
class Examples:
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Rule:
    name: Text
    holds: str


@dataclass(frozen=True)
class Property:
    given: dict[str, str]
    calls: dict[str, str]
    holds: str | None
    cases: int
    at_least: float
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Growth:
    at_most: str
    sized: dict[str, str]
    calls: dict[str, str]
    holds: str | None
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class Method:
    forbid: tuple[str, ...]
    require: tuple[str, ...]
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run:
    typed: tuple[str, ...]
    prints: str | None
    line: int


@dataclass(frozen=True)
class Script:
    runs: tuple[Run, ...]
    given: dict[str, str]
    holds: str | None
    cases: int
    keep_going: bool


@dataclass(frozen=True)
class Pytest:
    file: Source
    test: str
    has_own_points: bool = False  # under `tests`


@dataclass(frozen=True)
class Manual:
    question: Text
    markers: tuple[str, ...]


Kind = Examples | Property | Growth | Method | Script | Pytest | Manual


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
class Task:
    id: str
    checks: tuple[Check, ...]
    defines: tuple[str, ...]
    title: Text | None = None
    # The names that each task it uses defines, directly or through another task.
    uses: dict[str, tuple[str, ...]] = field(default_factory=dict)
    setup: str = ""
    mentions: tuple[str, ...] = ()  # failing code that holds none of these is "to do"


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
