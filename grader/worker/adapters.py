"""Adapts, as they are imported, the libraries that would reach outside the sandbox for nothing."""

from __future__ import annotations

from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from grader.worker.event_loop import use_own_loop


def _use_built_in_types(mimetypes: Any) -> None:
    mimetypes.knownfiles.clear()


def _leave_thread_pools(threadpoolctl: Any) -> None:
    """scikit-learn has it search /proc for pools, which the environment keeps to one thread."""
    threadpoolctl.ThreadpoolController._load_libraries = lambda controller: None


_ADAPTERS: dict[str, Callable[[Any], None]] = {
    "asyncio": use_own_loop,
    "mimetypes": _use_built_in_types,
    "threadpoolctl": _leave_thread_pools,
}


class AdaptingFinder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name in _ADAPTERS else None
        if spec is None:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            _ADAPTERS[name](module)

        loader.exec_module = execute_and_adapt
        return spec
