"""What grading found. This is only data: wording and language come later."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.message import Message, Text

Status = Literal["passed", "failed", "skipped", "pending", "error"]


@dataclass(frozen=True)
class Place:
    """A line of the student's own code."""

    file: str
    line: int
    code: str


@dataclass(frozen=True)
class Notice:
    """Something worth knowing that is not itself a verdict."""

    message: Message
    place: Place | None = None
    for_teacher: bool = False  # the class page shows it too


@dataclass(frozen=True)
class Case:
    """Lines to type at a Python prompt, and what came of them."""

    lines: tuple[str, ...]
    expected: str | None = None
    obtained: str | None = None
    printed: str = ""
    typed: str = ""
    setup: str = ""  # the teacher's code that the lines rely on
    other_answers: bool = False  # `expected` is one right answer among several
    is_text: bool = False  # `expected` and `obtained` are printed text, not values


@dataclass(frozen=True)
class Failure:
    reason: Message
    case: Case | None = None
    exception: str = ""  # as Python words it
    places: tuple[Place, ...] = ()  # innermost last
    signature: str = ""  # equal for students whose code behaves alike on this check
    hint: Text | None = None  # from the known mistake that behaves alike
    behaviour: str = ""  # equal for students whose code behaves alike on the whole task
    details: tuple[Message, ...] = ()  # what a reader could miss in the case
    only_differs: bool = False  # its reason says no more than that the results differ
    never_ran: bool = False  # the code is missing, not started or not valid Python
    is_transient: bool = False  # it comes from a fault or the clock, so another try may differ

    def group(self, check: str) -> str:
        """A key that is the same for all who made this mistake. `check` is `task/check`."""
        task = check.partition("/")[0]
        if self.behaviour:
            return f"{task}/{self.behaviour}"
        if self.hint:
            return f"{task}/{min(self.hint.values())}"
        return f"{check}/{self.signature or self.reason.key}"


@dataclass(frozen=True)
class Measure:
    size: int
    steps: int
    seconds: float | None


@dataclass(frozen=True)
class Verdict:
    """The outcome of one check."""

    status: Status
    failure: Failure | None = None
    note: Message | None = None
    growth: str | None = None
    measures: tuple[Measure, ...] = ()
    rule: Text | None = None  # which of the check's `rules` the code follows
    shown: Case | None = None  # a case that shows that rule
    figures: tuple[str, ...] = ()  # PNG, in base 64
    answer: str | None = None  # what the student wrote for a manual question
    question: str | None = None  # the id of the open question that it waits on
    is_sample: bool = False  # the failing case is one of many that were drawn


@dataclass(frozen=True)
class TaskFindings:
    verdicts: dict[str, Verdict]
    notices: tuple[Notice, ...] = ()
    started: bool = True
    as_given: bool = False  # not started, yet complete: the starter's own code


@dataclass(frozen=True)
class Findings:
    student: str
    tasks: dict[str, TaskFindings]
    notices: tuple[Notice, ...] = ()
    sources: dict[str, str] = field(default_factory=dict)
    missing: bool = False  # nothing at all was handed in
    candidates: tuple[str, ...] = ()  # files among which the teacher may have to choose
    graded: tuple[str, ...] | None = None  # the sources that counted; older runs do not say

    def with_verdicts(self, change: Callable[[str, Verdict], Verdict]) -> Findings:
        """`change` is given each verdict with its `task/check`."""
        tasks = {}
        for name, task in self.tasks.items():
            verdicts = {id_: change(f"{name}/{id_}", own) for id_, own in task.verdicts.items()}
            tasks[name] = replace(task, verdicts=verdicts)
        return replace(self, tasks=tasks)
