"""Processes that each build one costly object, and keep it for all the calls that they answer.

`multiprocessing` is not used because, where it cannot fork, it runs the calling script again in
each process, and imports from the current folder, which may hold students' files.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import IO, Any, Generic, NoReturn, Protocol, TypeVar

from grader.sandbox.process import PACKAGE_HOME

# Modules and syntax trees are many small objects, which Python would scan over and over.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_BOOTSTRAP = (
    "import sys; sys.path[0] = sys.argv[1]; import grader; sys.path[:] = sys.argv[2:]; "
    f"import os; from {__name__} import serve; serve(os.dup(0), os.dup(1))"
)


class Closable(Protocol):
    def close(self) -> None: ...


Kept = TypeVar("Kept", bound=Closable)
Result = TypeVar("Result")


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(Generic[Kept]):
    """It starts with the first call. A process that dies fails its own call, and is replaced."""

    def __init__(self, size: int, build: Callable[[], Kept]) -> None:
        self._size, self._build = max(size, 1), pickle.dumps(build)
        self._threads = ThreadPoolExecutor(self._size)  # each waits for one process's reply
        self._children: list[_Child] = []
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        self._changing = threading.Lock()
        self._is_killed = False

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """`function` is given the object that its process keeps, then the arguments."""
        while len(self._children) < self._size:
            self._add_child()
        return self._threads.submit(self._call, function, arguments)

    def _add_child(self) -> None:
        child = _Child(self._build)
        self._children.append(child)
        self._idle.put(child)

    def _call(self, function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        request, child = pickle.dumps((function, arguments)), self._idle.get()
        try:
            error, result = child.ask(request)
        except (OSError, EOFError, pickle.UnpicklingError) as lost:
            with self._changing:
                if not self._is_killed:
                    child.end(at_once=True)
                    child.start()
            raise ChildProcessError("a process of the grader ended unexpectedly") from lost
        finally:
            self._idle.put(child)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self, at_once: bool = False) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if at_once:
            with self._changing:
                self._is_killed = True
                for child in self._children:
                    child.kill()
        self._threads.shutdown()
        for child in self._children:
            child.send(pickle.dumps(None))
        while self._children:
            self._children.pop().end(at_once)


class _Child:
    _requests: IO[bytes]
    _replies: IO[bytes]
    kill: Callable[[], object]
    _wait: Callable[[], object]

    def __init__(self, build: bytes) -> None:
        self._build = build
        self.start()

    def start(self) -> None:
        self._unsent = self._build  # it goes with the first call, so that starting never waits
        # A fork saves importing everything again, but would copy the locks of other threads.
        if sys.platform == "linux" and threading.active_count() == 1:
            self._fork()
        else:
            self._spawn()

    def _fork(self) -> None:
        if sys.platform != "linux":  # type checkers understand this, and not an `assert`
            raise NotImplementedError
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        if (pid := os.fork()) == 0:
            os.close(requests)
            os.close(replies)
            serve(their_input, their_output)
        os.close(their_input)
        os.close(their_output)
        self._requests, self._replies = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        self.kill, self._wait = lambda: os.kill(pid, signal.SIGKILL), lambda: os.waitpid(pid, 0)

    def _spawn(self) -> None:
        process = subprocess.Popen(
            [sys.executable, "-c", _BOOTSTRAP, PACKAGE_HOME, *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self.kill, self._wait = process.kill, process.wait

    def send(self, request: bytes) -> None:
        with suppress(OSError):  # a process that has gone shows in its reply
            self._requests.write(self._unsent + request)
            self._requests.flush()
        self._unsent = b""

    def ask(self, request: bytes) -> Any:
        self.send(request)
        return pickle.load(self._replies)

    def end(self, at_once: bool) -> None:
        if at_once:
            self.kill()
        with suppress(ChildProcessError):  # the host may collect all of its children itself
            self._wait()
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()


def serve(requests: int, replies: int) -> NoReturn:
    """All that a process of the pool does. It never returns into the program that forked it."""
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        for standard_stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), standard_stream)
        calls: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=_receive, args=(requests, calls), daemon=True).start()
        _answer(calls, os.fdopen(replies, "wb"))
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _receive(requests: int, calls: SimpleQueue[Any]) -> None:
    """In a thread, so that the process ends with its parent even in the middle of a call."""
    try:
        stream = os.fdopen(requests, "rb")
        while True:
            calls.put(pickle.load(stream))
    finally:
        os._exit(1)


def _answer(calls: SimpleQueue[Any], replies: IO[bytes]) -> None:
    build = calls.get()

    @cache
    def kept() -> Any:
        built = build()
        gc.freeze()
        return built

    for function, arguments in iter(calls.get, None):
        try:
            reply = pickle.dumps((None, function(kept(), *arguments)))
        except Exception as error:
            error.__notes__ = [traceback.format_exc()]  # a traceback itself cannot be pickled
            reply = pickle.dumps((error, None))
        replies.write(reply)
        replies.flush()
    if kept.cache_info().currsize:
        kept().close()
