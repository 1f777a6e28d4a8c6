"""A student's file, its tasks and their checks, as pytest's tree."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import grader
from grader.locale import Wording
from grader.model.outline import TaskOutline
from grader.reports.ci.rows import CheckRow, rows_of
from grader.reports.student.feedback import Feedback


class SubmissionNode(pytest.File):
    """Graded whole, once, when its first check runs: a verdict may depend on the others."""

    def __init__(self, *, checker: grader.Checker, words: Wording, **rest: Any) -> None:
        super().__init__(**rest)
        self._checker, self._words = checker, words
        self.feedback: Feedback | None = None
        self.rows: dict[str, CheckRow] = {}

    def collect(self) -> Iterator[Task]:
        for task in self._checker.outline.tasks:
            yield Task.from_parent(self, name=task.id, node=self, outline=task)

    def setup(self) -> None:
        if self.feedback is None:
            self.feedback = self._checker.check(self.path).feedback
            self.rows = {r.check.key: r for r in rows_of(self.feedback, self._words)}


class Task(pytest.Collector):
    def __init__(self, *, node: SubmissionNode, outline: TaskOutline, **rest: Any) -> None:
        super().__init__(**rest)
        self._node, self._outline = node, outline

    def collect(self) -> Iterator[Check]:
        for check in self._outline.checks:
            yield Check.from_parent(self, name=check.id, node=self._node, key=check.key)


class Check(pytest.Item):
    def __init__(self, *, node: SubmissionNode, key: str, **rest: Any) -> None:
        super().__init__(**rest)
        self._node, self._key = node, key

    def setup(self) -> None:
        """A fault of the grader is an error, not a failure of the student's."""
        row = self._node.rows[self._key]
        if row.state == "error":
            pytest.fail(row.details, pytrace=False)

    def runtest(self) -> None:
        row = self._node.rows[self._key]
        self.user_properties += [("points", row.points), ("max_points", row.check.points)]
        if row.state == "failed":
            pytest.fail(row.details, pytrace=False)
        elif row.state == "advice":
            pytest.xfail(row.reason)
        elif row.state != "passed":
            # Without the flag, the skip is reported at this line rather than in the student's file.
            raise pytest.skip.Exception(row.reason, _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self._key
