"""What a kind of check does, and the tools that it is given to do it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn, Protocol

from grader.errors import SpecError, SpecProblem
from grader.execution.task_runner import GradingContext, TaskRunner
from grader.execution.worker_client import Reply
from grader.model.exercise import Check, Drawing, Exercise, Kind, Source, Task
from grader.model.plan import Batch, Given, Probe
from grader.model.results import Verdict
from grader.source.submission import ParsedSubmission

# The keys of a check that runs code.
RUNNING_OPTIONS = frozenset({"compare", "steps", "seconds"})


class WrittenCheck(Protocol):
    """A check as it stands in a spec. `at` is a path of keys and indices within it."""

    def value(self, key: str) -> Any:
        """As `grader.spec.schema` has validated it. None if the key is absent."""

    def expression(self, source: str, *at: str | int) -> str:
        """The source, ready to be evaluated. A syntax error in it is reported."""

    def expressions(self, key: str) -> dict[str, str]:
        """The same, for a key that holds expressions by name."""

    def code(self, key: str) -> Source:
        """The Python file that the key names."""

    def line(self, *at: str | int) -> int: ...

    def text_line(self, key: str) -> int:
        """Where the key's text begins."""

    def is_python(self, source: str, line: int) -> bool:
        """Whether these statements parse. If they do not, that is reported."""

    def complain(self, line: int, message: str, /, **values: object) -> None:
        """Report a problem. Reading goes on, so that the teacher sees them all at once."""

    def complain_of_name(self, line: int, name: str, known: Iterable[str]) -> None:
        """Report an unknown name, and suggest the nearest known one."""

    def check(self, kind: Kind) -> Check:
        """A check of that kind, with the keys that all kinds share."""


class Planner(Protocol):
    """Prepares the cases of one check, once for the whole class."""

    context: GradingContext
    exercise: Exercise
    task: Task
    check: Check

    def batch(self, probes: Iterable[Probe], givens: Iterable[Given] = ({},)) -> Batch:
        """A case for each probe on each of the given values."""

    def drawn(self, drawing: Drawing) -> list[Given]:
        """From `cases.lock`, or from Hypothesis if the lock does not have them."""

    def valid(self, batch: Batch) -> list[Given]:
        """Its cases, less the calls on objects that the reference shows to be invalid."""

    def run_reference(self, batch: Batch) -> tuple[Batch, Reply]:
        """The reference's reply, and the batch as it had to be run."""

    def first_accident(self, batch: Batch, reply: Reply) -> int | None:
        """The first case on which the reference crashed, or was stopped."""

    def answered(self, batch: Batch, reply: Reply) -> Batch:
        """The batch with its right answers. A reference that fails it is refused."""

    def refuse(self, message: str, line: int = 0, /, **values: object) -> NoReturn: ...


class LeftOutError(SpecError):
    """The check counts neither for nor against. That is an error only if the spec counts on it."""

    def __init__(self, problem: SpecProblem, is_counted_on: bool) -> None:
        super().__init__([problem])
        self.is_counted_on = is_counted_on


class CheckKind(Kind):
    """The base of every kind. `Kind` holds its facts; this adds what it does."""

    keys: ClassVar[tuple[str, ...]]  # any one of these makes a check of this kind
    options: ClassVar[frozenset[str]] = frozenset()  # the other keys that go with it
    required: ClassVar[tuple[str, ...]] = ()  # those of them that it cannot do without

    @classmethod
    @abstractmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        """Most often one check."""

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        """Its cases, with their answers. A kind that runs no code has none."""
        return ()

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        """By default, the student's code must answer its batch as a right solution does."""
        return runner.compare(check)

    def for_teacher(self, work: ParsedSubmission, exercise: Exercise) -> Verdict:
        """In the place of `verdict`, for a kind that is not automatic."""
        return Verdict("pending")


def kind_of(check: Check) -> CheckKind:
    """The model cannot name `CheckKind`, which depends on the code that runs students' work."""
    assert isinstance(check.kind, CheckKind)
    return check.kind


def checks_of_results(others: dict[str, Check]) -> list[str]:
    """What a check of the method needs: `return 0` is fast, and uses nothing forbidden."""
    found = [name for name, other in others.items() if other.kind.checks_results]
    return [name for name in found if others[name].points] or found


def first_examples(others: dict[str, Check]) -> list[str]:
    """What a check with `holds` needs: `return 0` is symmetric too."""
    return [name for name, other in others.items() if other.kind.gives_examples][:1]


def condition_of(written: WrittenCheck) -> str | None:
    source = written.value("holds")
    return written.expression(source, "holds") if source else None


def probe_of(calls: dict[str, str], holds: str | None) -> Probe:
    shown = [f"{name} = {call}" for name, call in calls.items()]
    return Probe(tuple(calls.items()), tuple(shown if len(calls) > 1 else calls.values()), holds)
