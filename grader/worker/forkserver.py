"""On Linux, forks workers from a clean process that never sees code, inputs or answers."""

from __future__ import annotations

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any, NoReturn

from grader.worker import protocol
from grader.worker.confine import linux
from grader.worker.main import work
from grader.worker.scratch import remove_folder

assert sys.platform == "linux"

# A request is a process id: that worker is ended. NEW asks for a worker instead.
NEW = 0


def serve() -> NoReturn:
    control = socket.socket(fileno=int(sys.argv[-1]))
    policy = protocol.unpack(sys.stdin.buffer)
    assert policy is not None
    sys.path[:] = policy["path"]
    root = policy["root"]
    capped = linux.enter_own_namespace(root)
    for module in policy["preload"]:
        with suppress(Exception):
            __import__(module)
    linux.prepare(policy)
    gc.freeze()  # or a worker's first collection would copy every shared page
    scratches: dict[int, str] = {}
    try:
        for number in range(sys.maxsize):
            request, channels, _, _ = socket.recv_fds(control, 4, 1)
            if not request:
                break
            pid = int.from_bytes(request, "big")
            if pid != NEW:
                _end(pid, scratches.pop(pid), capped)
                continue
            scratch = os.path.join(root, str(number))
            os.mkdir(scratch)
            if capped:
                linux.mount_scratch(scratch)
            pid = _fork(control, channels[0], scratch, policy)
            scratches[pid] = scratch
            control.send(f"{pid} {'' if capped else number}".encode())
    finally:
        for pid, scratch in scratches.items():
            _end(pid, scratch, capped)
        remove_folder(root)
        os._exit(0)


def _fork(control: socket.socket, channel: int, scratch: str, policy: dict[str, Any]) -> int:
    pid = os.fork()
    if pid == 0:
        try:
            control.close()
            work(open(channel, "rb"), channel, scratch, policy)  # noqa: SIM115
        except BaseException as error:
            os.write(channel, f"{error!r}\n".encode())
        finally:
            os._exit(1)
    os.close(channel)
    return pid


def _end(pid: int, scratch: str, capped: bool) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    if capped:
        linux.unmount_scratch(scratch)
    remove_folder(scratch)
