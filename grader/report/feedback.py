"""What one student is shown, whatever the medium."""

from __future__ import annotations

from dataclasses import dataclass, replace

from grader.decisions import Policy
from grader.findings import Failure, Findings, Message, Notice, Text, Verdict
from grader.marks import CheckMark, Mark
from grader.outline import CheckOutline, Outline, TaskOutline


@dataclass(frozen=True)
class CheckView:
    outline: CheckOutline
    verdict: Verdict
    mark: CheckMark
    is_advice: bool  # costs nothing, and blocks nothing
    comments: tuple[str, ...] = ()

    @property
    def title(self) -> Text | Message:
        return self.outline.title or Message.of("code", text=self.outline.id)

    @property
    def failure(self) -> Failure | None:
        """None once the teacher has ruled that the check passes."""
        return None if self.mark.status == "passed" else self.verdict.failure

    @property
    def hint(self) -> Text | None:
        failure = self.failure
        if not failure or self.mark.status != "failed":
            return None
        # The check's own hint is about its subject, not about code that cannot even run.
        on_subject = not failure.reason.key.startswith(("task.", "syntax."))
        return failure.hint or (self.outline.hint if on_subject else None)


@dataclass(frozen=True)
class TaskView:
    outline: TaskOutline
    checks: tuple[CheckView, ...]
    notices: tuple[Notice, ...]
    points: float
    max_points: float
    state: str


@dataclass(frozen=True)
class Feedback:
    outline: Outline
    findings: Findings
    mark: Mark
    tasks: tuple[TaskView, ...]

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
        return any(c.mark.points < c.mark.max_points and c.outline.kind != "manual" for c in checks)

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


def mistake_group(check: str, failure: Failure) -> str:
    """The same for all who made this mistake."""
    if failure.hint:
        return f"{check.partition('/')[0]}/{min(failure.hint.values())}"
    return f"{check}/{failure.signature or failure.reason.key}"


def feedback_of(
    outline: Outline, findings: Findings, mark: Mark, policy: Policy | None = None
) -> Feedback:
    tasks = () if findings.missing else outline.tasks
    views = tuple(_task(task, findings, mark, policy or Policy()) for task in tasks)
    return Feedback(outline, findings, mark, views)


def _task(task: TaskOutline, findings: Findings, mark: Mark, policy: Policy) -> TaskView:
    found = findings.tasks[task.id]
    gates = {need for check in task.checks for need in check.needs}
    checks, commented = [], set()
    for check in task.checks:
        verdict, own = found.verdicts[check.id], mark.checks[check.key]
        comments = [own.entry.comment] if own.entry else []
        if (
            verdict.failure
            and (group := mistake_group(check.key, verdict.failure)) not in commented
        ):
            commented.add(group)
            comments.append(policy.group_comments.get(group, ""))
        if check.hidden and policy.withhold and verdict.status in ("passed", "failed"):
            verdict = _withheld(verdict)
        is_advice = not own.max_points and (check.id not in gates or bool(check.points))
        checks.append(CheckView(check, verdict, own, is_advice, tuple(filter(None, comments))))
    points, most = mark.of_task(task)
    counted = {check.mark.status for check in [c for c in checks if not c.is_advice] or checks}
    if "error" in counted:
        state = "error"
    elif counted <= {"passed", "pending"}:
        state = "pending" if "pending" in counted else "passed"
    else:
        state = "partial" if points else "failed" if found.started else "to_do"
    return TaskView(task, tuple(checks), found.notices, points, most, state)


def _withheld(verdict: Verdict) -> Verdict:
    failure = verdict.failure and Failure(Message.of("wrong.withheld"))
    return replace(verdict, failure=failure, note=None, shown=None, figures=())
