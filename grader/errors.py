"""What can go wrong outside a student's code, how it is worded, and the exit status that it gives.

GraderError           exit 3: a fault of the grader
├── SandboxError      exit 3: no worker could be started
├── Cancelled         exit 130: stopped on request
└── UsageError        exit 2: a bad command, folder or archive
    ├── FileError     exit 2: the system refused to read or write a file
    └── SpecError     exit 2: a bad spec, with every problem found
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader.locale import Wording, default_language
from grader.message import Message


class GraderError(Exception):
    exit_status = 3

    def __init__(self, message: Message, *advice: Message) -> None:
        super().__init__(message, *advice)
        self.message, self.advice = message, advice

    @property
    def messages(self) -> tuple[Message, ...]:
        """All that there is to say, one message for each line."""
        return (self.message, *self.advice)

    def text(self, language: str | None = None) -> str:
        return "\n".join(map(Wording(language or default_language()).plain, self.messages))

    def __str__(self) -> str:
        return self.text()


class SandboxError(GraderError):
    pass


class Cancelled(GraderError):
    exit_status = 130

    def __init__(self) -> None:
        super().__init__(Message.of("run.interrupted"))
        self.args = ()  # what pickle calls the class with


class UsageError(GraderError):
    exit_status = 2


class FileError(UsageError):
    pass


@dataclass(frozen=True)
class SpecProblem:
    file: str
    line: int
    message: Message
    blames_reference: bool = False  # the spec can be read, but its own solution does not pass it

    @property
    def located(self) -> Message:
        return Message.of("spec.at", file=self.file, line=self.line, problem=self.message)


class SpecError(UsageError):
    def __init__(self, problems: Iterable[SpecProblem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        super().__init__(Message.of("spec.invalid", count=len(self.problems)))
        self.args = (self.problems,)  # what pickle calls the class with

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*(problem.located for problem in self.problems), *super().messages)


def explained(error: BaseException, to_student: bool = False) -> GraderError:
    """Any exception as one of ours. With GRADER_DEBUG set, a bug is raised as it is."""
    if isinstance(error, GraderError):
        return error
    if isinstance(error, KeyboardInterrupt):
        return Cancelled()
    if isinstance(error, OSError) and error.filename:
        values = {"path": error.filename, "detail": error.strerror}
        if to_student:
            return FileError(Message.of("self.system", **values))
        advice = [Message.of("usage.locked")] if isinstance(error, PermissionError) else []
        return FileError(Message.of("usage.system", **values), *advice)
    if os.environ.get("GRADER_DEBUG"):
        raise error
    return GraderError(Message.of("self.bug" if to_student else "run.bug", detail=repr(error)))


@contextmanager
def explaining_file_errors() -> Iterator[None]:
    """Decorates the API's functions. Other exceptions may be the caller's own, so they pass."""
    try:
        yield
    except OSError as error:
        if not error.filename:
            raise
        raise explained(error) from error
