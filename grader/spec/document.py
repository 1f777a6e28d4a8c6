"""YAML as plain lists, dictionaries and strings, remembering where each came from.

No scalar is guessed at: `no`, `1e-9` and `010` stay text until a key's type says what they are.
"""

from __future__ import annotations

from typing import Any

import yaml

from grader.errors import SpecError, SpecProblem
from grader.message import Message

MAX_NODES = 50_000
MAX_DEPTH = 20

Location = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Document:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.problems: list[SpecProblem] = []
        self._key_lines: dict[Location, int] = {}
        self._text_lines: dict[Location, int] = {}
        self._room = MAX_NODES
        try:
            self._refuse_depth(text)
            root = yaml.compose(text, _LOADER)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            line = mark.line + 1 if mark else 1
            detail = getattr(error, "problem", None) or getattr(error, "reason", "")
            raise SpecError(
                [SpecProblem(file, line, Message.of("spec.yaml", detail=detail))]
            ) from error
        self.tree = self._plain(root, ()) if root else {}

    def _too_big(self, line: int) -> SpecError:
        return SpecError([SpecProblem(self.file, line, Message.of("spec.too_big"))])

    def _refuse_depth(self, text: str) -> None:
        """Before composing, which recurses in C."""
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._too_big(event.start_mark.line + 1 if event.start_mark else 1)

    def _plain(self, node: yaml.Node, at: Location) -> Any:
        line = node.start_mark.line + 1
        self._room -= 1
        if self._room < 0 or len(at) > MAX_DEPTH:  # aliases can multiply a small file
            raise self._too_big(line)
        self._key_lines.setdefault(at, line)
        if isinstance(node, yaml.ScalarNode):
            self._text_lines[at] = line + (node.style in ("|", ">"))
            return node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*at, index)) for index, item in enumerate(node.value)]
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            name, line = (
                str(key.value) if isinstance(key, yaml.ScalarNode) else "?",
                key.start_mark.line + 1,
            )
            if name == "<<":
                for part in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    inherited = self._plain(part, at)
                    merged = inherited | merged if isinstance(inherited, dict) else merged
            elif name in own:
                self.problems.append(
                    SpecProblem(self.file, line, Message.of("spec.twice", key=name))
                )
            else:
                self._key_lines[(*at, name)] = line
                own[name] = self._plain(value, (*at, name))
        return merged | own

    def line(self, at: Location) -> int:
        while at and at not in self._key_lines:
            at = at[:-1]
        return self._key_lines.get(at, 1)

    def text_line(self, at: Location) -> int:
        """Where a text starts, which for a block is the line after its key."""
        return self._text_lines.get(at) or self.line(at)

    def complain(self, at: Location | int, key: str, /, **values: object) -> None:
        line = at if isinstance(at, int) else self.line(at)
        problem = SpecProblem(self.file, line, Message.of(key, **values))
        if problem not in self.problems:
            self.problems.append(problem)
