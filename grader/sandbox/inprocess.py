"""A worker inside the student's own Python, for where no process can be started.

It confines nothing, and only the step budget stops it. What it does guarantee is that all
it changes in the interpreter is put back after each request.
"""

from __future__ import annotations

import io
import marshal
import os
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.files import write_atomically
from grader.sandbox.process import Process, ResourceUse, Sandbox
from grader.worker import protocol
from grader.worker.modules import ENTRY_MODULE
from grader.worker.runner import Runner
from grader.worker.scratch import remove_folder
from grader.worker.stub_modules import PLOTTING, WINDOWS

# The modules and classes whose attributes a runner replaces, or a student commonly does.
_PATCHED = (
    *("builtins", "sys", "io", "os", "time", "math", "random", "random:Random"),
    *("asyncio", "numpy", "matplotlib.pyplot", "matplotlib.figure:Figure"),
    "matplotlib._pylab_helpers:Gcf",
)
_ABSENT = object()


class InProcessSandbox(Sandbox):
    def __init__(self, preload: Iterable[str] = ()) -> None:
        _import(preload)

    def start(self) -> Process:
        return _InProcess()


class _InProcess(Process):
    def __init__(self) -> None:
        self.scratch = self._folder = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._replies = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._runner: Runner | None = None
        self._state: _State | None = None
        # Packages that mean something else here than to the notebook, and the worker's own.
        self._private = {ENTRY_MODULE, "__main__", *WINDOWS}
        self._modules = {"__main__": ModuleType("__main__")}

    def send(self, data: bytes) -> None:
        message = protocol.unpack(io.BytesIO(data))
        assert message is not None
        if self._runner is None:
            self._set_up(message)
            return
        if message["program"] is not None:
            program = marshal.loads(message["program"])
            names = (*program["modules"], *program["aliases"])
            self._private |= {name.partition(".")[0] for name in names}
            # Now, so that their state is known from before the runner patches them.
            if "numpy" in program["imports"]:
                _import(["numpy", "numpy.random"])
            _import({"asyncio"}.intersection(program["imports"]))
        with self._switched(), suppress(Exception):  # a reply cut short reads as a crash
            self._runner.answer(message)

    def _set_up(self, setup: dict[str, Any]) -> None:
        self._private |= {Path(name).stem for name in setup["essential"] if name.endswith(".py")}
        self._private -= sys.stdlib_module_names - WINDOWS - {"__main__"}
        if not setup["draws"]:
            self._private |= PLOTTING
        with self._switched():
            os.chdir(self._folder)
            for name, content in setup["files"].items():
                write_atomically(Path(name), content)
            sys.meta_path, sys.path = sys.meta_path[:], sys.path[:]
            os._exit = sys.exit  # type: ignore[assignment]
            if figures := _holder("matplotlib._pylab_helpers:Gcf"):
                figures.figs = type(figures.figs)()  # the notebook's stay open
            self._runner = Runner()
            self._runner.move_in(self._folder, self._replies.fileno(), setup)
            self._runner.send(protocol.READY, [])

    @contextmanager
    def _switched(self) -> Iterator[None]:
        notebook, hidden = _State(), self._swap_modules(self._modules)
        try:
            if self._state:
                self._state.restore()
            yield
        finally:
            try:
                self._state = _State()
            finally:
                notebook.restore()
                self._modules = self._swap_modules(hidden)

    def _swap_modules(self, others: dict[str, ModuleType]) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self._private]
        taken = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(others)
        return taken

    def receive(self, timeout: float) -> bytes | None:
        self._replies.seek(0)
        data = self._replies.read()
        self._replies.seek(0)
        self._replies.truncate()
        return data

    def usage(self) -> ResourceUse:
        """No time at all: in a browser, `process_time` runs on while the computer is busy."""
        return ResourceUse(0.0, asleep=False)

    def end(self) -> None:
        self._replies.close()
        remove_folder(self._folder)


class _State:
    def __init__(self) -> None:
        self._names = [(h, dict(vars(h))) for h in map(_holder, _PATCHED) if h]
        self._folder, self._depth = os.getcwd(), sys.getrecursionlimit()
        self._environment = dict(os.environ)
        self._chance = random.getstate()
        numpy_random = _holder("numpy.random")
        self._numpy_chance = numpy_random and numpy_random.get_state()

    def restore(self) -> None:
        for holder, saved in self._names:
            now = dict(vars(holder))
            for name in now.keys() - saved.keys():
                if not isinstance(now[name], ModuleType):  # a submodule is imported only once
                    delattr(holder, name)
            for name, value in saved.items():
                if now.get(name, _ABSENT) is not value:
                    setattr(holder, name, value)
        os.chdir(self._folder)
        sys.setrecursionlimit(self._depth)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        random.setstate(self._chance)
        if self._numpy_chance:
            _holder("numpy.random").set_state(self._numpy_chance)


def _holder(path: str) -> Any:
    """None unless it is imported already."""
    name, _, attribute = path.partition(":")
    module = sys.modules.get(name)
    return vars(module).get(attribute) if module and attribute else module


def _import(names: Iterable[str]) -> None:
    for name in names:
        with suppress(ImportError):
            import_module(name)
