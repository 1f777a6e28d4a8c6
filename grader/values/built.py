"""A drawn input that is not data: it is built on the student's side, with the student's classes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Built:
    start: str  # an expression, such as `Stack()`
    steps: tuple[str, ...] = ()  # each follows the input's name: `.push(3)`, `.left = Node(1)`
    values: tuple[Any, ...] = ()  # the plain values that went into it
    # The rest names methods, for a question's `when`.
    asked: str = ""  # by the check's own call
    called: tuple[str, ...] = ()  # by that call, or by any step
    # Of that call and the last step, as the reference runs them, those that:
    idle: tuple[str, ...] = ()  # left the object as it was
    refused: tuple[str, ...] = ()  # raised, or else was idle and gave `None`

    def lines(self, name: str) -> list[str]:
        return [f"{name} = {self.start}", *(name + step for step in self.steps)]

    def __repr__(self) -> str:
        return f"<{'; '.join(self.lines('_'))}>" if self.steps else self.start


def built_inputs(given: dict[str, Any]) -> dict[str, Built]:
    return {name: value for name, value in given.items() if type(value) is Built}
