"""Reads a Git repository without trusting it.

Git is never run in a student's repository, whose settings could name programs to start. It runs in
an empty one of our own that borrows the student's objects, and nothing is ever checked out.
"""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
import threading
from functools import cache, partial
from pathlib import Path

from grader.classroom.intake.reftable import references
from grader.classroom.intake.tree import MAX_FILE_BYTES, File, clean_name, may_be_work

_HASH = re.compile(r"[0-9a-f]{40}(?:[0-9a-f]{24})?")
_READ_SECONDS, _CLONE_SECONDS = 60, 300
_LINK_MODE = b"120000"


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="grader-git-", ignore_cleanup_errors=True)


def scratch_folder() -> Path:
    """It lasts as long as this process."""
    return Path(_scratch().name)


def _git(arguments: list[str], environment: dict[str, str], seconds: int) -> bytes:
    with subprocess.Popen(
        ["git", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=scratch_folder(),
        env=environment,
    ) as process:
        assert process.stdout
        timer = threading.Timer(seconds, process.kill)
        timer.start()
        try:
            output: bytes = process.stdout.read(MAX_FILE_BYTES + 1)
            if len(output) > MAX_FILE_BYTES or process.wait():
                raise OSError(f"git {arguments[0]}")
        finally:
            timer.cancel()
            timer.join()
            process.kill()
    return output


def clone(address: str) -> Path:
    """With the teacher's own settings, which may hold the right to read it."""
    target = tempfile.mkdtemp(dir=scratch_folder())
    kept = ("GIT_SSH", "GIT_SSL", "GIT_CONFIG", "GIT_ASKPASS")
    environment = {k: v for k, v in os.environ.items() if k[:4] != "GIT_" or k.startswith(kept)}
    environment |= {"GIT_ALLOW_PROTOCOL": "https:http:ssh:file", "GIT_TERMINAL_PROMPT": "0"}
    _git(["clone", "--bare", "--template=", "--", address, target], environment, _CLONE_SECONDS)
    return Path(target)


class Repository:
    """Every method raises OSError if the repository cannot be read."""

    def __init__(self, git_folder: Path) -> None:
        _refuse_outside_content(git_folder)
        self.head = _head(git_folder)
        own = Path(tempfile.mkdtemp(dir=scratch_folder()))
        (own / "refs").mkdir()
        (own / "HEAD").write_bytes(b"ref: refs/heads/none\n")
        settings = "[core]\nbare = true\ncommitGraph = false\nmultiPackIndex = false\n"
        if len(self.head or "") == 64:
            settings += "repositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n"
        (own / "config").write_text(settings, "ascii")
        if cut := _HASH.findall(_text(git_folder / "shallow")):
            (own / "shallow").write_bytes("".join(f"{commit}\n" for commit in cut).encode())
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | {
            "GIT_DIR": str(own),
            "GIT_OBJECT_DIRECTORY": str(git_folder.resolve() / "objects"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CONFIG_GLOBAL": str(own / "none"),  # some builds for Windows refuse `nul`
        }

    def _ask(self, *arguments: str) -> bytes:
        return _git(list(arguments), self._environment, _READ_SECONDS)

    def history(self, start: str) -> list[tuple[int, str]]:
        """The main line of commits that leads to `start`, with their dates, the newest first."""
        if not re.fullmatch(r"[0-9a-fA-F]{4,64}", start):
            raise OSError(start)
        lines = self._ask("rev-list", "--first-parent", "--timestamp", f"{start}^{{commit}}", "--")
        pairs = map(str.split, lines.decode().splitlines())
        return [(int(date), commit) for date, commit in pairs]

    def files(self, commit: str) -> list[File]:
        files = []
        for line in self._ask("ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
            details, _, path = line.partition(b"\t")
            mode, kind, blob, size = details.split()
            names = path.decode(errors="replace").replace("\\", "/").split("/")
            parts = tuple(clean_name(name).replace(":", "_") for name in names if name)
            if not parts or not may_be_work(parts):
                continue
            is_link = mode == _LINK_MODE or kind != b"blob"  # a submodule is a link too
            read = None if is_link else partial(self._ask, "cat-file", "blob", blob.decode())
            files.append(File(parts, int(size) if size.isdigit() else 0, read))
        return files


def _refuse_outside_content(git_folder: Path) -> None:
    """Links and alternates would let a repository pass off somebody else's objects as its own."""
    real = git_folder.parent.resolve() / git_folder.name
    if git_folder.resolve() != real or not (real / "objects").is_dir():
        raise OSError(git_folder)
    for folder, folders, files in os.walk(real):
        if Path(folder) == real and "hooks" in folders:
            folders.remove("hooks")
        for path in (Path(folder, name) for name in (*folders, *files)):
            is_plain = path.is_dir() or path.is_file()
            if path.resolve() != path or not is_plain or path == real / "objects/info/alternates":
                raise OSError(path)


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES else b""


def _text(path: Path) -> str:
    return _bytes(path).decode(errors="replace").strip()


def _reference(git_folder: Path, name: str) -> str:
    """A hash, `ref: ` and another name, or nothing."""
    tables = git_folder / "reftable"
    if not tables.is_dir():
        packed = re.search(rf"(?m)^(\w+) {re.escape(name)}$", _text(git_folder / "packed-refs"))
        return _text(git_folder / name) or (packed[1] if packed else "")
    for table in reversed(_text(tables / "tables.list").split()):  # the newest first
        try:
            found = references(_bytes(tables / Path(table).name))
        except ValueError as error:
            raise OSError(table) from error
        if name in found:
            return found[name]
    return ""


def _head(git_folder: Path) -> str | None:
    """None if nothing was ever committed."""
    head = _reference(git_folder, "HEAD")
    if _HASH.fullmatch(head):
        return head
    branch = head.removeprefix("ref: ")
    if not branch.startswith("refs/heads/") or re.search(r"\.\.|[\\:\0]", branch):
        raise OSError(git_folder)
    commit = _reference(git_folder, branch)
    if not commit and any((git_folder / "objects").glob("*/*")):
        raise OSError(git_folder)  # there is work, but not on this branch
    return commit or None
