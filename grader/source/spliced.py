"""A module made of lines from several files, each of which is still shown where it was written."""

from __future__ import annotations

import ast
from typing import NamedTuple

from grader.model.exercise import Source
from grader.model.results import Place
from grader.source.module import Module
from grader.source.syntax import first_line


class Line(NamedTuple):
    text: str
    origin: Module
    number: int  # in its origin


class SplicedModule(Module):
    def __init__(self, name: str, lines: list[Line]) -> None:
        self._origins = lines
        super().__init__(Source(name, "\n".join(line.text for line in lines)))

    def place(self, line: int) -> Place:
        if not 0 < line <= len(self._origins):
            return super().place(line)
        _, origin, number = self._origins[line - 1]
        return origin.place(number)


def lines_of(module: Module) -> list[Line]:
    return [Line(text, module, number) for number, text in enumerate(module.lines, 1)]


def rows_of(node: ast.stmt) -> slice:
    """Its lines, with its decorators."""
    return slice(first_line(node) - 1, node.end_lineno)
