"""Which of a task's questions a case falls under. A guess in a spec never costs a point."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from grader.execution.holds import holds
from grader.model.exercise import Question
from grader.values.compare import Comparison


def applies(question: Question, names: dict[str, Any], comparison: Comparison) -> bool:
    """A question about results does not apply where `names` has none."""
    try:
        return holds(question.when, names, comparison)
    except (Exception, SystemExit):
        return False


def question_for(
    questions: Iterable[Question], names: dict[str, Any], comparison: Comparison
) -> Question | None:
    """One that sets the case aside, or else the first that is still open."""
    found = [q for q in questions if q.answer != "required" and applies(q, names, comparison)]
    return min(found, key=lambda question: question.is_open, default=None)
