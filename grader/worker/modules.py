"""Builds a fresh namespace from a program, statement by statement, going on after a failure."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from grader.worker.devices import FLOOD, WHILE_LOADING, Devices
from grader.worker.event_loop import run_to_end
from grader.worker.limits import Limits
from grader.worker.outcomes import describe

ENTRY_MODULE = "submission"

# Its file, line and code, whether it only defines something, and whether it may be run last.
Statement = tuple[str, int, CodeType, bool, bool]


class Modules:
    """Also the import hook for the student's other files and those that the exercise provides."""

    def __init__(self, limits: Limits, met: Devices, announce: Callable[[str, int], None]) -> None:
        self._limits, self._devices = limits, met
        self._announce = announce
        self._sources: dict[str, list[Statement]] = {}
        self._program: dict[str, Any] = {}
        self._substituted: dict[str, Any] = {}
        self._skipped: set[tuple[str, int]] = set()
        self._steps = self.steps_taken = 0
        self._loading = False
        self.problems: list[Any] = []

    def load(self, program: dict[str, Any], skipped: Any, steps: int) -> dict[str, Any]:
        self._forget()
        self._program = program
        self._sources, self._skipped, self._steps = program["modules"], set(skipped), steps
        self._limits.files = frozenset(program["files"])
        self._substituted, self.problems, self.steps_taken = {}, [], 0
        self._limits.start(steps)
        self._loading = True
        if program["substituted_names"]:
            reference = self._new_module("substituted", program["substituted"])
            self._substituted = {name: reference[name] for name in program["substituted_names"]}
        names = self._new_module(ENTRY_MODULE, program["entry"])
        sys.modules.update(dict.fromkeys(program["aliases"], sys.modules[ENTRY_MODULE]))
        for package in program["imports"]:  # so that no case is charged for a slow import
            parent, _, child = package.rpartition(".")
            is_attribute = child in getattr(sys.modules.get(parent), "__dict__", ())
            if package not in sys.modules and package not in self._sources and not is_attribute:
                self._announce("", 0)
                with suppress(Exception):
                    __import__(package)
        self._loading = False
        return names

    def _forget(self) -> None:
        for name in self._sources:
            sys.modules.pop(name, None)

    def run_script(self, keep_going: bool) -> None:
        """Run the whole file, as `python file.py` would."""
        self._forget()
        module = sys.modules["__main__"] = ModuleType("__main__")
        names = vars(module)
        statements = self._program["script"]
        names.update(self._substituted, __file__=statements[0][0] if statements else "")
        sys.argv = [names["__file__"]]
        if keep_going:
            self._loading = True
            self._run(statements, names)
            self._loading = False
            return
        with suppress(SystemExit):
            for _, _, code, _, _ in statements:
                _execute(code, names)
                names.update(self._substituted)

    def _new_module(self, name: str, statements: list[Statement]) -> dict[str, Any]:
        module = sys.modules[name] = ModuleType(name)
        self._run(statements, vars(module))
        return vars(module)

    def _run(self, statements: list[Statement], names: dict[str, Any]) -> None:
        if statements:
            names["__file__"] = statements[0][0]
        names.update(self._substituted)
        too_early = []
        for statement in statements:
            file, line, _, only_defines, may_run_last = statement
            # A definition is never skipped, even on the line of a statement that is.
            if only_defines or (file, line) not in self._skipped:
                problem = self._try(statement, names)
                if problem and may_run_last and "NameError" in problem[2][1]:
                    too_early.append(statement)
                elif problem:
                    self.problems.append(problem)
        # A definition may name a later one: notebook cells are run in any order.
        self.problems += filter(None, [self._try(statement, names) for statement in too_early])

    def _try(self, statement: Statement, names: dict[str, Any]) -> Any:
        file, line, code, only_defines, _ = statement
        if self._loading:
            self._limits.renew(self._steps)
            if not only_defines:
                self._announce(file, line)
        error = None
        try:
            _execute(code, names)
        except BaseException as raised:
            error = raised
        self.steps_taken += self._limits.steps_taken()
        names.update(self._substituted)
        if error is None and self._limits.reached is None:
            if self._limits.output.flooded and self._devices.case != WHILE_LOADING:
                self._devices.note(FLOOD)
            return None
        problem = [file, line, describe(error, self._limits)]
        if self._loading:
            self._limits.renew(self._steps)  # the importing statement has done nothing wrong
        return problem

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._sources)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        self._run(self._sources[module.__name__], names)
        if "__all__" in names:  # only what is needed has been defined
            names["__all__"] = [name for name in names["__all__"] if name in names]


def _execute(code: CodeType, names: dict[str, Any]) -> None:
    if awaited := eval(code, names):  # a top-level `await`
        run_to_end(awaited)
