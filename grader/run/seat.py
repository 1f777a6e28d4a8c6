"""A seat on the teacher's side, where the reference, the cache and Hypothesis are at hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.batches import Given, Plan
from grader.exercise import Property
from grader.judge.seat import Seat
from grader.judge.student import Aids
from grader.plan.store import remembered, sandboxes_hiding, secrets_of

if TYPE_CHECKING:
    from grader.plan.drawing import Drawer


def teachers_seat(plan: Plan, secrets: Iterable[Path] = ()) -> Seat:
    @cache
    def drawer() -> Drawer:
        from grader.plan.drawing import Drawer  # most runs never need Hypothesis

        return Drawer(plan.exercise)

    def search(check: Property, fails: Callable[[Given], bool | None]) -> None:
        drawer().search(check, fails)

    sandboxes = sandboxes_hiding([*secrets_of(plan.exercise), *secrets])
    return Seat(plan, sandboxes, Aids(search, partial(remembered, plan)))
