"""`manual`: a question that the teacher marks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from grader.checks.base import CheckKind, WrittenCheck
from grader.message import Text
from grader.model.exercise import Check, Exercise
from grader.model.results import Verdict
from grader.source.answers import answer_texts, find_answer
from grader.source.submission import ParsedSubmission


@dataclass(frozen=True)
class Manual(CheckKind):
    question: Text
    markers: tuple[str, ...]

    name = "manual"
    keys = ("manual",)
    options = frozenset({"marker"})
    is_automatic = runs_code = False

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        markers = tuple(written.value("marker") or ())
        return [written.check(cls(dict(written.value("manual")), markers))]

    def public(self) -> Manual:
        return self

    def outline(self) -> dict[str, Any]:
        return {"question": self.question}

    def for_teacher(self, work: ParsedSubmission, exercise: Exercise) -> Verdict:
        """With what the student wrote, up to the marker of any other question."""
        kinds = (check.kind for _, check in exercise.checks())
        others = [marker for kind in kinds if isinstance(kind, Manual) for marker in kind.markers]
        starter = "\n".join(source.text for source in exercise.starters.values())
        texts = answer_texts(work, exercise.graded_names)
        return Verdict("pending", answer=find_answer(texts, self.markers, others, starter))
