"""From statuses and the teacher's overrides to a mark. Nothing is run, so it is always redone."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, floor
from typing import NamedTuple

from grader.model.outline import CheckOutline, Outline, TaskOutline
from grader.model.overrides import ClassSettings, ManualPoints, StudentOverrides
from grader.model.results import Findings, Status


class CheckMark(NamedTuple):
    status: Status
    points: float
    max_points: float
    entry: ManualPoints | None = None
    waived: tuple[str, ...] = ()  # checks that kept it from running, and were dropped or overruled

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
    owner_in_doubt: bool = False  # the teacher has yet to say whose a submission is
    to_confirm: bool = False  # an entry, or the file that was graded, is in doubt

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
    settings: ClassSettings | None = None,
    entered: StudentOverrides | None = None,
    handed_in: str | None = None,
    to_do: Collection[str] = (),
) -> Mark:
    """`statuses` is None for missing work. `to_do` names the tasks that were not started."""
    settings, entered = (
        settings or ClassSettings(),
        entered or StudentOverrides(),
    )
    checks = {}
    by_hand = any(entry.points is not None for entry in entered.checks.values())
    # With no file to grade, what the teacher has not marked is unknown, not wrong.
    ungraded: Status = "pending" if by_hand else "skipped"
    for _, check in outline.checks():
        status = statuses[check.key] if statuses else ungraded
        worth = settings.weights.get(check.key, check.points)
        checks[check.key] = _check_mark(check, status, worth, entered.checks.get(check.key))
    if statuses and (settings.weights or by_hand):
        dropped = [key for key, weight in settings.weights.items() if not weight]
        for task in outline.tasks:
            # Work that was not started would fail the blocked checks too.
            checks |= _unblocked(task, statuses, checks, [] if task.id in to_do else dropped)
    total = sum(check.max_points for check in checks.values())
    out_of = settings.out_of or outline.out_of or total
    if entered.mark and entered.mark.points is not None:
        return Mark(checks, entered.mark.points_on(out_of), out_of, final=True)
    waiting = [check for check in checks.values() if check.is_open]
    unmarked = sum(check.max_points for check in waiting)
    missing = statuses is None and not by_hand
    if missing or any(check.status == "error" for check in waiting) or unmarked >= total:
        return Mark(checks, None, out_of, final=False)
    score = sum(check.points for check in checks.values()) * out_of / total
    days = days_late(entered.handed_in or handed_in, deadline_of(settings, entered))
    penalty = min(
        score, days * settings.late_penalty * (out_of / 100 if settings.late_in_percent else 1)
    )
    # Half up, and past the noise of floats: 12.25 is 12.5 in half points.
    rounded = floor(round((score - penalty) / settings.rounding, 6) + 0.5) * settings.rounding
    return Mark(
        checks, min(round(rounded, 4), out_of), out_of, not waiting, days, round(penalty, 4)
    )


def _check_mark(
    check: CheckOutline, status: Status, worth: float, entry: ManualPoints | None
) -> CheckMark:
    if entry is None or entry.points is None:
        return CheckMark(status, worth if status == "passed" else 0, worth, entry)
    # Points keep their share, whether the check is reweighted or the spec is edited.
    scale = entry.out_of or check.points
    share = min(1, entry.points / scale) if check.points else float(entry.points > 0)
    return CheckMark("passed" if share == 1 else "failed", round(share * worth, 6), worth, entry)


def _unblocked(
    task: TaskOutline,
    statuses: dict[str, Status],
    marks: dict[str, CheckMark],
    dropped: Collection[str],
) -> dict[str, CheckMark]:
    """A check that never ran, for a failure that no longer counts, waits for the teacher."""

    def failures_before(check: CheckOutline) -> Iterator[CheckOutline]:
        for need in (other for other in task.checks if other.id in check.needs):
            status = statuses[need.key]
            if status == "failed" or (status == "skipped" and is_overruled(need)):
                yield need
            elif status == "skipped":
                yield from failures_before(need)

    def is_overruled(check: CheckOutline) -> bool:
        return marks[check.key].status == "passed"

    found = {}
    for check in (check for check in task.checks if statuses[check.key] == "skipped"):
        blockers, own = list(failures_before(check)), marks[check.key]
        if blockers and all(need.key in dropped or is_overruled(need) for need in blockers):
            found[check.key] = own._replace(
                status="pending" if own.status == "skipped" else own.status,
                waived=tuple(dict.fromkeys(need.id for need in blockers)),
            )
    return found


def deadline_of(settings: ClassSettings, entered: StudentOverrides) -> str | None:
    """An extension can only help."""
    if not settings.deadline or not entered.deadline:
        return settings.deadline
    return max(settings.deadline, entered.deadline, key=_moment)


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone()


def days_late(handed_in: str | None, deadline: str | None) -> int:
    if not handed_in or not deadline:
        return 0
    return max(0, ceil((_moment(handed_in) - _moment(deadline)) / timedelta(days=1)))
