"""Folders and zips as flat lists of files, read only on demand. No link is ever followed."""

from __future__ import annotations

import io
import os
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from grader.model.submission import Submission
from grader.source.contents import is_code_name
from grader.source.folders import (
    among_tools,
    depth_in_tool_folder,
    is_tool_folder,
    may_be_data,
    may_hold_work,
)
from grader.text import decode

MAX_FILE_BYTES = 20 << 20
MAX_STUDENT_BYTES = 64 << 20
MAX_STUDENT_FILES = 2000
MAX_ARCHIVE_BYTES = 2 << 30
MAX_ARCHIVE_FILES = 200_000
MAX_ZIP_NESTING = 3
MAX_FOLDER_NESTING = 20

UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)

_CLUTTER = frozenset({"__macosx", "thumbs.db", "desktop.ini"})
_JUNCTION = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT: on Windows, a link that is not called one
_UTF_8_NAMES = 0x800
_UNICODE_PATH = 0x7075
_MAX_LISTED = 10 * MAX_STUDENT_FILES


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes] | None  # None for a link
    modified: float | None = None

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def under(self, depth: int) -> File:
        return replace(self, parts=self.parts[depth:])


def is_clutter(name: str) -> bool:
    """Of an entry in a class: it is no student."""
    return name.startswith("~$") or name.lower() in _CLUTTER or is_tool_folder(name)


def may_be_work(parts: Sequence[str]) -> bool:
    """Of a file. In a folder such as `venv`, only code and what may be its data."""
    *folders, name = parts
    if name.startswith(("._", "~$")) or not may_hold_work(folders):
        return False
    is_own = depth_in_tool_folder(folders) == 0
    return is_code_name(name) or (not is_clutter(name) and (is_own or may_be_data(parts)))


def holds_code(path: str) -> bool:
    """Whether it is code, or a zip that may hold some."""
    return is_code_name(path) or path.lower().endswith(".zip")


def own_files(files: Iterable[File]) -> list[File]:
    """Without those that a tool may have written."""
    files = list(files)
    aside = among_tools([file.path for file in files])
    return [file for file in files if file.path not in aside]


def clean_name(name: str) -> str:
    # A name that is not UTF-8 on disk reaches Python with lone surrogates in it.
    text = name if name.isascii() or name.isprintable() else decode(os.fsencode(name)) or "?"
    return unicodedata.normalize("NFC", text)


def entry_file(entry: os.DirEntry[str] | Path, parts: tuple[str, ...]) -> File | None:
    """None for a true folder."""
    try:
        status = os.lstat(entry)
    except OSError:
        return unreadable(parts)
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
        return File(parts, 0, None)
    if stat.S_ISDIR(status.st_mode):
        return None
    read = Path(entry).read_bytes if stat.S_ISREG(status.st_mode) else _refuse
    return File(parts, status.st_size, read, status.st_mtime)


def folder_files(folder: str | Path, parts: tuple[str, ...] = ()) -> Iterator[File]:
    try:
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: (entry.is_dir(), entry.name))
    except OSError:
        yield unreadable((*parts, ""))
        return
    for entry in entries:
        inside = (*parts, clean_name(entry.name))
        if file := entry_file(entry, inside):
            if may_be_work(inside):
                yield file
        elif may_hold_work(inside):
            if len(inside) < MAX_FOLDER_NESTING:
                yield from folder_files(entry.path, inside)
            else:
                yield unreadable((*inside, ""))


def unreadable(parts: tuple[str, ...]) -> File:
    return File(parts, 0, _refuse)


def _refuse() -> bytes:
    raise OSError


def zip_files(source: Path | IO[bytes], parts: tuple[str, ...] = ()) -> list[File]:
    archive = zipfile.ZipFile(source)
    files = []
    for info in archive.infolist():
        name = _member_name(info)
        # Nothing is extracted, so `..` and absolute paths only need to be made harmless as names.
        inside = [p for p in name.replace("\\", "/").split("/") if p not in ("", ".", "..")]
        if info.is_dir() or name.endswith("\\") or not inside or not may_be_work(inside):
            continue
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        read = None if is_link else partial(_read_member, archive, info)
        path = (*parts, *(clean_name(part).replace(":", "_") for part in inside))
        files.append(File(path, info.file_size, read, _zip_time(info)))
    return files


def _member_name(info: zipfile.ZipInfo) -> str:
    """7-Zip and WinRAR add the true name in a field of its own, which Python reads from 3.12 on."""
    if info.flag_bits & _UTF_8_NAMES:
        return info.filename
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[1:5] == struct.pack("<L", zlib.crc32(raw)):
            raw = field[5:] or raw
            break
    return raw.decode() if raw.isascii() else decode(raw, ("utf_8", "cp850")) or info.filename


def _zip_time(info: zipfile.ZipInfo) -> float | None:
    try:
        return datetime(*info.date_time).timestamp()
    except (ValueError, OSError):
        return None


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError  # the other methods cannot be stopped at a size
    with archive.open(info) as member:
        return member.read(info.file_size)


def read_submission(student: str, files: Iterator[File] | list[File]) -> Submission:
    """Reads the files, opening zips on the way. Code comes first when room runs short."""
    found: dict[str, bytes] = {}
    links, oversized, damaged = list[str](), list[str](), list[str]()
    room, slots = MAX_STUDENT_BYTES, MAX_STUDENT_FILES
    level = list(islice(files, _MAX_LISTED + 1))
    if len(level) > _MAX_LISTED:  # what was not even listed could be anything
        oversized.append(f"{level.pop().path}…/")
    for depth in range(MAX_ZIP_NESTING + 1):
        inner: list[File] = []
        for file in _by_worth(level):
            is_zip = file.path.lower().endswith(".zip")
            has_room = slots > 0 and file.size <= min(room, MAX_FILE_BYTES)
            if file.read is None:
                links.append(file.path)
            elif not has_room or (is_zip and depth == MAX_ZIP_NESTING):
                oversized.append(file.path)
            else:
                room, slots = room - file.size, slots - 1
                try:
                    if is_zip:
                        folder = (*file.parts[:-1], file.parts[-1][: -len(".zip")])
                        inner += zip_files(io.BytesIO(file.read()), folder)
                    else:
                        found[_unused(file.path, found)] = file.read()
                except UNREADABLE:
                    damaged.append(file.path)
        level = inner
    return Submission(student, found, tuple(links), tuple(oversized), tuple(damaged))


def _by_worth(files: list[File]) -> list[File]:
    """Without the links and programs of an environment, and with the likeliest work first."""
    aside = among_tools([file.path for file in files])
    has_strays = any(map(holds_code, aside))

    def is_kept(file: File) -> bool:
        if file.path not in aside:
            return True
        is_data = has_strays and may_be_data(file.parts) and file.size <= MAX_FILE_BYTES
        return file.read is not None and (is_code_name(file.path) or is_data)

    def rank(file: File) -> tuple[bool, bool, int, int]:
        return not holds_code(file.path), file.path in aside, len(file.parts), file.size

    return sorted(filter(is_kept, files), key=rank)


def _unused(path: str, taken: dict[str, bytes]) -> str:
    """A zip may hold two files of one name."""
    return f"{len(taken)}/{path}" if path in taken else path
