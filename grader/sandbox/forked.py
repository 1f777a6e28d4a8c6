"""Linux: workers forked by `grader.worker.forkserver`."""

from __future__ import annotations

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.errors import SandboxError
from grader.message import Message
from grader.sandbox.process import Process, ResourceUse, Sandbox, environment, python_command
from grader.worker import protocol

assert sys.platform == "linux"

_SEND_SECONDS = 30


class ForkingSandbox(Sandbox):
    def __init__(self, policy: dict[str, Any]) -> None:
        self._root = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                [*python_command("grader.worker.forkserver", "serve"), str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=environment(policy["hash_seed"]),
                cwd=self._root,
                start_new_session=True,  # it outlives a Ctrl-C just long enough to clean up
            )
        assert self._server.stdin
        with suppress(BrokenPipeError), self._server.stdin as stream:
            stream.write(protocol.pack(policy | {"root": self._root}))

    def start(self) -> Process:
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                socket.send_fds(self._control, [bytes(4)], [theirs.fileno()])
            pid, folder = self._control.recv(64).decode().split(" ")
        except (OSError, ValueError) as error:
            ours.close()
            raise SandboxError(Message.of("sandbox.no_start", detail=error)) from error
        scratch = os.path.join(self._root, folder) if folder else None
        return _Forked(ours, int(pid), scratch, self._control)

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)  # a forked grader may hold this socket too
        self._control.close()
        self._server.wait()


class _Forked(Process):
    def __init__(
        self, channel: socket.socket, pid: int, scratch: str | None, control: socket.socket
    ) -> None:
        self._channel, self._pid, self._control = channel, pid, control
        self.scratch = scratch

    def send(self, data: bytes) -> None:
        self._channel.settimeout(_SEND_SECONDS)
        with suppress(OSError):
            self._channel.sendall(data)

    def receive(self, timeout: float) -> bytes | None:
        self._channel.settimeout(timeout)
        try:
            return self._channel.recv(1 << 17)
        except TimeoutError:
            return None
        except OSError:
            return b""

    def usage(self) -> ResourceUse:
        # proc(5): after the name come the state, then in 12th and 13th place the CPU ticks.
        fields = Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b")")[2].split()
        ticks = int(fields[11]) + int(fields[12])
        return ResourceUse(ticks / os.sysconf("SC_CLK_TCK"), asleep=fields[0] in b"STZ")

    def end(self) -> None:
        self._channel.close()
        with suppress(OSError):
            self._control.send(self._pid.to_bytes(4, "big"))
