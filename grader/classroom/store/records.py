"""What a run stores besides findings: its students, and a summary of each submission's results."""

from __future__ import annotations

import base64
import struct
from dataclasses import dataclass, field

from grader.classroom.intake.class_list import ClassList
from grader.grading.behaviour import NOT_STARTED
from grader.model.marks import statuses_of
from grader.model.outline import Outline
from grader.model.results import Failure, Findings, Message, Status
from grader.model.serialiser import stored_as


@dataclass(frozen=True)
class FirstFailure:
    """The first failure of a task."""

    check: str  # `task/check`
    failure: Failure


@dataclass(frozen=True)
class ResultSummary:
    """All that marks and class-wide pages need, so that they seldom read whole findings."""

    key: str  # a hash of everything that the findings depend on
    work: str  # a hash of the student's files alone
    statuses: dict[str, Status]
    growth: dict[str, str] = field(default_factory=dict)
    first_failures: tuple[FirstFailure, ...] = field(default=(), metadata=stored_as("slips"))
    to_do: tuple[str, ...] = ()  # tasks not started
    alerts: tuple[Message, ...] = ()  # for the teacher
    missing: bool = False
    fingerprints: str = field(default="", metadata=stored_as("prints"))  # for similarity
    unknown_file: str = ""  # the teacher chose it, but it is none of the student's several files


@dataclass(frozen=True)
class StudentRecord:
    """A student of the run, or a submission that has not been given to a student yet."""

    id: str
    # The id of the student's submission. It is None if they handed in nothing.
    submission: str | None = field(metadata=stored_as("copy"))
    key: str = ""  # of that submission's findings
    number: str = ""  # on the platform
    handed_in: str | None = None
    commit: str | None = None
    notices: tuple[Message, ...] = ()
    name: str = ""  # without what tells namesakes apart
    file_date: str | None = None  # weak evidence of when it was handed in
    partners: tuple[str, ...] = ()
    # True of a submission without an owner, and of each student whose submission it may be.
    owner_in_doubt: bool = field(default=False, metadata=stored_as("unsettled"))
    filed_under: tuple[str, ...] = ()
    filed_as: tuple[str, ...] = ()  # the student's own key, then their partners'

    @property
    def keys(self) -> tuple[str, ...]:
        """Where `teacher.json` may speak of this student. The last one prevails."""
        return self.filed_under or (self.id,)

    @property
    def own_key(self) -> str:
        """Where this student's entries belong."""
        return (self.filed_as or self.keys)[0]

    @property
    def is_ownerless(self) -> bool:
        return self.owner_in_doubt and self.submission is not None


@dataclass(frozen=True)
class RunRecord:
    """One grading of a class, as `run.json` holds it."""

    outline: Outline
    students: tuple[StudentRecord, ...] = field(metadata=stored_as("rows"))
    isolation: str
    language: str
    platform: str = "folder"
    ignored: tuple[str, ...] = ()
    # Under their own names, before they are given to their owners.
    submissions: tuple[StudentRecord, ...] = field(default=(), metadata=stored_as("copies"))
    class_list: ClassList = field(default_factory=ClassList)
    arguments: tuple[str, ...] = ()  # of `grader grade`, to run it again
    other_tasks: tuple[str, ...] | None = None  # those that `--tasks` left out, if recorded
    # For entries that lost their student, the submissions that came in since. One may be theirs.
    newcomers: dict[str, list[str]] = field(default_factory=dict)

    def leaves_out(self, check: str) -> bool:
        task = check.partition("/")[0]
        if self.other_tasks is not None:
            return task in self.other_tasks
        is_partial = any(argument.startswith("--tasks=") for argument in self.arguments)
        return is_partial and all(task != kept.id for kept in self.outline.tasks)


def first_failures_of(found: Findings, exercise: Outline) -> tuple[FirstFailure, ...]:
    first_failures = []
    for task in (task for task in exercise.tasks if found.tasks[task.id].started):
        verdicts = found.tasks[task.id].verdicts
        lost = any(check.points and verdicts[check.id].status != "passed" for check in task.checks)
        gates = {need for check in task.checks for need in check.needs}
        for check in task.checks if lost else ():
            verdict = verdicts[check.id]
            if (
                verdict.status == "failed"
                and verdict.failure
                and verdict.failure.behaviour != NOT_STARTED
                and (check.points or check.id in gates)
            ):
                first_failures.append(FirstFailure(check.key, verdict.failure))
                break
    return tuple(first_failures)


def summary_of(
    found: Findings, exercise: Outline, key: str, work: str, fingerprints: str
) -> ResultSummary:
    verdicts = {c.key: found.tasks[t.id].verdicts[c.id] for t, c in exercise.checks()}
    alerts = [notice.message for notice in found.notices if notice.message.key.startswith("file.")]
    for verdict in verdicts.values():
        failure = verdict.failure
        worrying = failure and (verdict.status != "failed" or failure.reason.key == "task.no_file")
        if failure and worrying and failure.reason not in alerts and not found.missing:
            alerts.append(failure.reason)
    notes = (notice.message for task in found.tasks.values() for notice in task.notices)
    alerts += [note for note in notes if note.key == "note.other_files"][:1]
    return ResultSummary(
        key,
        work,
        statuses_of(found),
        {name: verdict.growth for name, verdict in verdicts.items() if verdict.growth},
        first_failures_of(found, exercise),
        tuple(name for name, task in found.tasks.items() if not task.started),
        tuple(alerts),
        found.missing,
        fingerprints,
    )


def encode_fingerprints(values: set[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(values)}I", *sorted(values))).decode()


def decode_fingerprints(packed: str) -> tuple[int, ...]:
    data = base64.b64decode(packed)
    return struct.unpack(f"<{len(data) // 4}I", data)
