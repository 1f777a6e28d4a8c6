"""Clones the students' repositories, from the teacher's list."""

from __future__ import annotations

import os
import re
import subprocess
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.errors import UsageError
from grader.findings import Message
from grader.text import decode, fold

TOKEN = "STUDENTS_TOKEN"

_ADDRESS = re.compile(r"""(?:(?:https?|ssh|file)://|\bgit@)[^\s,;|"']+""", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"""[\s,;|"/\\:*?<>\0-\x1f]+""")
_SECONDS = 120
_AT_ONCE = 4


def read_list(path: Path) -> dict[str, str | None]:
    """By student, an address; None for a name alone. Lines above the first address are a header."""
    text = decode(path.read_bytes())
    if text is None:
        raise UsageError(Message.of("ci.list_not_text", file=path))
    rows: list[tuple[int, str, str | None]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip('" \t').startswith("#"):
            continue
        addresses = _ADDRESS.findall(line)
        name = _BETWEEN_WORDS.sub(" ", _ADDRESS.sub("", line)).strip(" .")
        if len(addresses) > 1 or (not addresses and re.search(r"\w\.\w+/\S+/\S", line)):
            raise UsageError(Message.of("ci.list_bad_line", file=path, line=number))
        if addresses or (name and rows):
            rows.append((number, name, addresses[0] if addresses else None))
    repositories = Counter(_last_parts(address)[-1] for _, _, address in rows if address)
    students: dict[str, str | None] = {}
    for number, name, address in rows:
        if address and not name:  # forks share their name, and differ by their owner
            owner, repository = _last_parts(address)
            name = repository if repositories[repository] == 1 else owner
        if not name or fold(name) in map(fold, students):
            raise UsageError(Message.of("ci.list_twice", file=path, line=number))
        students[name] = address
    return students


def _last_parts(address: str) -> list[str]:
    parts = re.split(r"[/\\:]", address.rstrip("/").removesuffix(".git"))
    return [part.strip(".") for part in ("", *parts)][-2:]


def clone_all(students: dict[str, str | None], folder: Path) -> list[str]:
    """The students whose repository could not be had. Their folder is left empty: no mark."""
    for name in students:
        if (folder / name).exists():
            raise UsageError(Message.of("ci.folder_taken", path=folder / name))
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        done = list(pool.map(_clone, students.values(), (folder / name for name in students)))
    return [name for name, cloned in zip(students, done, strict=True) if not cloned]


def _clone(address: str | None, target: Path) -> bool:
    target.mkdir()
    if address is None:
        return False
    try:
        # What a server says is dropped: it may be a student's, and the log obeys some lines.
        subprocess.run(
            ["git", "clone", "--quiet", "--no-recurse-submodules", "--", address, target],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=_git_environment(),
            timeout=_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        return False
    return True


def _git_environment() -> dict[str, str]:
    """The token goes to this forge only, and is written nowhere."""
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}
    token = environment.pop(TOKEN, "").strip()
    server = os.environ.get("CI_SERVER_URL") or os.environ.get("GITHUB_SERVER_URL")
    if token and server:
        login = b64encode(f"oauth2:{token}".encode()).decode()
        environment |= {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"http.{server.rstrip('/')}/.extraHeader",
            "GIT_CONFIG_VALUE_0": f"Authorization: Basic {login}",
        }
    return environment
