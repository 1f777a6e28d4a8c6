"""Answers the grader's requests, one batch of cases at a time."""

from __future__ import annotations

import _thread
import builtins
import marshal
import os
import pickle
import sys
from time import perf_counter, process_time
from types import CodeType
from typing import Any

from grader.values.encode import ASKED, encode, to_json
from grader.worker import devices, protocol
from grader.worker.building import build, rehearse
from grader.worker.environment import FakeEnvironment
from grader.worker.figures import FigureRecorder
from grader.worker.folder import Files, Folder
from grader.worker.keyboard import Keyboard
from grader.worker.limits import Limits
from grader.worker.meter import Meter
from grader.worker.modules import Modules
from grader.worker.ornaments import OrnamentFinder
from grader.worker.outcomes import describe
from grader.worker.output import Output
from grader.worker.stub_modules import WINDOWS, StubFinder
from grader.worker.suite import run_test

_HEAVY_LOAD = 3000  # steps: past this, a namespace serves all the batches of its program
_FLUSH_SECONDS = 0.05
_CPU_CLOCK_GRAIN = 0.016  # on Windows


class Runner:
    def __init__(self) -> None:
        self._channel = -1
        self._unsent: list[str] = []
        self._recorder: FigureRecorder | None = None
        self._devices = devices.Devices()
        self._stubs = StubFinder(self._devices)
        self._output = Output(self._devices)
        self._keyboard = Keyboard(self._output, self._devices)
        self._folder = Folder()
        self._limits = Limits(self._output, self._devices)
        self._meter = Meter(self._limits)
        self._environment = FakeEnvironment(self._limits)
        self._modules = Modules(self._limits, self._devices, self._announce)
        self._program: dict[str, Any] = {}
        self._kept: dict[str, Any] | None = None
        self._seconds = 0.0
        self._reads_output = False
        self._announced = self._strict = self._holds_files = self._keeps_figures = False
        self._attributes: dict[str, tuple[str, ...]] = {}
        self._shown: list[Any] = []
        vars(builtins).update(
            {
                protocol.METER: self._meter,
                protocol.SCRIPT: self._script,
                protocol.PYTEST: run_test,
                protocol.SHOW: self._show,
                protocol.REHEARSE: rehearse,
            }
        )
        sys.meta_path[:0] = [self._modules, self._stubs]
        sys.meta_path.append(OrnamentFinder())

    def move_in(self, scratch: str, channel: int, setup: dict[str, Any]) -> None:
        self._channel = channel
        self._environment.move_in(scratch, setup["files"])
        self._folder.fill(scratch, setup["files"], setup["essential"])
        if setup["draws"]:
            self._stubs.packages = WINDOWS
            self._recorder = FigureRecorder(setup["pictures"], self._devices)

    def send(self, *line: Any) -> None:
        self._unsent.append(to_json(line))
        self._flush()

    def _announce(self, file: str, line: int) -> None:
        self.send(protocol.LOADING, file, line)
        self._announced = True

    def _flush(self) -> None:
        data = memoryview(("\n".join(self._unsent) + "\n").encode())
        self._unsent.clear()
        while data:
            data = data[os.write(self._channel, data) :]

    def _script(self, typed: list[str], keep_going: bool, given: dict[str, Any]) -> None:
        self._keyboard.type(protocol.fill(line, given) for line in typed)
        self._stubs.forget_turtles()
        try:
            self._modules.run_script(keep_going)
        except EOFError:  # "Press Enter to quit" or "Play again?", once the answer is out
            if self._strict or not self._keyboard.has_answered():
                raise
            self._output.parts.append(ASKED)

    def _show(self, value: object) -> None:
        """As the prompt does with an expression that stands as a statement."""
        if value is not None:
            self._shown.append(encode(value, self._attributes))

    def answer(self, request: dict[str, Any]) -> None:
        if request["program"] is not None:
            self._program, self._kept = marshal.loads(request["program"]), None
        request |= marshal.loads(request["batch"])
        self._strict, self._attributes = request["strict"], request["attributes"]
        self._reads_output = request["reads_output"]
        self._devices.start(request["lifted"])
        self._output.expect(request["printed_room"], request["silent"])
        self._keyboard.type(())
        self._folder.restore(self._folder.provided, look=self._holds_files)
        # Lines in sequence go on from the seed that the file itself may set.
        if request["lifted"] or (request["in_sequence"] and self._program["chance"]):
            self._kept = None
        reused = self._kept is not None
        names = self._kept or self._load(request)
        is_heavy = self._modules.steps_taken > _HEAVY_LOAD
        self._kept = names if is_heavy and not request["lifted"] else None
        scope = _visible(names, request)
        missing = [name for name in request["wanted"] if name not in scope]
        self._unsent.append(to_json((protocol.LOADED, missing, reused)))
        if self._announced:  # or the grader would blame that statement for what follows
            self._flush()
            self._announced = False
        steps, seconds = (0, 0.0) if missing else self._run_cases(scope, request)
        costs = self._meter.finish()
        problems = self._modules.problems[:50]
        met = self._devices.encounters()
        self.send(protocol.END, steps, seconds, costs, problems, _thread._count() > 0, met)

    def _load(self, request: dict[str, Any]) -> dict[str, Any]:
        """A fresh namespace. Files and figures that the file's own tests made are cleared."""
        folder, recorder = self._folder, self._recorder
        self._environment.reset(self._program["imports"])
        self._stubs.forget_turtles()
        if self._program["chance"]:
            self._environment.seed(request["seed"] if request["in_sequence"] else 0)
        if recorder:
            recorder.reset()
        names = self._modules.load(self._program, request["skipped"], request["load_steps"])
        self._note_stand_ins_in_problems()
        self._holds_files = folder.was_written
        left_figures = recorder is not None and recorder.has_open_figures
        if left_figures or (self._holds_files and folder.contents() != folder.provided):
            self._devices.note(devices.LEFTOVERS)
        keeps = devices.LEFTOVERS in self._devices.lifted
        self._keeps_figures = keeps and left_figures
        if not keeps:
            folder.restore(folder.provided)
        return names

    def _note_stand_ins_in_problems(self) -> None:
        if self._modules.problems:
            self._stubs.note_any_in(to_json(self._modules.problems))

    def _run_cases(self, scope: dict[str, Any], request: dict[str, Any]) -> tuple[int, float]:
        limits, most_steps = self._limits, 0
        limits.start(request["steps"])
        if request["setup"]:
            outcome = self._run_case([("", request["setup"])], scope, {}, False)
            if outcome[0] != protocol.VALUE:
                self._unsent.append(to_json(outcome))
                return 0, 0.0
            self._holds_files |= self._folder.was_written
        files = self._folder.contents()
        self._meter.start(request["quiet"], self._program["may_recurse"])
        probes, cases = request["probes"], pickle.loads(request["cases"])
        self._seconds, cpu_at_start, flushed_at = 0.0, process_time(), perf_counter()
        for index, (probe, given) in enumerate(cases):
            if not request["in_sequence"]:
                self._start_afresh(index, scope, request, files)
            scope.update(given)
            self._devices.case = index
            self._keyboard.enters = 0
            limits.start(request["steps"])
            outcome = self._run_case(probes[probe], scope, given, request["reports_arguments"])
            most_steps = max(most_steps, limits.steps_taken())
            self._unsent.append(line := to_json(outcome))
            self._stubs.note_any_in(line)
            if outcome[0] == protocol.STOPPED:
                break
            if request["eager"] or perf_counter() - flushed_at > _FLUSH_SECONDS:
                self._flush()
                flushed_at = perf_counter()
        if self._program["script"]:
            self._note_stand_ins_in_problems()
        # Time spent waiting for a busy processor is not the code's.
        return most_steps, min(self._seconds, process_time() - cpu_at_start + _CPU_CLOCK_GRAIN)

    def _start_afresh(
        self, index: int, scope: dict[str, Any], request: dict[str, Any], files: Files
    ) -> None:
        if index and self._keeps_figures:  # the last case has closed them
            self._folder.restore(self._folder.provided)
            scope.update(_visible(self._load(request), request))
        self._folder.restore(files, look=self._holds_files)
        if self._program["chance"]:
            self._environment.seed(request["seed"] + index)

    def _run_case(
        self,
        calls: list[tuple[str, CodeType]],
        scope: dict[str, Any],
        given: dict[str, Any],
        reports_arguments: bool,
    ) -> list[Any]:
        limits, output = self._limits, self._output
        recorder = None if self._devices.case == devices.WHILE_LOADING else self._recorder
        try:
            if recorder:
                recorder.reset(close=not self._keeps_figures)
            if build(given, scope):
                output.parts.clear()  # only what the call itself prints may count
                output.renew()
            values, self._shown = [], []
            for name, code in calls:
                started = perf_counter()
                value = eval(code, scope)
                self._seconds += perf_counter() - started
                if name:
                    scope[name] = value
                values.append(encode(value, self._attributes))
            values += self._shown
            # What is printed beside a returned value is tracing, unless it was asked for.
            is_read = self._reads_output or None in values
            printed = "".join(output.parts) if output.parts and is_read else ""
            if printed and output.flooded:
                self._devices.note(devices.FLOOD)
                if self._strict:
                    limits.stop("output")
            if limits.reached:
                return describe(None, limits)
            drawn = recorder and encode(recorder.results())
            after = encode(given, self._attributes) if reports_arguments else None
            return [protocol.VALUE, values, printed, after, drawn]
        except BaseException as error:
            return describe(error, limits)


def _visible(names: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    """Only these, so that a student's own `len` or `sorted` never changes what a check means."""
    return {name: names[name] for name in request["visible"] if name in names}
