"""A student's file, its tasks and their checks, as pytest's tree."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.classroom.intake.single import read_one
from grader.locale import Wording
from grader.model.outline import TaskOutline
from grader.reports.ci.entries import Entry, entries_of
from grader.reports.student.feedback import Feedback
from grader.selfcheck.checker import SelfChecker


class Work(pytest.File):
    """Judged whole, once, when its first check runs: a verdict may depend on the others."""

    def __init__(self, *, checker: SelfChecker, words: Wording, **rest: Any) -> None:
        super().__init__(**rest)
        self._checker, self._words = checker, words
        self.feedback: Feedback | None = None
        self.entries: dict[str, Entry] = {}

    def collect(self) -> Iterator[Task]:
        for task in self._checker.outline.tasks:
            yield Task.from_parent(self, name=task.id, work=self, outline=task)

    def setup(self) -> None:
        if self.feedback is None:
            self.feedback = self._checker.check(read_one(self.path))
            self.entries = {e.check.key: e for e in entries_of(self.feedback, self._words)}


class Task(pytest.Collector):
    def __init__(self, *, work: Work, outline: TaskOutline, **rest: Any) -> None:
        super().__init__(**rest)
        self._work, self._outline = work, outline

    def collect(self) -> Iterator[Check]:
        for check in self._outline.checks:
            yield Check.from_parent(self, name=check.id, work=self._work, key=check.key)


class Check(pytest.Item):
    def __init__(self, *, work: Work, key: str, **rest: Any) -> None:
        super().__init__(**rest)
        self._work, self._key = work, key

    def setup(self) -> None:
        """A fault of the grader is an error, not a failure of the student's."""
        entry = self._work.entries[self._key]
        if entry.state == "error":
            pytest.fail(entry.details, pytrace=False)

    def runtest(self) -> None:
        entry = self._work.entries[self._key]
        self.user_properties += [("points", entry.points), ("max_points", entry.check.points)]
        if entry.state == "failed":
            pytest.fail(entry.details, pytrace=False)
        elif entry.state == "advice":
            pytest.xfail(entry.reason)
        elif entry.state != "passed":
            # Without the flag, the skip is reported at this line rather than in the student's file.
            raise pytest.skip.Exception(entry.reason, _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self._key
