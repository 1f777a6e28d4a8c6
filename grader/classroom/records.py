"""Findings and outlines as JSON, and the digest of a student that class-wide pages need."""

from __future__ import annotations

import base64
import json
import struct
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, TypeVar

from grader.classroom.intake.class_list import ClassList, RosterEntry
from grader.grading.behaviour import NOT_STARTED
from grader.model import outline, results
from grader.model.marks import statuses_of
from grader.model.outline import Outline
from grader.model.results import Failure, Findings, Message, Status

RUN_FORMAT = 1

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class FirstFailure:
    """The first failure of a task."""

    check: str  # `task/check`
    failure: Failure


@dataclass(frozen=True)
class ResultSummary:
    key: str  # of everything that the findings depend on
    work: str  # of the student's files alone
    statuses: dict[str, Status]
    growth: dict[str, str] = field(default_factory=dict)
    slips: tuple[FirstFailure, ...] = ()
    to_do: tuple[str, ...] = ()  # tasks not started
    alerts: tuple[Message, ...] = ()  # for the teacher
    missing: bool = False
    prints: str = ""  # fingerprints of the code, for similarity
    unknown_file: str = ""  # the teacher chose it, but it is none of the student's several files


@dataclass(frozen=True)
class StudentRecord:
    """A student of the run."""

    id: str
    copy: str | None  # which copy is theirs; None if they handed in nothing
    key: str = ""  # of that copy's findings
    number: str = ""
    handed_in: str | None = None
    commit: str | None = None
    notices: tuple[Message, ...] = ()
    name: str = ""  # without what tells namesakes apart
    file_date: str | None = None  # a weak witness of when it was handed in
    partners: tuple[str, ...] = ()
    unsettled: bool = False  # a copy without its owner, or a student whose copy it may be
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
        return self.unsettled and self.copy is not None


@dataclass(frozen=True)
class Run:
    outline: Outline
    rows: tuple[StudentRecord, ...]
    isolation: str
    language: str
    platform: str = "folder"
    ignored: tuple[str, ...] = ()
    copies: tuple[StudentRecord, ...] = ()  # before they are given to their owners
    class_list: ClassList = field(default_factory=ClassList)
    arguments: tuple[str, ...] = ()  # of `grader grade`, to run it again
    format: int = RUN_FORMAT
    other_tasks: tuple[str, ...] | None = None  # those that `--tasks` left out, if recorded
    # For entries that lost their student, the copies that came in since: one may be theirs.
    newcomers: dict[str, list[str]] = field(default_factory=dict)

    def leaves_out(self, check: str) -> bool:
        task = check.partition("/")[0]
        if self.other_tasks is not None:
            return task in self.other_tasks
        is_partial = any(argument.startswith("--tasks=") for argument in self.arguments)
        return is_partial and all(task != kept.id for kept in self.outline.tasks)


def slips_of(found: Findings, exercise: Outline) -> tuple[FirstFailure, ...]:
    slips = []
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
                slips.append(FirstFailure(check.key, verdict.failure))
                break
    return tuple(slips)


def digest_of(
    found: Findings, exercise: Outline, key: str, work: str, prints: str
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
        slips_of(found, exercise),
        tuple(name for name, task in found.tasks.items() if not task.started),
        tuple(alerts),
        found.missing,
        prints,
    )


def pack_prints(values: set[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(values)}I", *sorted(values))).decode()


def unpack_prints(packed: str) -> tuple[int, ...]:
    data = base64.b64decode(packed)
    return struct.unpack(f"<{len(data) // 4}I", data)


_OWN_TYPES = (FirstFailure, ResultSummary, StudentRecord, Run, ClassList, RosterEntry)
_STORED_NAMES = {
    "FirstFailure": "Slip",
    "ResultSummary": "Digest",
    "StudentRecord": "Row",
    "RosterEntry": "Pupil",
}
_TYPES: dict[str, Any] = {
    _STORED_NAMES.get(kind.__name__, kind.__name__): kind
    for kind in (*vars(results).values(), *vars(outline).values(), *_OWN_TYPES)
    if hasattr(kind, "__dataclass_fields__") and kind.__module__ != "grader.model.exercise"
}


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {f.name: f.default for f in fields(kind)}


def _tagged(value: Any) -> dict[str, Any]:
    defaults = _defaults(value.__class__)
    own = {
        k: v
        for k, v in vars(value).items()
        if defaults[k] is MISSING or v != defaults[k] or k == "format"
    }
    name = type(value).__name__
    return {"/": _STORED_NAMES.get(name, name), **own}  # no id and no file name is a lone slash


def _untagged(node: dict[str, Any]) -> Any:
    kind = node.pop("/", None)
    if kind is None:
        return node
    return _TYPES[kind](**{k: tuple(v) if type(v) is list else v for k, v in node.items()})


_ENCODER = json.JSONEncoder(default=_tagged, separators=(",", ":"), check_circular=False)
_DECODER = json.JSONDecoder(object_hook=_untagged)


def dumps(value: object) -> bytes:
    return _ENCODER.encode(value).encode()


def loads(data: bytes, kind: type[Stored]) -> Stored:
    value = _DECODER.decode(data.decode())
    if not isinstance(value, kind):
        raise TypeError(kind)
    return value
