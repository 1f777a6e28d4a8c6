"""Objects, drawn as the code that builds them. A pattern is code with names to fill in."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from grader.values.built import Built
from grader.values.show import show

_OBJECT = "__object__"  # stands before a step, to make it Python


class Pattern:
    def __init__(self, source: str, names: Collection[str]) -> None:
        tree = ast.parse(source.strip())
        self.is_code = any(isinstance(node, ast.Call | ast.Attribute) for node in ast.walk(tree))
        self.names: list[str] = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id in names:
                self.names += [] if node.id in self.names else [node.id]
                node.id = f"\0{node.id}\0"  # no text that `unparse` writes holds this character
        self._text = ast.unparse(tree)

    def filled(self, sources: Mapping[str, str]) -> str:
        def source(found: re.Match[str]) -> str:
            stars, text = found[1], sources[found[2]]
            return text[1:-1].rstrip(",") if stars == "*" else stars + text

        return re.sub("(\\**)\0(\\w+)\0", source, self._text)

    def is_unpacked(self, name: str) -> bool:
        """As in `Interval(*bounds)`, where the values of a list or a tuple depend on each other."""
        return re.search(f"(?<!\\*)\\*\0{name}\0", self._text) is not None


def source_of(value: Any) -> str:
    if any(built.steps for built in _built_in(value)):
        raise ValueError("an object that takes several lines to build cannot go inside another")
    return show(value)


def as_one_input(value: Any) -> Any:
    """A list or a dictionary that holds objects is built on the student's side too."""
    if isinstance(value, Built) or not any(_built_in(value)):
        return value
    return Built(source_of(value), values=tuple(value))


def _built_in(value: Any) -> Iterator[Built]:
    if isinstance(value, Built):
        yield value
    elif isinstance(value, dict):
        yield from _built_in(list(value.items()))
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _built_in(item)


def instances(pattern: str, /, **values: SearchStrategy[Any]) -> SearchStrategy[Built]:
    """`instances("Point(x, y)", x=..., y=...)`."""
    parts = Pattern(pattern, values)

    def built(drawn: tuple[Any, ...]) -> Built:
        sources = dict(zip(parts.names, map(source_of, drawn), strict=True))
        groups = (
            value if parts.is_unpacked(name) else [value]
            for name, value in zip(parts.names, drawn, strict=True)
        )
        return Built(parts.filled(sources), values=tuple(chain.from_iterable(groups)))

    return st.tuples(*(values[name] for name in parts.names)).map(built)


def call_sequences(
    start: str | Sequence[str] | SearchStrategy[Built],
    /,
    *calls: str,
    min_calls: int = 0,
    max_calls: int = 10,
    **values: SearchStrategy[Any],
) -> SearchStrategy[Built]:
    """`call_sequences("Stack()", "push(x)", "pop()", x=...)`: an object after some of these calls.

    Each call draws its own values.
    """
    if not isinstance(start, SearchStrategy):
        patterns = [start] if isinstance(start, str) else start
        start = st.one_of([instances(pattern, **values) for pattern in patterns])
    if not calls:
        return start
    # A call may also be an index, as in `[k] = v`.
    steps = (_OBJECT + (call if call.startswith("[") else f".{call}") for call in calls)
    step = st.one_of([instances(pattern, **values) for pattern in steps])
    return st.builds(_after, start, st.lists(step, min_size=min_calls, max_size=max_calls))


def _after(start: Built, calls: list[Built]) -> Built:
    steps = (call.start.removeprefix(_OBJECT) for call in calls)
    values = (value for call in calls for value in call.values)
    return Built(start.start, (*start.steps, *steps), (*start.values, *values))
