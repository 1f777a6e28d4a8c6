"""A grader on the teacher's side, where the reference, the cache and Hypothesis are at hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.grading.grader import Grader
from grader.grading.submission_grader import Aids
from grader.model.exercise import Drawing
from grader.model.plan import Given, Plan
from grader.planning.secrets import sandboxes_hiding, secrets_of
from grader.planning.store import remembered

if TYPE_CHECKING:
    from grader.planning.drawing import CaseGenerator


def teachers_grader(plan: Plan, secrets: Iterable[Path] = ()) -> Grader:
    @cache
    def generator() -> CaseGenerator:
        from grader.planning.drawing import CaseGenerator  # most runs never need Hypothesis

        return CaseGenerator(plan.exercise)

    def search(drawing: Drawing, fails: Callable[[Given], bool | None]) -> None:
        generator().search(drawing, fails)

    sandboxes = sandboxes_hiding([*secrets_of(plan.exercise), *secrets])
    return Grader(plan, sandboxes, Aids(search, partial(remembered, plan)))
