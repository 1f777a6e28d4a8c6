"""An audit hook that refuses files, sockets and processes, on every system.

It stops accidents and casual tries. Determined code can get round any such hook: only
the kernel's layers are a boundary.
"""

from __future__ import annotations

import errno
import os
import sys
from typing import Any, NoReturn

_REFUSED = (
    *("socket.", "subprocess.", "_posixsubprocess.", "_winapi.", "winreg.", "webbrowser."),
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    *("os.link", "os.symlink", "os.chown", "os.setxattr", "pty.", "signal.pthread_kill"),
    *("gc.get_objects", "gc.get_referrers", "gc.get_referents", "resource.", "sqlite3.load"),
    *("ctypes.dlopen", "ctypes.dlsym", "ctypes.call_function", "cpython.PyInterpreterState_New"),
)
# Of these, what an installed library may do: dateutil, colorama and scikit-learn all need some.
_FOR_LIBRARIES = (
    *("ctypes.", "winreg.ConnectRegistry", "winreg.OpenKey", "winreg.Enum", "winreg.Query"),
    "socket.gethostname",
)
# For each leading argument that is a path, whether it may be a new one.
_WRITES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.truncate", "os.chmod", "os.utime"), (False,)),
    **dict.fromkeys(("os.mkdir", "sqlite3.connect"), (True,)),
    "os.chdir": (False,),
    "os.rename": (False, True),
}
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def _folder(path: str) -> str:
    return os.path.normcase(path).rstrip(os.sep) + os.sep


class Guard:
    def __init__(self, policy: dict[str, Any]) -> None:
        self._readable = tuple(map(_folder, policy["readable"]))
        self._listable = frozenset(map(_folder, policy["listable"]))
        self._libraries = tuple(map(_folder, policy["path"]))

    def install(self, scratch: str) -> None:
        """`scratch` is a real path, with no link in it."""
        # The hook reads only these locals, which code outside this function cannot rebind.
        refused, writes, write_flags, separator = _REFUSED, dict(_WRITES), _WRITE_FLAGS, os.sep
        realpath, normcase, decode = os.path.realpath, os.path.normcase, os.fsdecode
        writable, readable, listable = _folder(scratch), self._readable, self._listable
        devnull, lstat, dirname, get_frame = os.devnull, os.lstat, os.path.dirname, sys._getframe
        for_libraries, libraries, create = _FOR_LIBRARIES, self._libraries, os.O_CREAT
        of_ctypes = tuple(_folder(library + "ctypes") for library in libraries)
        of_grader = tuple(_folder(library + "grader") for library in libraries)

        def refuse(what: str) -> NoReturn:
            raise PermissionError(errno.EACCES, "not allowed while grading", what)

        def check(path: Any, writing: bool, listing: bool = False, making: bool = False) -> None:
            if isinstance(path, int) or path == devnull:
                return
            name = decode(path)
            real = normcase(realpath(name)).rstrip(separator) + separator
            if real.startswith(writable) or (listing and real in listable):
                return
            if writing or not real.startswith(readable):
                # A path that leads nowhere fails as it does in plain Python.
                lstat((dirname(real[:-1]) or separator) if making else name)
                refuse(name)

        def is_from_a_library() -> bool:
            """Looks past `import`, and past ctypes unless it is itself being imported."""
            frame: Any = get_frame(2)
            while frame:
                file = normcase(frame.f_code.co_filename)
                in_ctypes = file.startswith(of_ctypes) and frame.f_code.co_name != "<module>"
                if not in_ctypes and not file.startswith("<frozen importlib"):
                    return file.startswith(libraries) and not file.startswith(of_grader)
                frame = frame.f_back
            return False

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open":
                path, _, flags = arguments
                check(path, bool(flags & write_flags), making=bool(flags & create))
            elif event in ("os.listdir", "os.scandir"):
                check(arguments[0] or ".", False, listing=True)
            elif event in writes:
                for place, making in enumerate(writes[event]):
                    check(arguments[place], True, making=making)
            elif event.startswith(refused) and not (
                event.startswith(for_libraries) and is_from_a_library()
            ):
                refuse(event)

        sys.addaudithook(hook)
