"""Adapts, as they are imported, the libraries that would otherwise be at odds with the sandbox."""

from __future__ import annotations

import builtins
import sys
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.worker.event_loop import use_own_loop
from grader.worker.protocol import CAUGHT

_LEAST_REAL_WAIT = 0.3
_SPEED_UP = 20
_IDLE_CPU_SECONDS = 0.02


def _use_built_in_types(mimetypes: Any) -> None:
    mimetypes.knownfiles.clear()


def _leave_thread_pools(threadpoolctl: Any) -> None:
    """scikit-learn has it search /proc for pools, which the environment keeps to one thread."""
    threadpoolctl.ThreadpoolController._load_libraries = lambda controller: None


def _keep_threads_off_pipes(pools: Any) -> None:
    """`ThreadPool` wakes its own manager through a pipe and a semaphore, as a `Pool` does."""
    notifier = type("Notifier", (pools.queue.SimpleQueue,), {"_reader": None})

    def start(
        pool: Any, processes: Any = None, initializer: Any = None, initargs: Any = ()
    ) -> None:
        context = SimpleNamespace(SimpleQueue=notifier)
        pools.Pool.__init__(pool, processes, initializer, initargs, context=context)

    pools.ThreadPool.__init__ = start
    pools.Pool._wait_for_updates = staticmethod(lambda sentinels, changes: changes.get())


def _adapt_threads(threading: Any) -> None:
    """What ends a thread may be an obstacle. A long `Timer` must not pass for a hang."""
    wait = threading.Event.wait

    def wait_briefly(event: Any, timeout: float | None = None) -> Any:
        if timeout is None or timeout <= 2 * _LEAST_REAL_WAIT:
            return wait(event, timeout)
        end = time.monotonic() + timeout
        while (left := end - time.monotonic()) > 0:
            used = time.process_time()
            # A longer wait stays longer, so that timers keep their order.
            if wait(event, min(left, _LEAST_REAL_WAIT + min(left / _SPEED_UP, 1))):
                return True
            if time.process_time() - used < _IDLE_CPU_SECONDS:  # no thread is at work
                time.sleep(max(end - time.monotonic(), 0))
        return False

    threading.Event.wait = wait_briefly
    threading.excepthook = lambda details: _note_caught()


def _adapt_suppress(contextlib: Any) -> None:
    """In a student's file, which has no location, `with suppress(...)` counts as an `except`."""
    leave = contextlib.suppress.__exit__

    def note_and_leave(manager: object, kind: object, *details: object) -> Any:
        if kind and not getattr(sys._getframe(1).f_globals.get("__spec__"), "origin", None):
            _note_caught()
        return leave(manager, kind, *details)

    contextlib.suppress.__exit__ = note_and_leave


def _note_caught() -> None:
    getattr(builtins, CAUGHT)()


_ADAPTERS: dict[str, Callable[[Any], None]] = {
    "asyncio": use_own_loop,
    "contextlib": _adapt_suppress,
    "mimetypes": _use_built_in_types,
    "multiprocessing.pool": _keep_threads_off_pipes,
    "threading": _adapt_threads,
    "threadpoolctl": _leave_thread_pools,
}


def adapt_libraries() -> None:
    for name in _ADAPTERS.keys() & sys.modules.keys():
        _ADAPTERS[name](sys.modules[name])
    sys.meta_path.insert(0, _AdaptingFinder())


class _AdaptingFinder:
    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _ADAPTERS else None
        if spec is None:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            _ADAPTERS[name](module)

        loader.exec_module = execute_and_adapt
        return spec
