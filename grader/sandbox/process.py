"""What the grader needs from a worker, however it was started."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import grader

PACKAGE_HOME = str(Path(grader.__file__).parent.parent)

# What a worker inherits: only what Python and NumPy may need in order to start.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_FIXED = {
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's `n_jobs` then needs no other process
    "USER": "student",
    "USERNAME": "student",
}


@dataclass(frozen=True)
class ResourceUse:
    cpu_seconds: float
    asleep: bool  # as far as the system tells; a worker kept from a busy processor is not
    over_memory: bool = False  # past its memory limit, on a system that does not enforce it


class Process(ABC):
    scratch: str | None  # its folder, whose size must be polled; None if the kernel caps it
    max_idle_seconds = 1.5

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Never blocks for long, and never fails: a dead worker shows in `receive`."""

    @abstractmethod
    def receive(self, timeout: float) -> bytes | None:
        """None if nothing came in time; empty once the worker has gone."""

    @abstractmethod
    def usage(self) -> ResourceUse: ...

    @abstractmethod
    def end(self) -> None: ...


class Sandbox(ABC):
    @abstractmethod
    def start(self) -> Process: ...

    def close(self) -> None:  # noqa: B027
        """End what is left running."""


def python_command(module: str, function: str) -> list[str]:
    # A virtual environment's python.exe only launches the real one, outside our Job Object.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    # The folder that holds the package is searched for it alone, so that a teacher's own
    # `random.py` beside it or in the current folder is never imported.
    bootstrap = (
        "import sys; sys.path[0] = sys.argv[1]; import grader; del sys.path[0]; "
        f"from {module} import {function}; {function}()"
    )
    return [python, "-S", "-c", bootstrap, PACKAGE_HOME]


def environment(hash_seed: int) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    # Fixed, or the order of a set, and a mark with it, would vary.
    return inherited | _FIXED | {"PYTHONHASHSEED": str(hash_seed)}
