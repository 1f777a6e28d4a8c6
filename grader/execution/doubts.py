"""The two ways in which a spec sends a check to the teacher: `unsure` and `review_if`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

from grader.locale import LANGUAGES, in_language
from grader.message import Message, Text
from grader.model.exercise import Exercise, Task
from grader.model.results import Failure, Place, TaskFindings, Verdict
from grader.source.submission import ParsedSubmission

_LONGEST_LINE = 300  # the pattern is the teacher's, and may be slow on a very long line


class UnsureError(Exception):
    def __init__(self, reason: Text) -> None:
        super().__init__(*reason.values())
        self.reason = reason


def unsure(text: str = "", **by_language: str) -> NoReturn:
    """For `holds` and helpers: this case is neither right nor wrong for certain."""
    other = text or in_language(by_language, "en") or ""
    raise UnsureError({language: by_language.get(language) or other for language in LANGUAGES})


def with_reviews(
    found: TaskFindings, task: Task, work: ParsedSubmission, exercise: Exercise
) -> TaskFindings:
    """A failed check waits instead, if a line that the student wrote matches its `review_if`."""
    verdicts = dict(found.verdicts)
    for check in task.checks:
        if not check.review_if or verdicts[check.id].status != "failed":
            continue
        pattern = re.compile(check.review_if, re.IGNORECASE)
        for place in _own_lines(work, exercise):
            if pattern.search(place.code):
                reason = Message.of("pending.review_if", line=place.line)
                verdicts[check.id] = Verdict("pending", Failure(reason, places=(place,)))
                break
    if verdicts == found.verdicts:
        return found
    for _ in task.checks:  # once for each link of the longest chain of needs
        for check in task.checks:
            lost = any(verdicts[need].status in ("failed", "skipped") for need in check.needs)
            if verdicts[check.id].status == "skipped" and not lost:
                verdicts[check.id] = replace(verdicts[check.id], status="pending")
    return replace(found, verdicts=verdicts, started=True)


def _own_lines(work: ParsedSubmission, exercise: Exercise) -> Iterator[Place]:
    starters = (starter.text for starter in exercise.starters.values())
    given = {line.strip() for text in starters for line in text.split("\n")}
    for file, text in work.sources.items():
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip() not in given:
                yield Place(file, number, line[:_LONGEST_LINE])
