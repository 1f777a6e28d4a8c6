"""Runs one test of a teacher's pytest file."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from typing import Any

_OPTIONS = (
    *("--capture=no", "--import-mode=importlib", "--rootdir=.", "--confcutdir=.", "--tb=no"),
    *("--basetemp=.pytest", "--config-file=.pytest.ini", "--quiet", "--exitfirst"),
    *("-pno:cacheprovider", "-pno:faulthandler", "-pno:logging"),
)


class _Listener:
    def __init__(self) -> None:
        self.passed: list[int] = []
        self._finished = 0
        self.error: BaseException | None = None

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" and report.passed:
            self.passed.append(self._finished)
        elif report.when == "teardown":
            self._finished += 1

    def pytest_exception_interact(self, call: Any) -> None:
        self.error = self.error or call.excinfo.value


def run_test(file: str, test: str) -> list[int]:
    """Which of the test's variants passed. A failure is raised again as it was."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    sys.modules.pop(file.removesuffix(".py"), None)  # it holds the last check's functions
    with open(".pytest.ini", "w", encoding="ascii") as settings:
        settings.write("[pytest]\n")
    listener = _Listener()
    import_module("pytest").main([f"{file}::{test}", *_OPTIONS], plugins=[listener])
    if listener.error:
        collecting = type(listener.error).__name__ == "CollectError"
        raise (collecting and listener.error.__cause__) or listener.error
    return listener.passed
