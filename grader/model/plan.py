"""A plan: every check as batches of cases, with what the right solutions answered."""

from __future__ import annotations

import marshal
import pickle
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import CodeType
from typing import Any

from grader.errors import UsageError
from grader.message import Message
from grader.model.exercise import Exercise, Question, Source
from grader.worker.protocol import CHECK_FILE, MAX_PRINTED

# Enough for a naive Fibonacci of 30, yet an endless loop spends it in a fifth of a second.
STEP_FLOOR = 3_000_000
STEP_FACTOR = 100
CPU_SECONDS = 3.0
_UNREAD_PRINTED = 4000  # characters: enough to show in a report

Given = dict[str, Any]


@dataclass(frozen=True)
class Probe:
    """What is run for one case: sources, each with the name that its value takes."""

    calls: tuple[tuple[str, str], ...]
    shown: tuple[str, ...]
    holds: str | None = None
    typed: tuple[str, ...] | None = None  # for a script
    want: str | None = None  # what the teacher wrote under it
    raises: str | None = None  # the exception that the teacher wrote under it
    must_not_raise: bool = False  # as a test or an `assert`, which claim that nothing is raised
    line: int = 0  # in the spec


@dataclass(frozen=True)
class Batch:
    probes: tuple[Probe, ...]
    cases: bytes  # a pickle of our own making, of (index of a probe, given values) pairs
    count: int
    wanted: tuple[str, ...]  # names without which nothing is run
    visible: tuple[str, ...]  # the student's names that the calls may use
    setup: str = ""
    imports: tuple[tuple[str, ...], tuple[str, ...]] = (
        (),
        (),
    )  # what it imports, and for which names
    answers: tuple[tuple[bytes, ...], ...] = ()  # by right solution, the reference's first
    steps: int = STEP_FLOOR
    seconds: float = CPU_SECONDS
    reports_arguments: bool = False  # as they are after the call
    in_place: bool = False  # they are the result
    size: int = 0  # for a growth check
    at_least: float = 1  # the share of its cases that must pass
    questions: tuple[Question, ...] = ()  # those of its task that apply to it
    keep_going: bool = False  # a script goes on after a statement that fails
    test_file: Source | None = None
    quiet: bool = False  # metered code leaves out what only prints or asserts
    in_sequence: bool = False  # each case goes on from the last one's files and random draws
    # By class name ("" for any class), the attributes that are compared or read.
    attributes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    reads_output: bool = True  # what is printed may count
    silent: tuple[str, ...] = ()  # graded functions that are not asked to print
    lifted: tuple[str, ...] = ()  # see `grader.worker.devices`

    @property
    def is_script(self) -> bool:
        return self.probes[0].typed is not None

    @property
    def is_metered(self) -> bool:
        return self.size > 0

    def with_cases(self, cases: list[tuple[int, Given]]) -> Batch:
        return replace(self, cases=pickle.dumps(cases, 5), count=len(cases), answers=())

    def unpack_cases(self) -> list[tuple[int, Given]]:
        """A fresh copy, since a `holds` expression may change what it reads."""
        cases: list[tuple[int, Given]] = pickle.loads(self.cases)
        return cases

    @cached_property
    def payload(self) -> bytes:
        """What a worker gets: no answers, and no `holds`."""
        probes = [[(name, _code(source)) for name, source in p.calls] for p in self.probes]
        return marshal.dumps(
            {
                "probes": probes,
                "cases": self.cases,
                "wanted": self.wanted,
                "visible": self.visible,
                "setup": self.setup and compile(self.setup, CHECK_FILE, "exec", dont_inherit=True),
                "steps": self.steps,
                "reports_arguments": self.reports_arguments,
                "quiet": self.quiet,
                "attributes": self.attributes,
                "in_sequence": self.in_sequence,
                "printed_room": self.printed_room,
                "reads_output": self.reads_output and bool(self.answers),
                "silent": self.silent,
                "lifted": self.lifted,
                "strict": not self.answers,  # the teacher's own code is forgiven nothing
            }
        )

    @property
    def printed_room(self) -> int:
        """Of one case, in characters. The whole reply must stay within bounds too."""
        if not self.answers:
            return MAX_PRINTED
        if not self.reads_output:
            return min(_UNREAD_PRINTED, MAX_PRINTED // self.count)
        longest = max(len(line) for lines in self.answers for line in lines)
        return max(2 * longest, MAX_PRINTED // self.count)

    @property
    def request_key(self) -> tuple[object, ...]:
        """Equal for batches that ask the same of a worker. Their payloads' bytes may differ."""
        calls = tuple(probe.calls for probe in self.probes)
        return (
            calls,
            self.cases,
            self.visible,
            self.setup,
            self.steps,
            self.reports_arguments,
            self.lifted,
        )


def _code(source: str) -> CodeType:
    try:
        return compile(source, CHECK_FILE, "eval", dont_inherit=True, optimize=0)
    except SyntaxError:
        return compile(source, CHECK_FILE, "exec", dont_inherit=True, optimize=0)


@dataclass(frozen=True)
class Plan:
    exercise: Exercise
    # By task and check. A growth check has one batch per size; a method check has none.
    batches: dict[tuple[str, str], tuple[Batch, ...]] = field(default_factory=dict)
    preload: tuple[str, ...] = ()  # slow imports, worth doing once for all workers
    fingerprint: str = ""  # changes with anything that a verdict depends on
    # Of a student's figures. They are slow to make, and no verdict needs them.
    pictures: bool = field(default=True, kw_only=True)

    def keeping(self, tasks: str | None) -> Plan:
        """Only the tasks whose ids are listed, with commas between them; all with no list."""
        if tasks is None:
            return self
        known = [task.id for task in self.exercise.tasks]
        wanted = {name.strip() for name in tasks.split(",")} - {""} or {tasks}
        for name in sorted(wanted.difference(known)):
            raise UsageError(Message.of("usage.no_task", name=name, ids=", ".join(known)))
        kept = tuple(task for task in self.exercise.tasks if task.id in wanted)
        return replace(self, exercise=replace(self.exercise, tasks=kept))
