"""Modes and dates of the files in scratch folders, on Linux.

Landlock cannot keep `chmod` and `utime` to one folder, so seccomp refuses both everywhere. What
code asks for its own files is remembered here instead, and shown by `os.stat` and `os.scandir`.
"""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_stat, _scandir, _chmod, _utime = os.stat, os.scandir, os.chmod, os.utime
_SECOND = 10**9


class Attributes:
    def __init__(self, root: str) -> None:
        """`root` is a real path, and holds the scratch folders."""
        self._root = os.path.join(root, "")
        self._modes: dict[int, int] = {}  # by inode
        self._dates: dict[int, tuple[int, int]] = {}
        self._device: int | None = None  # known once something has been asked for

    def install(self) -> None:
        """Before any library is imported, as some keep these functions under their own names."""
        for name in ("chmod", "fchmod", "utime", "stat", "lstat", "scandir"):
            real, ours = getattr(os, name), getattr(self, name)
            setattr(os, name, ours)
            for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
                if real in able:
                    able.add(ours)

    def chmod(self, path: Any, mode: int, **options: Any) -> None:
        if self._is_left_to_us(_chmod, path, mode, options):
            self._modes[self._inode(path, options)] = stat.S_IMODE(mode)

    def fchmod(self, fd: int, mode: int) -> None:
        self.chmod(fd, mode)

    def utime(self, path: Any, times: Any = None, **options: Any) -> None:
        if self._is_left_to_us(_utime, path, times, options):
            dates = options.pop("ns", (time.time_ns(),) * 2)
            if times:
                dates = tuple(int(seconds * _SECOND) for seconds in times)
            self._dates[self._inode(path, options)] = dates

    def stat(self, path: Any, **options: Any) -> os.stat_result:
        return self._as_asked(_stat(path, **options))

    def lstat(self, path: Any, **options: Any) -> os.stat_result:
        return self._as_asked(_stat(path, follow_symlinks=False, **options))

    def scandir(self, path: Any = None) -> Any:
        entries = _scandir(path)
        return entries if self._device is None else _Listing(entries, self._as_asked)

    def _is_left_to_us(self, change: Any, path: Any, value: Any, options: dict[str, Any]) -> bool:
        """Tries the real call, which checks its arguments and tells the audit hooks."""
        try:
            change(path, value, **options)
        except PermissionError as refusal:
            name = f"/proc/self/fd/{path}" if isinstance(path, int) else os.fsdecode(path)
            if refusal.errno == errno.EPERM and os.path.realpath(name).startswith(self._root):
                return True
            raise
        return False

    def _inode(self, path: Any, options: dict[str, Any]) -> int:
        status = _stat(path, **options)
        if self._device is None:
            self._device = status.st_dev
            sys.addaudithook(self._forget)
        return status.st_ino

    def _forget(self, event: str, arguments: tuple[Any, ...]) -> None:
        """A write gives a file a new date, and a new file may take a removed one's inode."""
        with suppress(OSError):
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._dates.pop(_stat(arguments[0]).st_ino, None)
            elif event in ("os.remove", "os.rmdir"):
                path, folder = arguments
                inode = _stat(path, dir_fd=None if folder == -1 else folder).st_ino
                self._dates.pop(inode, None)
                self._modes.pop(inode, None)

    def _as_asked(self, status: os.stat_result) -> os.stat_result:
        if status.st_dev != self._device:
            return status
        reduced: Any = status.__reduce__()
        fields, named = list(reduced[1][0]), reduced[1][1]
        if status.st_ino in self._modes:
            fields[stat.ST_MODE] = stat.S_IFMT(status.st_mode) | self._modes[status.st_ino]
        if status.st_ino in self._dates:
            read, written = self._dates[status.st_ino]
            fields[stat.ST_ATIME], fields[stat.ST_MTIME] = read // _SECOND, written // _SECOND
            named |= {"st_atime": read / _SECOND, "st_atime_ns": read}
            named |= {"st_mtime": written / _SECOND, "st_mtime_ns": written}
        return os.stat_result(fields, named)


_Shown = Callable[[os.stat_result], os.stat_result]


class _Listing:
    def __init__(self, entries: Any, shown: _Shown) -> None:
        self._entries, self._shown = entries, shown

    def __iter__(self) -> _Listing:
        return self

    def __next__(self) -> _Entry:
        return _Entry(next(self._entries), self._shown)

    def close(self, *error: object) -> None:
        self._entries.close()

    __enter__, __exit__ = __iter__, close


class _Entry:
    def __init__(self, entry: os.DirEntry[Any], shown: _Shown) -> None:
        self._entry, self._shown = entry, shown

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)

    def __fspath__(self) -> Any:
        return self._entry.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return self._shown(self._entry.stat(follow_symlinks=follow_symlinks))
