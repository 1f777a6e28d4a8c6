"""What a run stores besides findings: its students, and a summary of each submission's results."""

from __future__ import annotations

import base64
import posixpath
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.classroom.intake.class_list import ClassList
from grader.classroom.intake.names import Claim
from grader.grading.behaviour import NOT_STARTED
from grader.message import Message
from grader.model.marks import statuses_of
from grader.model.outline import Outline, TaskOutline
from grader.model.results import Failure, Findings, Status, Verdict
from grader.model.serialiser import stored_as
from grader.source.fingerprints import Starter, fingerprints, joined
from grader.text import fold

_LONG_FILE = 40  # fingerprints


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
    chosen_file: str | None = None  # when it was graded; "" for none, and None in format 1
    # The files that counted without having the expected name, each with its fingerprints if
    # they can tell that it is a classmate's.
    other_files: dict[str, str] = field(default_factory=dict)
    is_transient: bool = False  # grading it again may give another result
    # By `task/check`, the id of the open question that it waits on.
    questions: dict[str, str] = field(default_factory=dict)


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
    def claim(self) -> Claim:
        return Claim(self.id, self.name, self.number)

    @property
    def keys(self) -> tuple[str, ...]:
        """Where `teacher.json` may speak of this student. The last one prevails."""
        return self.filed_under or (self.id,)

    @property
    def own_keys(self) -> list[str]:
        """The `keys` that are not a partner's."""
        return [key for key in self.keys if key not in self.filed_as[1:]]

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


def _first_failure(task: TaskOutline, verdicts: dict[str, Verdict]) -> FirstFailure | None:
    """None unless the task loses points."""
    if all(verdicts[check.id].status == "passed" for check in task.checks if check.points):
        return None
    prerequisites = {need for check in task.checks for need in check.needs}
    for check in task.checks:
        status, failure = verdicts[check.id].status, verdicts[check.id].failure
        counts = check.points or check.id in prerequisites
        if counts and status == "failed" and failure and failure.behaviour != NOT_STARTED:
            return FirstFailure(check.key, failure)
    return None


def _alerts(found: Findings, verdicts: Iterable[Verdict]) -> tuple[Message, ...]:
    # A notice without a place is about a whole file, such as one that could not be read.
    alerts = [notice.message for notice in found.notices if notice.place is None]
    for verdict in verdicts:
        if verdict.question:  # it is asked once for the whole class
            continue
        is_worrying = verdict.status != "failed" or not found.sources
        failure = verdict.failure
        if failure and is_worrying and not found.missing and failure.reason not in alerts:
            alerts.append(failure.reason)
    notices = (notice for task in found.tasks.values() for notice in task.notices)
    return (*alerts, *[n.message for n in notices if n.for_teacher][:1])


def _other_files(
    found: Findings, verdicts: Iterable[Verdict], expected: str, starter: Starter
) -> dict[str, str]:
    sources, counted = found.sources, set(found.graded or ())
    for answer in (verdict.answer for verdict in verdicts if verdict.answer):
        line = max(answer.split("\n"), key=len).strip()
        holders = {name for name, text in sources.items() if line in text}
        if counted.isdisjoint(holders):
            counted |= holders
    own = {name for name in sources if fold(posixpath.basename(name)) == fold(expected)}
    files = {}
    for name in sorted(counted - own):
        # Honest students often write the same short file, but not beside the expected one.
        values = fingerprints(sources[name], starter) if len(sources) > 1 else set()
        files[name] = encode_fingerprints(values) if own or len(values) >= _LONG_FILE else ""
    return files


def summary_of(
    found: Findings, outline: Outline, key: str, work: str, starter: Starter, chosen: str | None
) -> ResultSummary:
    """`chosen` is the file that the teacher asked to have graded."""
    verdicts = {c.key: found.tasks[t.id].verdicts[c.id] for t, c in outline.checks()}
    started = [task for task in outline.tasks if found.tasks[task.id].started]
    first_failures = (_first_failure(task, found.tasks[task.id].verdicts) for task in started)
    is_unknown = chosen not in found.sources and len(found.sources) > 1
    return ResultSummary(
        key,
        work,
        statuses_of(found),
        growth={name: verdict.growth for name, verdict in verdicts.items() if verdict.growth},
        first_failures=tuple(filter(None, first_failures)),
        to_do=tuple(name for name, task in found.tasks.items() if not task.started),
        alerts=_alerts(found, verdicts.values()),
        missing=found.missing,
        fingerprints=encode_fingerprints(fingerprints(joined(found.sources), starter)),
        unknown_file=chosen if chosen and is_unknown else "",
        chosen_file=chosen or "",
        other_files=_other_files(found, verdicts.values(), outline.file, starter),
        is_transient=any(v.failure and v.failure.is_transient for v in verdicts.values()),
        questions={name: v.question for name, v in verdicts.items() if v.question},
    )


def encode_fingerprints(values: set[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(values)}I", *sorted(values))).decode()


def decode_fingerprints(packed: str) -> tuple[int, ...]:
    data = base64.b64decode(packed)
    return struct.unpack(f"<{len(data) // 4}I", data)
