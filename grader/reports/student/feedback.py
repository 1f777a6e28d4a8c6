"""What one student is shown, whatever the medium."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.message import Message, Text
from grader.model.marks import CheckMark, Mark
from grader.model.outline import CheckOutline, Outline, TaskOutline
from grader.model.overrides import ClassSettings
from grader.model.results import Failure, Findings, Notice, Verdict
from grader.reports.student.withheld import for_student, graded_sources

# Whoever runs a check with the spec at hand has the answers already.
_NOTHING_WITHHELD = ClassSettings(answers_released=True)


@dataclass(frozen=True)
class CheckView:
    outline: CheckOutline
    verdict: Verdict
    mark: CheckMark
    is_advice: bool  # costs nothing, and blocks nothing
    comments: tuple[str, ...] = ()
    blockers: tuple[Text | Message, ...] = ()  # the titles of the checks that kept it from running

    @property
    def title(self) -> Text | Message:
        return title_of(self.outline)

    @property
    def is_by_hand(self) -> bool:
        return bool(self.mark.entry and self.mark.entry.points is not None)

    @property
    def state(self) -> str:
        is_part = self.mark.status == "failed" and self.mark.points > 0
        return "partial" if is_part else self.mark.status

    @property
    def failure(self) -> Failure | None:
        """None once the teacher has ruled that the check passes, or has settled a doubt."""
        is_settled = self.is_by_hand and self.verdict.status != "failed"
        return None if self.mark.status == "passed" or is_settled else self.verdict.failure

    @property
    def note(self) -> Message | None:
        """That of a check which never ran is said better by `blockers`."""
        is_moot = self.is_by_hand and not self.failure
        return None if self.blockers or is_moot else self.verdict.note

    @property
    def why_not_run(self) -> Message | None:
        """Goes before the list of `blockers`."""
        if not self.blockers or self.is_by_hand:
            return None
        return Message("page.needs_waived" if self.mark.waived else "page.needs")

    @property
    def hint(self) -> Text | None:
        failure = self.failure
        if not failure or self.mark.status != "failed":
            return None
        # The check's own hint is about its subject, not about code that cannot even run.
        return failure.hint or (None if failure.never_ran else self.outline.hint)


@dataclass(frozen=True)
class TaskView:
    outline: TaskOutline
    checks: tuple[CheckView, ...]
    notices: tuple[Notice, ...]
    points: float
    max_points: float
    state: str
    as_given: bool = False

    @property
    def label(self) -> Message:
        if self.state == "to_do" and self.as_given:
            return Message("status.as_given")
        if self.state == "failed" and any(check.mark.is_open for check in self.checks):
            return Message("status.failed_so_far")
        return Message(f"status.{self.state}")

    @property
    def is_blank(self) -> bool:
        """There is no code to say anything about."""
        return self.state == "to_do" and not self.as_given

    @property
    def advice(self) -> Message:
        """The heading, when this is the task to turn to."""
        if self.state != "to_do":
            return Message("page.fix_first")
        return Message("page.work_next" if self.as_given else "page.do_next")


@dataclass(frozen=True)
class Feedback:
    outline: Outline
    findings: Findings
    mark: Mark
    tasks: tuple[TaskView, ...]
    rounding: float = _NOTHING_WITHHELD.rounding

    @property
    def sources(self) -> dict[str, str]:
        return graded_sources(self.findings, self.outline)

    @property
    def notices(self) -> list[Notice]:
        """A notice on a file that was not graded would quote a line of it."""
        shown = self.sources
        return [n for n in self.findings.notices if not n.place or n.place.file in shown]

    @property
    def points(self) -> tuple[float, float]:
        return sum(t.points for t in self.tasks), sum(t.max_points for t in self.tasks)

    @property
    def scaled(self) -> float:
        """The points on the mark's scale, before any penalty and rounding."""
        points, most = self.points
        return points * self.mark.out_of / most if most else 0

    @property
    def praise(self) -> Message | None:
        checks = [c for task in self.tasks for c in task.checks if not c.outline.by_teacher]
        if not checks or self.loses_points:
            return None
        if any(check.verdict.status != "passed" for check in checks):
            return Message("page.nothing_lost")
        return Message("page.public_pass" if self.outline.left_out else "page.all_pass")

    @property
    def first_to_fix(self) -> tuple[TaskView, CheckView] | None:
        """Work under way comes before work not started, and a helper before its callers."""
        failing = {
            task.outline.id: (task, check)
            for task in self.tasks
            for check in reversed(task.checks)
            if check.failure and check.mark.status == "failed" and not check.is_advice
        }
        ready = [
            pair for pair in failing.values() if failing.keys().isdisjoint(pair[0].outline.uses)
        ]
        return min(ready, key=lambda pair: pair[0].state == "to_do", default=None)

    @property
    def loses_points(self) -> bool:
        checks = (check for task in self.tasks for check in task.checks)
        return any(c.mark.points < c.mark.max_points and not c.outline.by_teacher for c in checks)

    def lines_named(self, file: str) -> set[int]:
        failures = [c.failure for task in self.tasks for c in task.checks if not c.is_advice]
        notices = [*self.findings.notices, *(n for task in self.tasks for n in task.notices)]
        places = [place for failure in failures if failure for place in failure.places]
        places += [notice.place for notice in notices if notice.place]
        return {place.line for place in places if place.file == file}


@dataclass(frozen=True)
class About:
    """What a page says beside the findings."""

    messages: tuple[Message, ...] = ()
    comment: str = ""
    is_marked_by_hand: bool = False  # the mark does not come from the points


def title_of(check: CheckOutline) -> Text | Message:
    return check.title or Message.of("code", text=check.id)


def feedback_of(
    outline: Outline, findings: Findings, mark: Mark, settings: ClassSettings | None = None
) -> Feedback:
    """With `settings` it is for a student. Without, it is for someone who holds the spec."""
    settings = settings or _NOTHING_WITHHELD
    tasks = () if findings.missing else outline.tasks
    views = [_task(task, findings, mark, settings) for task in tasks]
    unfinished = {view.outline.id for view in views if view.state in ("to_do", "failed", "partial")}
    told = tuple(_with_origin(view, unfinished) for view in views)
    return Feedback(outline, findings, mark, told, settings.rounding)


def _with_origin(task: TaskView, unfinished: set[str]) -> TaskView:
    """A failure in code that the student never touched must not pass for their mistake."""
    if not task.as_given or not any(check.failure for check in task.checks):
        return task
    told = [Message("page.as_given")]
    used = [name for name in task.outline.uses if name in unfinished]
    if used and any(check.failure and check.outline.runs_code for check in task.checks):
        told.append(Message.of("page.relies_on", name=used[0]))
    return replace(task, notices=(*map(Notice, told), *task.notices))


def _task(task: TaskOutline, findings: Findings, mark: Mark, settings: ClassSettings) -> TaskView:
    found = findings.tasks[task.id]
    prerequisites = {need for check in task.checks for need in check.needs}
    checks, commented = [], set()
    for check in task.checks:
        verdict, own = found.verdicts[check.id], mark.checks[check.key]
        comments = [own.entry.comment] if own.entry else []
        if verdict.failure and (group := verdict.failure.group(check.key)) not in commented:
            commented.add(group)
            comments.append(settings.group_comments.get(group, ""))
        blockers = {need.id: title_of(need) for need in _blockers(task, check, found.verdicts)}
        verdict = for_student(task, check, verdict, settings)
        is_advice = not own.max_points and (check.id not in prerequisites or bool(check.points))
        said = tuple(filter(None, comments))
        checks.append(CheckView(check, verdict, own, is_advice, said, tuple(blockers.values())))
    points, most = mark.of_task(task)
    counted = {check.mark.status for check in [c for c in checks if not c.is_advice] or checks}
    if "error" in counted:
        state = "error"
    elif counted <= {"passed", "pending"}:
        state = "pending" if "pending" in counted else "passed"
    else:
        state = "partial" if points else "failed" if found.started else "to_do"
    return TaskView(task, tuple(checks), found.notices, points, most, state, found.as_given)


def _blockers(
    task: TaskOutline, check: CheckOutline, verdicts: dict[str, Verdict]
) -> Iterator[CheckOutline]:
    """The checks at the root of its not being run, rather than those that were skipped in turn."""
    verdict = verdicts[check.id]
    if verdict.status not in ("skipped", "pending") or verdict.failure:
        return
    for need in task.checks:
        if need.id in check.needs and verdicts[need.id].status != "passed":
            yield from list(_blockers(task, need, verdicts)) or [need]
