"""A submission is what one student, or one team, handed in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.classroom.intake.tree import File, holds_code, own_files
from grader.message import Message

_ENDING = re.compile(r"(?:\.(?:pyw?|ipynb))+(?:\.txt|\.json)?$|\.\w{1,5}$", re.IGNORECASE)

Lister = Callable[[], Iterable[File]]  # nothing is listed until it is called


@dataclass(frozen=True)
class SubmissionSource:
    id: str
    files: Lister
    name: str = ""  # of its author, as the platform writes it
    number: str = ""  # the platform's own, for the author
    handed_in: str | None = None
    commit: str | None = None
    notices: tuple[Message, ...] = ()
    attached: tuple[File, ...] = ()  # the teacher's modules, which the submission may import
    repository: Path | None = None  # its Git folder, if it is a clone


@dataclass(frozen=True)
class Intake:
    submissions: list[SubmissionSource]
    platform: str = "folder"
    ignored: list[str] = field(default_factory=list)  # files that are nobody's


def stem(name: str) -> str:
    return _ENDING.sub("", name) or name


def submission_of(name: str, files: list[File], number: str = "") -> SubmissionSource:
    return SubmissionSource(name, lambda: files, name, number)


def told_apart(submissions: list[SubmissionSource]) -> list[SubmissionSource]:
    """Namesakes get their platform number after their name."""
    count = Counter(submission.id for submission in submissions)
    return [replace(s, id=f"{s.id} ({s.number})") if count[s.id] > 1 else s for s in submissions]


def latest_change(files: Iterable[File]) -> str | None:
    def dates(among: list[File]) -> list[float]:
        return [file.modified for file in among if holds_code(file.path) and file.modified]

    files = list(files)
    times = dates(own_files(files)) or dates(files)
    if not times:
        return None
    return datetime.fromtimestamp(max(times)).astimezone().isoformat("T", "seconds")
