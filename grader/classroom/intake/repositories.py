"""Submissions that are Git repositories: the list to clone, and which commit to grade."""

from __future__ import annotations

import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake import git
from grader.classroom.intake.sheets import read_sheets, tidy
from grader.classroom.intake.sources import Intake, SubmissionSource
from grader.classroom.intake.tree import File, folder_files, own_files, read_submission, unreadable
from grader.errors import UsageError
from grader.message import Message
from grader.source.contents import is_code_name
from grader.source.folders import ENVIRONMENT_NAMES

_ADDRESS = re.compile(r"(?:https?|ssh|file)://\S+|\w[\w.-]*@[\w.-]+:\S+", re.IGNORECASE)
_COMMIT = re.compile(r"(?=.*\d)[0-9a-f]{7,64}", re.IGNORECASE)
_AT_ONCE = 4
_LAST_DATE = 32_000_000_000  # later than this, some systems cannot write a date


class Wanted(NamedTuple):
    deadline: str | None = None
    commit: str | None = None
    accepts_late: bool = False


class _Line(NamedTuple):
    name: str
    address: str
    commit: str | None


def read_repositories(path: Path) -> Intake:
    """One a line: an address, and if wished a name before it and a commit after it."""
    rows = [[tidy(cell) for cell in row] for rows in read_sheets(path)[:1] for row in rows]
    rows = [row for row in rows if not row[0].startswith("#") and re.search(r"\w", "".join(row))]
    parsed = [_line(row, path.parent) for row in rows]
    first = next((index for index, line in enumerate(parsed) if line), None)
    if first is None:
        raise UsageError(Message.of("git.no_addresses", path=path))
    if not shutil.which("git"):
        raise UsageError(Message.of("git.absent"))
    # Above the first address is a header. Below, a line without one is still somebody.
    lines = [
        line or _Line(" ".join(filter(None, row)), "", None)
        for line, row in zip(parsed[first:], rows[first:], strict=True)
    ]
    lines = list(dict.fromkeys(_named(lines)))
    if twice := [name for name, times in Counter(n.name for n in lines).items() if times > 1]:
        raise UsageError(Message.of("git.twice", name=twice[0], path=path))
    git.scratch_folder()  # made before the threads race for it
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return Intake(list(pool.map(_fetched, lines)), "git")


def _line(row: list[str], folder: Path) -> _Line | None:
    def address(text: str) -> str | None:
        if _ADDRESS.fullmatch(text):
            return text
        local = folder / text
        is_clone = text and len(text) < 250 and _git_folder(local)
        return str(local.resolve()) if is_clone else None

    cells = [word for cell in row for word in ([cell] if address(cell) else cell.split())]
    for at, cell in enumerate(cells):
        if found := address(cell):
            if any(map(address, cells[at + 1 :])):
                continue  # a name that is also that of a folder
            commit = next(filter(_COMMIT.fullmatch, cells[at + 1 :]), None)
            before, after = cells[:at], [word for word in cells[at + 1 :] if word != commit]
            if before and after and not commit and _COMMIT.fullmatch(before[-1]):
                commit = before.pop()  # alone before the address, it would be a student number
            return _Line(" ".join(before or after), found, commit)
    return None


def _git_folder(path: Path) -> Path | None:
    return next((p for p in (path / ".git", path) if (p / "HEAD").is_file()), None)


def _named(lines: list[_Line]) -> list[_Line]:
    """By default, after the repository; or after its account, if all chose the same name."""
    ends = [re.split(r"[/\\:]", f"/{n.address}".rstrip("/").removesuffix(".git")) for n in lines]
    part = -1 if len({end[-1] for end in ends}) == len({n.address for n in lines}) else -2
    return [n._replace(name=n.name or end[part]) for n, end in zip(lines, ends, strict=True)]


def _fetched(line: _Line) -> SubmissionSource:
    submission = SubmissionSource(line.name, list, line.name, commit=line.commit)
    if not line.address:
        return replace(submission, notices=(Message.of("git.no_address"),))
    try:
        is_remote = _ADDRESS.fullmatch(line.address)
        found = git.clone(line.address) if is_remote else _git_folder(Path(line.address))
    except OSError:
        return _not_read(submission, Message.of("git.not_cloned"))
    return replace(submission, repository=found)


def _not_read(submission: SubmissionSource, reason: Message) -> SubmissionSource:
    """It then waits for the teacher, and is neither a zero nor missing work."""
    files, notices = [unreadable(("git", ""))], (*submission.notices, reason)
    return replace(submission, files=lambda: files, commit=None, notices=notices)


def at_commits(intake: Intake, wanted: Callable[[SubmissionSource], Wanted]) -> Intake:
    submissions = [_at_commit(submission, wanted(submission)) for submission in intake.submissions]
    return replace(intake, submissions=submissions)


def _at_commit(submission: SubmissionSource, wanted: Wanted) -> SubmissionSource:
    if submission.repository is None:
        return submission
    given = wanted.commit or submission.commit
    has_folder = next(iter(submission.files()), None) is not None
    try:
        repository = git.Repository(submission.repository)
        start = given or repository.head
        history = repository.history(start) if start else []
        if given:
            return _pinned(submission, repository, history[0])
        newest = _code(repository.files(history[0][1])) if history else {}
        if has_folder and _code(folder_files(submission.repository.parent)) not in (newest, {}):
            if not wanted.deadline:  # nothing says that only commits count
                return replace(submission, notices=(Message.of("git.folder_graded"),))
            submission = replace(submission, notices=(Message.of("git.uncommitted"),))
        return _in_time(submission, repository, history, wanted, newest)
    except (OSError, ValueError):
        if given:
            return _not_read(submission, Message.of("git.no_commit", commit=given))
        if has_folder:
            return replace(submission, notices=(Message.of("git.history_unread"),))
        return _not_read(submission, Message.of("git.not_cloned"))


def _in_time(
    submission: SubmissionSource,
    repository: git.Repository,
    history: list[tuple[int, str]],
    wanted: Wanted,
    newest: dict[str, bytes],
) -> SubmissionSource:
    due = datetime.fromisoformat(wanted.deadline).timestamp() if wanted.deadline else float("inf")
    later = next((at for at, (date, _) in enumerate(history) if date <= due), len(history))
    in_time = history[later] if later < len(history) else None
    # Touching up a README after the deadline does not make the work late.
    if later and not (in_time and _code(repository.files(in_time[1])) == newest):
        if wanted.accepts_late:
            same = 0
            while same + 1 < later and _code(repository.files(history[same + 1][1])) == newest:
                same += 1
            return _pinned(submission, repository, history[same])
        notices = (*submission.notices, Message.of("git.later", count=later))
        submission = replace(submission, notices=notices)
    return _pinned(submission, repository, in_time) if in_time else replace(submission, files=list)


def _pinned(
    submission: SubmissionSource, repository: git.Repository, dated: tuple[int, str]
) -> SubmissionSource:
    files = repository.files(dated[1])
    date = datetime.fromtimestamp(min(max(dated[0], 86_400), _LAST_DATE)).astimezone()
    return replace(submission, files=lambda: files, commit=dated[1], handed_in=date.isoformat())


def _code(files: Iterable[File]) -> dict[str, bytes]:
    """A checkout on Windows changes line ends."""
    files = list(files)
    # Git is told to ignore `venv`, and so also the work that was saved at the top of it.
    strays = [file for file in files if "".join(file.parts[-2:-1]) in ENVIRONMENT_NAMES]
    code = {file.path: file for file in own_files(files) + strays if is_code_name(file.path)}
    found = read_submission("", list(code.values())).files
    return {name: content.replace(b"\r\n", b"\n") for name, content in found.items()}
