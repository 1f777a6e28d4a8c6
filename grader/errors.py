"""What can go wrong, outside a student's code.

GraderError
├── UsageError      exit 2: a bad command, folder or archive
│   └── SpecError   exit 2: a bad spec, with every problem found
└── SandboxError    exit 3: no worker could be started
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from grader.model.results import Message


class GraderError(Exception):
    exit_status = 3

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class UsageError(GraderError):
    exit_status = 2


@dataclass(frozen=True)
class SpecProblem:
    file: str
    line: int
    message: Message


class SpecError(UsageError):
    def __init__(self, problems: Iterable[SpecProblem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        super().__init__(Message.of("spec.invalid", count=len(self.problems)))
        self.args = (self.problems,)


class SandboxError(GraderError):
    pass
