"""What a run was asked to grade, kept so that it can be graded again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GradingRequest:
    spec: Path
    submissions: Path
    tasks: str | None = None
    pattern: str | None = None
    html: bool = True

    def to_arguments(self) -> tuple[str, ...]:
        """A run stores its request as the arguments of `grader grade`."""
        valued = {"tasks": self.tasks, "pattern": self.pattern}
        options = [f"--{name}={value}" for name, value in valued.items() if value]
        if not self.html:
            options.append("--no-html")
        return (*options, "--", str(self.spec.resolve()), str(self.submissions.resolve()))

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> GradingRequest:
        *options, spec, submissions = arguments
        given = {name: value for name, _, value in (option.partition("=") for option in options)}
        tasks, pattern = given.get("--tasks"), given.get("--pattern")
        return cls(Path(spec), Path(submissions), tasks, pattern, "--no-html" not in given)
