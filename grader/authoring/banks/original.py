"""An exercise as the teacher has it, whatever its layout."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.authoring.material import Keys
from grader.errors import UsageError
from grader.message import Message
from grader.source.commands import without_commands
from grader.source.contents import code_text
from grader.text import decode, fold


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class TestCode:
    """Tests that make one check for each task that they try."""

    code: str
    keys: Keys  # of that check: `id`, and perhaps `hidden` and `points`
    before: str = ""  # code that they may rely on
    prints: str | None = None  # if it is given, the code is one example that must print this

    __test__ = False  # for pytest


@dataclass
class Original:
    title: str
    solution: str  # plain Python; empty if the teacher has none
    folders: list[Path] = field(default_factory=list)  # where its modules and its data may lie
    solution_file: File | None = None  # if it is kept as it is
    file: str = ""  # the name of the student's file, if the layout gives one
    starter: File | None = None
    statement: File | None = None
    tests: list[TestCode] = field(default_factory=list)
    checks: dict[str, list[Keys]] = field(default_factory=dict)  # ready as they are, by task
    forbid: list[str] = field(default_factory=list)
    provides: dict[str, bytes] = field(default_factory=dict)
    module_names: set[str] = field(default_factory=set)  # by which tests import the solution
    secret_files: set[Path] = field(default_factory=set)
    out_of: float | None = 20  # None keeps the sum of the points
    notes: list[Message] = field(default_factory=list)

    @property
    def starter_code(self) -> str:
        return (code_text(self.starter.content) or "") if self.starter else ""

    @property
    def statement_text(self) -> str:
        is_text = self.statement and not self.statement.name.endswith(".pdf")
        return (decode(self.statement.content) or "") if self.statement and is_text else ""


@dataclass(frozen=True)
class Found:
    """Reading is left for later, so that one bad exercise does not stop the others."""

    name: str
    path: Path
    read: Callable[[], Original]
    is_lone_solution: bool = False


def read_code(path: Path) -> str:
    text = code_text(path.read_bytes())
    if text is None:
        raise UsageError(Message.of("spec.not_code", file=path))
    return without_commands(text)


def read_text(path: Path) -> str:
    return decode(path.read_bytes()) or ""


def slug(text: str) -> str:
    """Fit to be an id, or a folder's name on any system."""
    name = re.sub(r"[^a-z0-9_]+", "-", fold(text)).strip("-")[:60] or "exercise"
    return f"{name}-1" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name


def words_in(*texts: str) -> set[str]:
    return {word for text in texts for word in re.findall(r"[^\W\d]\w*", text)}
