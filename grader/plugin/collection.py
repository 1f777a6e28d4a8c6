"""Collects checks instead of Python modules, so that pytest never imports a student's file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from grader.errors import GraderError, SpecError, UsageError
from grader.locale import Wording, default_language
from grader.model.plan import Plan
from grader.model.results import Message
from grader.planning.store import load_plan
from grader.plugin.nodes import Work
from grader.reports.ci.entries import notices_of
from grader.reports.student.terminal import Terminal, printable
from grader.selfcheck.checker import SelfChecker
from grader.selfcheck.stored import load_pack
from grader.spec.locate import find_spec


class ExercisePlugin:
    def __init__(self, exercise: str) -> None:
        self._exercise, self._words = exercise, Wording(default_language())
        self._works: dict[Path, Work] = {}
        self._checker: SelfChecker | None = None

    def pytest_unconfigure(self) -> None:
        if self._checker:
            self._checker.close()

    def pytest_collection(self, session: pytest.Session) -> bool:
        try:
            items = list(dict.fromkeys(self._items(session)))
        except GraderError as error:
            problems = error.problems if isinstance(error, SpecError) else ()
            lines = [f"{p.file}:{p.line}: {self._words.plain(p.message)}" for p in problems]
            lines.append(self._words.plain(error.message))
            raise pytest.UsageError(printable("\n".join(lines))) from None
        hook = session.config.hook
        hook.pytest_collection_modifyitems(session=session, config=session.config, items=items)
        session.items, session.testscollected = items, len(items)
        hook.pytest_collection_finish(session=session)
        return True

    def _items(self, session: pytest.Session) -> Iterator[pytest.Item]:
        plan = _plan_of(self._exercise)
        self._checker = SelfChecker(replace(plan, pictures=False))
        config, collected = session.config, dict[Path, list[pytest.Item]]()
        given = config.args_source == pytest.Config.ArgsSource.ARGS
        for argument in config.args if given else [plan.exercise.file]:
            name, *wanted = argument.split("::")
            path = Path(os.path.abspath(config.invocation_params.dir / name))
            if not path.exists():
                raise UsageError(Message.of("usage.not_found", path=name))
            if path not in self._works:
                self._works[path] = work = Work.from_parent(
                    session, path=path, checker=self._checker, words=self._words
                )
                collected[path] = list(session.genitems(work))
            chosen = [i for i in collected[path] if i.listnames()[2:][: len(wanted)] == wanted]
            if not chosen:
                raise UsageError(Message.of("usage.unknown", name=argument))
            yield from chosen

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for work in self._works.values():
            if work.feedback:
                mark = Terminal(self._words).mark(work.feedback)
                terminalreporter.section(printable(f"{work.name}: {mark}"), "-")
                for notice in notices_of(work.feedback, self._words):
                    terminalreporter.line(notice)


def _plan_of(exercise: str) -> Plan:
    if exercise.lower().endswith(".pyz"):
        return load_pack(Path(exercise))[0]
    return load_plan(find_spec(exercise))
