"""`pytest`: a teacher's test file. Each of its tests becomes a check."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Any

from grader.checks.base import RUNNING_OPTIONS, CheckKind, LeftOutError, Planner, WrittenCheck
from grader.errors import SpecProblem
from grader.execution.outcome import read_outcome
from grader.execution.task_runner import TaskRunner
from grader.locale import LANGUAGES
from grader.message import Message
from grader.model.exercise import RESULT, Check, Source
from grader.model.plan import Batch, Probe
from grader.model.results import Verdict
from grader.worker.protocol import PYTEST

# A worker answers with the variants of the test that passed.
_ALL_VARIANTS_PASS = f"set(expected) <= set({RESULT})"


@dataclass(frozen=True)
class Pytest(CheckKind):
    file: Source
    test: str
    has_own_points: bool = False  # under `tests`

    name = "pytest"
    keys = ("pytest",)
    options = RUNNING_OPTIONS | {"tests"}
    checks_results = True

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        source = written.code("pytest")
        try:
            tests = list(_test_names(ast.parse(source.text).body))
        except (SyntaxError, ValueError):  # already reported
            return []
        if source.text and not tests:
            written.complain(written.line("pytest"), "spec.no_tests", file=source.name)
        points = written.value("tests") or {}
        for name in sorted(set(points) - set(tests)):
            written.complain_of_name(written.line("tests", name), name, tests)
        file = Source(PureWindowsPath(source.name).name, source.text)
        checks = {test: written.check(cls(file, test, test in points)) for test in tests}
        return [
            replace(check, id=f"{check.id}/{test}", points=points.get(test, check.points))
            for test, check in checks.items()
        ]

    def public(self) -> Pytest:
        return self

    def test_file(self) -> Source:
        return self.file

    def outline(self) -> dict[str, Any]:
        return {"title": dict.fromkeys(LANGUAGES, f"`{self.test}`")}

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        call = f"{PYTEST}({self.file.name!r}, {self.test!r})"
        probe = Probe(((RESULT, call),), (), _ALL_VARIANTS_PASS, must_not_raise=True)
        batch, reply = planner.run_reference(planner.batch([probe]))
        if read_outcome(reply.lines[0]).values == ([],):
            message = Message.of("spec.test_skipped", test=self.test)
            problem = SpecProblem(str(planner.exercise.spec), planner.check.line, message)
            raise LeftOutError(problem, self.has_own_points and planner.check.points > 0)
        return (planner.answered(batch, reply),)

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        """A test has no case that a student could type, so its name is given instead."""
        verdict = runner.compare(check)
        trial = runner.trials.get(check.id)
        if not verdict.failure or not trial or not trial.mismatches:
            return verdict
        failure = replace(verdict.failure, case=None, details=())
        obtained = trial.mismatches[0].obtained
        if verdict.status == "failed" and obtained.values:
            failure = replace(failure, reason=Message.of("wrong.test_skipped", test=self.test))
        elif (
            verdict.status == "failed"
            and "AssertionError" in obtained.raised
            and not obtained.frames
        ):
            failure = replace(failure, reason=Message.of("wrong.test", test=self.test))
        return replace(verdict, failure=failure)


def _test_names(body: list[ast.stmt], prefix: str = "") -> Iterator[str]:
    for node in {getattr(node, "name", ""): node for node in body}.values():
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            yield prefix + node.name
        elif isinstance(node, ast.ClassDef) and (
            node.name.startswith("Test") or any("TestCase" in ast.unparse(b) for b in node.bases)
        ):
            yield from _test_names(node.body, f"{prefix}{node.name}::")
