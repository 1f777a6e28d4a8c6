"""From statuses and the teacher's decisions to a mark. Nothing is run, so it is always redone."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, floor
from typing import NamedTuple

from grader.decisions import Entry, Personal, Policy
from grader.findings import Findings, Status
from grader.outline import CheckOutline, Outline, TaskOutline


class CheckMark(NamedTuple):
    status: Status
    points: float
    max_points: float
    entry: Entry | None = None

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "error") and self.max_points > 0


@dataclass(frozen=True)
class Mark:
    checks: dict[str, CheckMark]
    score: float | None  # None if work is missing, or nothing can be said of it yet
    out_of: float
    final: bool  # no point waits for the teacher
    days_late: int = 0
    penalty: float = 0
    unsettled: bool = False  # it hangs on the teacher's saying whose a copy is

    def of_task(self, task: TaskOutline) -> tuple[float, float]:
        marks = [self.checks[check.key] for check in task.checks]
        return sum(m.points for m in marks), sum(m.max_points for m in marks)

    def is_open(self, task: TaskOutline) -> bool:
        return any(self.checks[check.key].is_open for check in task.checks)


def statuses_of(findings: Findings) -> dict[str, Status]:
    tasks = findings.tasks.items()
    return {f"{name}/{check}": v.status for name, t in tasks for check, v in t.verdicts.items()}


def mark(
    outline: Outline,
    statuses: dict[str, Status] | None,
    policy: Policy | None = None,
    personal: Personal | None = None,
    handed_in: str | None = None,
) -> Mark:
    """`statuses` is None for missing work."""
    policy, personal = policy or Policy(), personal or Personal()
    checks = {}
    by_hand = any(entry.points is not None for entry in personal.checks.values())
    # With no file to judge, what the teacher has not marked is unknown, not wrong.
    unjudged: Status = "pending" if by_hand else "skipped"
    for task, check in outline.checks():
        status = statuses[check.key] if statuses else unjudged
        if status == "skipped" and statuses and policy.weights:
            status = "pending" if _only_dropped_block(task, check, statuses, policy) else status
        worth = policy.weights.get(check.key, check.points)
        checks[check.key] = _check_mark(check, status, worth, personal.checks.get(check.key))
    total = sum(check.max_points for check in checks.values())
    out_of = policy.out_of or outline.out_of or total
    if personal.mark and personal.mark.points is not None:
        return Mark(checks, min(personal.mark.points, out_of), out_of, final=True)
    waiting = [check for check in checks.values() if check.is_open]
    unmarked = sum(check.max_points for check in waiting)
    missing = statuses is None and not by_hand
    if missing or any(check.status == "error" for check in waiting) or unmarked >= total:
        return Mark(checks, None, out_of, final=False)
    score = sum(check.points for check in checks.values()) * out_of / total
    days = days_late(personal.handed_in or handed_in, deadline_of(policy, personal))
    penalty = min(
        score, days * policy.late_penalty * (out_of / 100 if policy.late_in_percent else 1)
    )
    # Half up, and past the noise of floats: 12.25 is 12.5 in half points.
    rounded = floor(round((score - penalty) / policy.rounding, 6) + 0.5) * policy.rounding
    return Mark(
        checks, min(round(rounded, 4), out_of), out_of, not waiting, days, round(penalty, 4)
    )


def _check_mark(
    check: CheckOutline, status: Status, worth: float, entry: Entry | None
) -> CheckMark:
    if entry is None or entry.points is None:
        return CheckMark(status, worth if status == "passed" else 0, worth, entry)
    # Points are entered on the spec's scale, so that reweighting keeps their share.
    share = min(1, entry.points / check.points) if check.points else float(entry.points > 0)
    return CheckMark("passed" if share == 1 else "failed", round(share * worth, 6), worth, entry)


def _only_dropped_block(
    task: TaskOutline, check: CheckOutline, statuses: dict[str, Status], policy: Policy
) -> bool:
    """A check that was skipped only for the sake of a dropped one must not cost its points."""
    blockers = [c for c in task.checks if c.id in check.needs and statuses[c.key] != "passed"]
    return bool(blockers) and all(
        _only_dropped_block(task, blocker, statuses, policy)
        if statuses[blocker.key] == "skipped"
        else policy.weights.get(blocker.key) == 0
        for blocker in blockers
    )


def deadline_of(policy: Policy, personal: Personal) -> str | None:
    """An extension can only help."""
    if not policy.deadline or not personal.deadline:
        return policy.deadline
    return max(policy.deadline, personal.deadline, key=_moment)


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone()


def days_late(handed_in: str | None, deadline: str | None) -> int:
    if not handed_in or not deadline:
        return 0
    return max(0, ceil((_moment(handed_in) - _moment(deadline)) / timedelta(days=1)))
