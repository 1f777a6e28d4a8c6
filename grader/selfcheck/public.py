"""The plan that a pack holds."""

from __future__ import annotations

from dataclasses import dataclass, replace

from grader.errors import UsageError
from grader.message import Message
from grader.model.outline import Outline, outline_of
from grader.model.plan import Plan


@dataclass(frozen=True)
class PublicPlan(Plan):
    left_out: int = 0  # checks that only the teacher can run
    language: str = "en"
    lacking: tuple[tuple[str, str], ...] = ()  # a task, and a library that it needs in vain

    def keeping(self, tasks: str | None) -> Plan:
        if tasks is None:
            return self
        asked = {name.strip() for name in tasks.split(",")}
        lacking = tuple(pair for pair in self.lacking if pair[0] in asked)
        for name in sorted(asked - {task.id for task in self.exercise.tasks}):
            if libraries := [library for task, library in lacking if task == name]:
                raise UsageError(Message.of("self.needs_library", names=", ".join(libraries)))
            is_in_pack = any(name in task.defines for task in self.exercise.tasks)
            if name in self.exercise.graded_names and not is_in_pack:
                raise UsageError(Message.of("self.not_in_pack", name=name))
        return replace(self, exercise=super().keeping(tasks).exercise, lacking=lacking)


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
