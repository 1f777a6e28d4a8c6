"""The plan that a pack holds."""

from __future__ import annotations

from dataclasses import dataclass, replace

from grader.batches import Plan
from grader.outline import Outline, outline_of


@dataclass(frozen=True)
class PublicPlan(Plan):
    left_out: int = 0  # checks that only the teacher can run
    language: str = "en"
    lacking: tuple[str, ...] = ()  # libraries for want of which more were left out


def outline_for(plan: Plan) -> Outline:
    outline = outline_of(plan.exercise)
    if not isinstance(plan, PublicPlan) or not plan.left_out:
        return outline
    # A mark out of 20 for part of the checks would pass for the real one.
    return replace(outline, left_out=plan.left_out, out_of=None)


def part_of(plan: Plan, tasks: str | None) -> Plan:
    """Marked out of its own points, so that one right function does not show as full marks."""
    if tasks is None:
        return plan
    part = plan.keeping(tasks)
    return replace(part, exercise=replace(part.exercise, out_of=None))
