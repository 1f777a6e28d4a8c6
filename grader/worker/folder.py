"""Puts the worker's folder back as it was, so that no case sees what another one wrote."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from io import FileIO
from typing import Any

Files = dict[str, bytes | None]  # by relative path; None for a folder

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = frozenset(
    {"os.mkdir", "os.remove", "os.rmdir", "os.rename", "os.truncate", "sqlite3.connect"}
)


@cache  # an audit hook cannot be removed, so a process gets only one
def _count_writes() -> list[int]:
    """A counter, which grows whenever this process may have changed a file."""
    count = [0]

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _CHANGES or (event == "open" and arguments[2] & _WRITE_FLAGS):
            count[0] += 1

    sys.addaudithook(hook)
    return count


class Folder:
    def __init__(self) -> None:
        self._writes = _count_writes()
        self._writes_seen = 0
        self._home = ""
        self.provided: Files = {}
        self._current = self.provided

    def fill(self, home: str, files: dict[str, bytes], essential: Collection[str]) -> None:
        self._home = home
        for path, content in files.items():
            try:
                self._add_folders(path)
                self._write(path, content)
                self.provided[path] = content
            except OSError:  # a student's file whose name this system refuses
                if path in essential:
                    raise
        self._writes_seen = self._writes[0]

    def _add_folders(self, path: str) -> None:
        folder = path.rpartition("/")[0]
        if folder and folder not in self.provided:
            self._add_folders(folder)
            self._write(folder, None)
            self.provided[folder] = None

    @property
    def was_written(self) -> bool:
        return self._writes[0] != self._writes_seen

    def contents(self, look: bool = False) -> Files:
        """`look` is for when a file that was opened earlier may have been written since."""
        if look or self.was_written:
            self._current = dict(self._read(""))
            self._writes_seen = self._writes[0]
        return self._current

    def restore(self, wanted: Files, look: bool = False) -> None:
        found = self.contents(look)
        if found is wanted:
            return
        for path, content in found.items():
            if path not in wanted or (content is None) != (wanted[path] is None):
                with suppress(OSError):  # gone with its folder, or still open on Windows
                    remove = shutil.rmtree if content is None else os.remove
                    remove(f"{self._home}/{path}")
        for path, content in wanted.items():
            if path not in found or found[path] != content:
                with suppress(OSError):
                    self._write(path, content)
        self._current, self._writes_seen = wanted, self._writes[0]

    def _write(self, path: str, content: bytes | None) -> None:
        if content is None:
            os.makedirs(f"{self._home}/{path}", exist_ok=True)
            return
        with FileIO(f"{self._home}/{path}", "w") as file:
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]

    def _read(self, folder: str) -> Iterator[tuple[str, bytes | None]]:
        """Each folder comes before what it holds."""
        with suppress(OSError), os.scandir(f"{self._home}/{folder}") as entries:
            for entry in entries:
                path = folder + entry.name
                if entry.is_dir(follow_symlinks=False):
                    yield path, None
                    yield from self._read(f"{path}/")
                else:
                    with suppress(OSError), FileIO(entry.path) as file:
                        yield path, file.readall()
