"""On Linux, forks workers from a clean process that never sees code, inputs or answers."""

from __future__ import annotations

import gc
import os
import signal
import socket
import sys
from itertools import count
from typing import Any, NoReturn

from grader.worker import protocol
from grader.worker.confine import linux
from grader.worker.confine.attributes import Attributes
from grader.worker.main import Worker, preload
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
    Attributes(root).install()
    preload(policy)
    slots = _Slots(linux.prepared(policy, capped))
    gc.freeze()  # or a worker's first collection would copy every shared page
    try:
        while True:
            request, channels, _, _ = socket.recv_fds(control, 4, 1)
            if not request:
                break
            pid = int.from_bytes(request, "big")
            if pid == NEW:
                pid, scratch = slots.fork(control, channels[0])
                control.send(f"{pid} {'' if capped else os.path.relpath(scratch, root)}".encode())
            else:
                slots.end(pid)
    finally:
        slots.end_all()
        remove_folder(root)
        os._exit(0)


class _Slots:
    """Each live worker has a scratch folder of its own, with the ruleset that goes with it."""

    def __init__(self, policy: dict[str, Any]) -> None:
        self._policy, self._capped = policy, policy["capped"]
        self._worker = Worker(policy)
        # A mount cannot carry a rule made beforehand, so the rule goes on the folder above it.
        # That one is read-only, and stays so because seccomp refuses `chmod`.
        self._reusable = self._capped and bool(policy["filter"])
        self._numbers = count()
        self._rulesets: dict[str, int | None] = {}
        self._taken: dict[int, str] = {}
        self._free: list[str] = []

    def fork(self, control: socket.socket, channel: int) -> tuple[int, str]:
        scratch = self._free.pop() if self._free else self._new()
        if self._capped:
            linux.mount_scratch(scratch)
        pid = os.fork()
        if pid == 0:
            try:
                control.close()
                if self._reusable:
                    self._policy["ruleset"] = self._rulesets.pop(scratch)
                for other in filter(None, self._rulesets.values()):
                    os.close(other)
                self._worker.work(open(channel, "rb"), channel, scratch)  # noqa: SIM115
            except BaseException as error:
                os.write(channel, f"{error!r}\n".encode())
            finally:
                os._exit(1)
        os.close(channel)
        self._taken[pid] = scratch
        return pid, scratch

    def _new(self) -> str:
        above = os.path.join(self._policy["root"], str(next(self._numbers)))
        scratch = os.path.join(above, "work") if self._reusable else above
        os.makedirs(scratch)
        if self._reusable:
            os.chmod(above, 0o500)
            self._rulesets[scratch] = linux.ruleset(self._policy, above)
        return scratch

    def end(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        scratch = self._taken.pop(pid)
        if self._capped:
            linux.unmount_scratch(scratch)
        if self._reusable:
            self._free.append(scratch)
        else:
            remove_folder(scratch)

    def end_all(self) -> None:
        for pid in list(self._taken):
            self.end(pid)
        for scratch in self._rulesets:
            os.chmod(os.path.dirname(scratch), 0o700)
