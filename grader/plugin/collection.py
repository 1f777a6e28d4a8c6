"""Collects checks instead of Python modules, so that pytest never imports a student's file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

import grader
from grader.errors import GraderError, UsageError
from grader.locale import Wording, default_language
from grader.message import Message
from grader.plugin.nodes import SubmissionNode
from grader.reports.ci.rows import notices_of
from grader.reports.student.terminal import Terminal, printable


class ExercisePlugin:
    def __init__(self, exercise: str) -> None:
        self._exercise, self._words = exercise, Wording(default_language())
        self._nodes: dict[Path, SubmissionNode] = {}
        self._checker: grader.Checker | None = None

    def pytest_unconfigure(self) -> None:
        if self._checker:
            self._checker.close()

    def pytest_collection(self, session: pytest.Session) -> bool:
        try:
            items = list(dict.fromkeys(self._items(session)))
        except GraderError as error:
            raise pytest.UsageError(printable(str(error))) from None
        hook = session.config.hook
        hook.pytest_collection_modifyitems(session=session, config=session.config, items=items)
        session.items, session.testscollected = items, len(items)
        hook.pytest_collection_finish(session=session)
        return True

    def _items(self, session: pytest.Session) -> Iterator[pytest.Item]:
        self._checker = grader.Checker(self._exercise)
        config, collected = session.config, dict[Path, list[pytest.Item]]()
        given = config.args_source == pytest.Config.ArgsSource.ARGS
        for argument in config.args if given else [self._checker.outline.file]:
            name, *wanted = argument.split("::")
            path = Path(os.path.abspath(config.invocation_params.dir / name))
            if not path.exists():
                raise UsageError(Message.of("usage.not_found", path=name))
            if path not in self._nodes:
                self._nodes[path] = node = SubmissionNode.from_parent(
                    session, path=path, checker=self._checker, words=self._words
                )
                collected[path] = list(session.genitems(node))
            chosen = [i for i in collected[path] if i.listnames()[2:][: len(wanted)] == wanted]
            if not chosen:
                raise UsageError(Message.of("usage.unknown", name=argument))
            yield from chosen

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for node in self._nodes.values():
            if node.feedback:
                mark = Terminal(self._words).mark(node.feedback)
                terminalreporter.section(printable(f"{node.name}: {mark}"), "-")
                for notice in notices_of(node.feedback, self._words):
                    terminalreporter.line(notice)
