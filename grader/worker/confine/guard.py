"""An audit hook that refuses files, sockets and processes, on every system.

It stops accidents and casual tries. Determined code can get round any such hook: only
the kernel's layers are a boundary.
"""

from __future__ import annotations

import os
import sys
from typing import Any

_REFUSED = (
    *("socket.", "subprocess.", "_posixsubprocess.", "_winapi.", "winreg.", "webbrowser."),
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    *("os.link", "os.symlink", "os.chown", "os.setxattr", "pty.", "signal.pthread_kill"),
    *("gc.get_objects", "gc.get_referrers", "gc.get_referents", "resource.", "sqlite3.load"),
    *("ctypes.dlopen", "ctypes.dlsym", "ctypes.call_function", "cpython.PyInterpreterState_New"),
)
# The number of leading arguments that are paths.
_WRITES = {
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.chmod"), 1),
    **dict.fromkeys(("os.utime", "os.chdir", "sqlite3.connect"), 1),
    "os.rename": 2,
}
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def _folder(path: str) -> str:
    return os.path.normcase(path).rstrip(os.sep) + os.sep


class Guard:
    def __init__(self, policy: dict[str, Any]) -> None:
        self._readable = tuple(map(_folder, policy["readable"]))
        self._listable = frozenset(map(_folder, policy["listable"]))

    def install(self, scratch: str) -> None:
        """`scratch` is a real path, with no link in it."""
        # The hook reads only these locals, which code outside this function cannot rebind.
        refused, writes, write_flags, separator = _REFUSED, dict(_WRITES), _WRITE_FLAGS, os.sep
        realpath, normcase, decode = os.path.realpath, os.path.normcase, os.fsdecode
        writable, readable, listable = _folder(scratch), self._readable, self._listable
        devnull = os.devnull

        def check(path: Any, writing: bool, listing: bool = False) -> None:
            if isinstance(path, int) or path == devnull:
                return
            real = normcase(realpath(decode(path))).rstrip(separator) + separator
            if real.startswith(writable) or (listing and real in listable):
                return
            if writing or not real.startswith(readable):
                raise PermissionError(13, "not allowed while grading", decode(path))

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open":
                check(arguments[0], bool(arguments[2] & write_flags))
            elif event in ("os.listdir", "os.scandir"):
                check(arguments[0] or ".", False, True)
            elif event in writes:
                for path in arguments[: writes[event]]:
                    check(path, True)
            elif event.startswith(refused):
                raise PermissionError(13, "not allowed while grading", event)

        sys.addaudithook(hook)
