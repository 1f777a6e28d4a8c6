"""Where one person's code runs: their programs, and a worker for each kind of check."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

from grader.execution.outcome import Outcome
from grader.execution.worker_client import Reply, Site, WorkerClient
from grader.model.exercise import Check, Exercise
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
        reference: ParsedSubmission | None = None,
        substituted: Collection[str] = (),
        *,
        pictures: bool = False,
    ) -> None:
        """With a `reference`, its versions of the `substituted` names replace the work's own."""
        self.work, self.substituted, self._pictures = work, substituted, pictures
        self._plan, self._sandboxes, self._reference = plan, sandboxes, reference
        self._clients: dict[tuple[bool, str], WorkerClient] = {}
        self._programs: dict[tuple[object, ...], Program] = {}
        self._script_runs: dict[tuple[WorkerClient, Program, object], Reply] = {}
        self.skipped: dict[Site, Outcome] = {}
        self._substitutions: dict[tuple[str, ...], SubmissionRunner] = {}

    def substituting(self, reference: ParsedSubmission, names: tuple[str, ...]) -> SubmissionRunner:
        """The same work with those names substituted. Tasks that need the same ones share it."""
        if names not in self._substitutions:
            self._substitutions[names] = SubmissionRunner(
                self._plan, self._sandboxes, self.work, reference, names
            )
        return self._substitutions[names]

    def close(self) -> None:
        """Ends its workers. It can be used again, with new ones."""
        for client in self._clients.values():
            client.retire()

    @cached_property
    def _may_be_disturbed(self) -> bool:
        """Whether this code could leave a trace that outlives its namespace."""
        setups = (task.setup for task in self._plan.exercise.tasks)
        statements = (s for module in self.work.modules.values() for s in module.statements)
        imported = {name.partition(".")[0] for s in statements for name in s.imports}
        texts = (*self.work.sources.values(), *setups)
        return not imported <= _STATELESS or any(map(_LASTING.search, texts))

    def code(self, module: Module, batch: Batch) -> bytes:
        program = self.program(module, batch)
        return program.metered if batch.is_metered else program.plain

    def run(self, module: Module, check: Check, batch: Batch, seed: int = 0) -> Reply:
        client, code = self.client(check, batch), self.code(module, batch)
        if not batch.is_script:
            return client.run(code, batch, seed)
        # Several checks may each look at one part of what the same run prints or draws.
        key = client, self.program(module, batch), batch.request_key
        if key not in self._script_runs:
            if self._may_be_disturbed:  # or a failure would take a second run to confirm
                client.retire()
            self._script_runs[key] = client.run(code, batch, seed)
        return self._script_runs[key]

    def renew_if_disturbed(self, check: Check, batch: Batch, reply: Reply) -> bool:
        """Ends the worker if code that ran in it before may have changed this reply."""
        disturbed = reply.reused or (not reply.first_use and self._may_be_disturbed)
        if not disturbed or reply.stopped:
            return False
        self.client(check, batch).retire()
        self._script_runs.clear()
        return True

    def client(self, check: Check, batch: Batch) -> WorkerClient:
        # A test file holds answers, so no other kind of check shares its worker.
        tests = batch.test_file
        draws = check.figures > 0 or devices.PLOTS in batch.lifted
        key = draws, tests.name if tests else ""
        if key not in self._clients:
            exercise = self._plan.exercise
            given = exercise.provides | ({tests.name: tests.text.encode()} if tests else {})
            preload = self._plan.preload
            if draws:
                preload += ("matplotlib.pyplot",)
            if tests:
                preload += ("pytest",)
            self._clients[key] = WorkerClient(
                self._sandboxes.preloading(preload),
                self.work.data | given,
                essential=tuple(given),
                draws=draws,
                pictures=self._pictures,
                skipped=self.skipped,
            )
        return self._clients[key]

    def program(self, module: Module, batch: Batch) -> Program:
        tests = batch.test_file
        whole = devices.STATEMENTS in batch.lifted
        tested = () if whole or devices.OWN_TESTS in batch.lifted else batch.visible
        key = module.name, batch.visible, batch.imports, batch.is_script, tests, tested, whole
        if key not in self._programs:
            find = self.work.importer(module)
            selection = Selection(module, find, batch.visible, self.substituted, tested=tested)
            if whole:
                selection.add_what_an_import_runs()
            if batch.is_script:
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
                as_script=batch.is_script,
                aliases=_module_names(self._plan.exercise) if tests else (),
            )
        return self._programs[key]

    def skipping(self, module: Module, batch: Batch, raised: Collection[str]) -> set[str]:
        """The ways of skipping statements that may explain a failure, which `raised` these."""
        selection = self.program(module, batch).selection
        picked, ways = selection.picked(module), set()
        if selection.leaves_tests_out:
            with_tests = self.program(module, replace(batch, lifted=(devices.OWN_TESTS,)))
            if with_tests.selection.picked(module) != picked:
                ways.add(devices.OWN_TESTS)
        # Running every statement can take minutes, so only a file that was not there calls for it.
        skips_actions = any(s.acts and not s.guarded for s in set(module.statements) - set(picked))
        if skips_actions and not _LACKS_A_FILE.isdisjoint(raised):
            ways.add(devices.STATEMENTS)
        return ways

    def _substituted_selection(self) -> Selection | None:
        if self._reference is None:
            return None
        module = next(iter(self._reference.modules.values()))
        find = self.work.with_additions(self._reference.importer(module))
        selection = Selection(module, find, self.substituted, tested=self.substituted)
        selection.add_earlier_draws()
        return selection


def _module_names(exercise: Exercise) -> list[str]:
    """What a test file may call the student's file."""
    files = (exercise.file, exercise.reference.name)
    return [posixpath.splitext(posixpath.basename(name))[0] for name in files if name]
