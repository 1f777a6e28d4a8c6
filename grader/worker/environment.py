"""Stand-ins for the clock, chance and the student's own computer."""

from __future__ import annotations

import builtins
import io
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Any

from grader.worker.limits import Limits
from grader.worker.output import Discard

_CLOCKS = {name: getattr(time, name) for name in ("time", "perf_counter", "monotonic")}
_open, _chdir, _system, _set_depth = io.open, os.chdir, os.system, sys.setrecursionlimit
_CONSOLE_COMMANDS = ("", "cls", "clear", "pause", "color", "title", "mode", "chcp")
# These look for their file without going through `open`.
_OPEN_BY_THEMSELVES = {"numpy": ("loadtxt", "genfromtxt"), "sqlite3": ("connect",)}

MAX_DEPTH = 100_000
_USUAL_DEPTH = 1050  # Python's thousand, on top of the worker's own frames


class FakeEnvironment:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_name: dict[str, str] = {}
        self._home = ""
        self._adapted: set[str] = set()
        self._skipped_seconds = 0.0
        self._entropy = random.Random(0)
        builtins.open = io.open = self._open
        builtins.exit = builtins.quit = sys.exit  # type: ignore[assignment]
        builtins.help = builtins.display = do_nothing  # type: ignore[assignment, attr-defined]
        os.chdir, os.system = self._chdir, _run_command  # type: ignore[assignment]
        sys.setrecursionlimit = _limit_depth
        sys.stderr = Discard()
        time.sleep = self._sleep  # type: ignore[assignment]
        for name, clock in _CLOCKS.items():
            setattr(time, name, self._advanced(clock))
        self._tame_entropy()

    def move_in(self, home: str, files: Iterable[str]) -> None:
        _chdir(home)
        self._home = home
        self._by_name = {path.rpartition("/")[2].casefold(): f"{home}/{path}" for path in files}

    def _is_at_home(self) -> bool:
        try:
            return os.getcwd() == self._home
        except OSError:  # the current folder was removed
            return False

    def reset(self, imports: Iterable[str]) -> None:
        """Before a file is loaded."""
        _set_depth(_USUAL_DEPTH)
        if not self._is_at_home():  # asking costs far less than a move, which the guard checks
            _chdir(self._home)
        for package in (_OPEN_BY_THEMSELVES.keys() - self._adapted).intersection(imports):
            self._adapted.add(package)
            with suppress(ImportError):
                names = vars(import_module(package))
                for name in _OPEN_BY_THEMSELVES[package]:
                    names[name] = self._reading_here(names[name])

    def seed(self, number: int) -> None:
        self._entropy.seed(number)
        random.seed(number)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(number)

    def _tame_entropy(self) -> None:
        """Make unseeded generators repeatable, NumPy's too: it draws on `random._urandom`."""
        seed, entropy = random.Random.seed, self._entropy

        def seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, entropy.getrandbits(64) if a is None else a, version)

        random.Random.seed = seed_repeatably  # type: ignore[assignment]
        random.seed = random._inst.seed
        random._urandom = entropy.randbytes  # type: ignore[attr-defined]

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if type(file) is int and file == 0:
            return sys.stdin.buffer if "b" in mode else sys.stdin
        return _open(self._here(file) if "r" in mode else file, mode, *arguments, **options)

    def _here(self, file: Any) -> Any:
        """A path on the student's own computer stands for the file of that name here."""
        if isinstance(file, str | os.PathLike) and not os.path.exists(file):
            name = str(file).replace("\\", "/").rpartition("/")[2]
            return self._by_name.get(name.casefold(), file)
        return file

    def _reading_here(self, read: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(read)
        def read_here(*arguments: Any, **options: Any) -> Any:
            return read(*map(self._here, arguments[:1]), *arguments[1:], **options)

        return read_here

    def _chdir(self, path: Any) -> None:
        """A folder on the student's own computer stands for this one."""
        with suppress(OSError):
            _chdir(path)

    def _sleep(self, seconds: float) -> None:
        """Move the clocks on instead of waiting."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self._limits.nap()
        self._skipped_seconds += seconds

    def _advanced(self, clock: Callable[[], float]) -> Callable[[], float]:
        return _Clock(lambda: clock() + self._skipped_seconds)


class _Clock:
    """Like a built-in, and unlike a function, it does not become a method in a class."""

    def __init__(self, read: Callable[[], float]) -> None:
        self._read = read

    def __call__(self) -> float:
        return self._read()


def _run_command(command: str) -> int:
    program = re.split(r"[\s>]", str(command).strip().lower())[0]
    return 0 if program in _CONSOLE_COMMANDS else _system(command)


def _limit_depth(limit: int) -> None:
    """Or an endless recursion would take seconds, and end with no line to show."""
    _set_depth(min(limit, MAX_DEPTH))


def do_nothing(*arguments: object, **options: object) -> None:
    pass
