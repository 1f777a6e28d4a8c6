"""Where one person's code runs: their programs, and a worker for each kind of check."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

from grader.execution.outcome import Outcome
from grader.execution.worker_client import Reply, Site, WorkerClient
from grader.model.exercise import Check, Exercise, Pytest, Script
from grader.model.plan import Batch, Plan
from grader.sandbox.process import Sandbox
from grader.source.module import Module, shared_module
from grader.source.program import Program, Selection
from grader.source.submission import ParsedSubmission
from grader.worker import devices

_LACKS_A_FILE = frozenset({"FileNotFoundError", "OperationalError"})
_LASTING = re.compile(r"setattr|delattr|exec|eval|open|__|\.\w+\s*=[^=]")
# Libraries that keep nothing from one check to the next; `random` is seeded for each case.
_STATELESS = frozenset(
    ("bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "operator")
) | {"csv", "random", "statistics", "string", "typing"}


class Sandboxes:
    """Opened when first needed: preloading Matplotlib or pytest takes a second."""

    def __init__(self, opener: Callable[[tuple[str, ...]], Sandbox]) -> None:
        self._opener = opener
        self._open: dict[tuple[str, ...], Sandbox] = {}

    def preloading(self, modules: tuple[str, ...]) -> Sandbox:
        if modules not in self._open:
            self._open[modules] = self._opener(modules)
        return self._open[modules]

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


class SubmissionRunner:
    def __init__(
        self,
        plan: Plan,
        sandboxes: Sandboxes,
        work: ParsedSubmission,
        substituter: ParsedSubmission | None = None,
        substituted: Collection[str] = (),
        *,
        pictures: bool = False,
    ) -> None:
        """With a `lender`, its versions of the `lent` names take the place of the work's own."""
        self.work, self.substituted, self._pictures = work, substituted, pictures
        self._plan, self._sandboxes, self._substituter = plan, sandboxes, substituter
        self._clients: dict[tuple[bool, str], WorkerClient] = {}
        self._programs: dict[tuple[object, ...], Program] = {}
        self.script_runs: dict[tuple[WorkerClient, Program, object], Reply] = {}
        self.skipped: dict[Site, Outcome] = {}
        self._substitutions: dict[tuple[str, ...], SubmissionRunner] = {}

    def substituting(
        self, substituter: ParsedSubmission, names: tuple[str, ...]
    ) -> SubmissionRunner:
        """The same work with those names lent. Tasks that need the same loan share its runs."""
        if names not in self._substitutions:
            self._substitutions[names] = SubmissionRunner(
                self._plan, self._sandboxes, self.work, substituter, names
            )
        return self._substitutions[names]

    def close(self) -> None:
        """Ends its workers. It can be used again, with new ones."""
        for client in self._clients.values():
            client.retire()

    @cached_property
    def may_be_disturbed(self) -> bool:
        """Whether this code could leave a trace that outlives its namespace."""
        setups = (task.setup for task in self._plan.exercise.tasks)
        statements = (s for module in self.work.modules.values() for s in module.statements)
        imported = {name.partition(".")[0] for s in statements for name in s.imports}
        texts = (*self.work.sources.values(), *setups)
        return not imported <= _STATELESS or any(map(_LASTING.search, texts))

    def client(self, check: Check, batch: Batch) -> WorkerClient:
        # A test file holds answers, so no other kind of check shares its worker.
        tests = check.kind.file if isinstance(check.kind, Pytest) else None
        key = check.figures > 0 or devices.PLOTS in batch.lifted, tests.name if tests else ""
        if key not in self._clients:
            exercise = self._plan.exercise
            given = exercise.provides | ({tests.name: tests.text.encode()} if tests else {})
            preload = ("matplotlib.pyplot",) * key[0] + ("pytest",) * bool(tests)
            self._clients[key] = WorkerClient(
                self._sandboxes.preloading(self._plan.preload + preload),
                self.work.data | given,
                essential=tuple(given),
                draws=key[0],
                pictures=self._pictures,
                skipped=self.skipped,
            )
        return self._clients[key]

    def program(self, module: Module, check: Check, batch: Batch) -> Program:
        kind = check.kind
        tests = kind.file if isinstance(kind, Pytest) else None
        whole = devices.STATEMENTS in batch.lifted
        tested = () if whole or devices.OWN_TESTS in batch.lifted else batch.visible
        key = (
            module.name,
            batch.visible,
            batch.imports,
            isinstance(kind, Script),
            tests,
            tested,
            whole,
        )
        if key not in self._programs:
            find = self.work.importer(module)
            selection = Selection(module, find, batch.visible, self.substituted, tested=tested)
            if whole:
                selection.add_what_an_import_runs()
            if isinstance(kind, Script):
                selection.add_everything()
            if tests:
                for statement in shared_module(tests).statements:
                    selection.add_imports(statement.imports, statement.words)
            selection.add_imports(*batch.imports)
            selection.add_earlier_draws()
            self._programs[key] = Program(
                selection,
                list(self.work.modules),
                substituted=self._substituted_selection(),
                substituted_names=self.substituted,
                as_script=isinstance(kind, Script),
                aliases=_module_names(self._plan.exercise) if tests else (),
            )
        return self._programs[key]

    def skipping(
        self, module: Module, check: Check, batch: Batch, raised: Collection[str]
    ) -> set[str]:
        """The ways of skipping statements that may explain a failure, which `raised` these."""
        selection = self.program(module, check, batch).selection
        picked, ways = selection.picked(module), set()
        if selection.leaves_tests_out:
            with_tests = self.program(module, check, replace(batch, lifted=(devices.OWN_TESTS,)))
            if with_tests.selection.picked(module) != picked:
                ways.add(devices.OWN_TESTS)
        # Running every statement can take minutes, so only a file that was not there calls for it.
        skips_actions = any(s.acts and not s.guarded for s in set(module.statements) - set(picked))
        if skips_actions and not _LACKS_A_FILE.isdisjoint(raised):
            ways.add(devices.STATEMENTS)
        return ways

    def _substituted_selection(self) -> Selection | None:
        if self._substituter is None:
            return None
        module = next(iter(self._substituter.modules.values()))
        find = self.work.with_additions(self._substituter.importer(module))
        selection = Selection(module, find, self.substituted, tested=self.substituted)
        selection.add_earlier_draws()
        return selection


def _module_names(exercise: Exercise) -> list[str]:
    """What a test file may call the student's file."""
    files = (exercise.file, exercise.reference.name)
    return [posixpath.splitext(posixpath.basename(name))[0] for name in files if name]
