"""Trees and linked lists. A pattern such as `Node(left, value, right)` says how a node is written.

One that calls nothing, such as `(left, value, right)`, gives plain data.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from grader.strategies.objects import Pattern, source_of
from grader.values.built import Built

Values = SearchStrategy[Any] | None


@dataclass
class _Node:
    value: Any
    children: list[_Node | None]


class _Writer:
    """`links` are the attributes to set, where the constructor does not take the children."""

    def __init__(self, node: str, names: Sequence[str], empty: str, links: Sequence[str]) -> None:
        self._pattern = Pattern(node, ["value", *names])
        self._names, self._empty, self._links = names, empty, links
        if links and len(links) != len(names):
            raise ValueError(f"{len(names)} links are needed")
        if not links and not set(names) <= set(self._pattern.names):
            raise ValueError(f"{node!r} must hold {' and '.join(names)}")

    def written(self, root: _Node | None, values: Sequence[Any]) -> Any:
        source = self._source(root)
        if not self._pattern.is_code:
            return ast.literal_eval(source)
        return Built(source, tuple(self._steps(root, "")), tuple(values))

    def _source(self, node: _Node | None) -> str:
        if node is None:
            return self._empty
        children = [] if self._links else [self._source(child) for child in node.children]
        if "children" in self._names:
            children = [f"[{', '.join(children)}]"]
        sources = dict(zip(self._names, children, strict=False))
        return self._pattern.filled(sources | {"value": source_of(node.value)})

    def _steps(self, node: _Node | None, path: str) -> Iterator[str]:
        for link, child in zip(self._links, node.children if node else (), strict=False):
            if child:
                yield f"{path}.{link} = {self._source(child)}"
                yield from self._steps(child, f"{path}.{link}")


def _items(values: Values, min_size: int, max_size: int, unique: bool) -> SearchStrategy[list[Any]]:
    items = st.integers(0, 20) if values is None else values
    return st.lists(items, min_size=min_size, max_size=max_size, unique=unique)


def _shaped(draw: st.DrawFn, items: Sequence[Any], stride: int = 1) -> _Node | None:
    """Any tree that has these items from left to right. With a stride of 2, any full one."""
    if not items:
        return None
    places = range(stride - 1, len(items), stride)
    # The middle comes first, so that trees which branch are common and shrinking keeps them low.
    by_balance = sorted(places, key=lambda place: abs(2 * place + 1 - len(items)))
    root = draw(st.sampled_from(by_balance)) if len(items) > 1 else 0
    sides = items[:root], items[root + 1 :]
    return _Node(items[root], [_shaped(draw, side, stride) for side in sides])


def binary_trees(
    node: str = "(left, value, right)",
    values: Values = None,
    *,
    empty: str = "None",
    links: Sequence[str] = (),
    min_size: int = 0,
    max_size: int = 9,
    unique: bool = False,
    leaves: Values = None,
) -> SearchStrategy[Any]:
    """With `leaves`, a node has two children or none, as in an arithmetic expression."""
    writer = _Writer(node, ("left", "right"), empty, links)
    inner = _items(values, min_size, max_size, unique)
    if leaves is not None:
        inner = _items(values, min_size // 2, (max_size - 1) // 2, unique)

    @st.composite
    def drawn(draw: st.DrawFn) -> Any:
        items = draw(inner)
        if leaves is None:
            return writer.written(_shaped(draw, items), items)
        others = leaves.filter(lambda leaf: not unique or leaf not in items)
        first, *rest = draw(_items(others, len(items) + 1, len(items) + 1, unique))
        mixed = [first, *(item for pair in zip(items, rest, strict=True) for item in pair)]
        return writer.written(_shaped(draw, mixed, stride=2), mixed)

    return drawn()


def search_trees(
    node: str = "(left, value, right)",
    values: Values = None,
    *,
    empty: str = "None",
    links: Sequence[str] = (),
    min_size: int = 0,
    max_size: int = 9,
) -> SearchStrategy[Any]:
    """Its values are distinct, since courses differ on where an equal one goes."""
    writer = _Writer(node, ("left", "right"), empty, links)
    ordered = _items(values, min_size, max_size, unique=True).map(sorted)

    @st.composite
    def drawn(draw: st.DrawFn) -> Any:
        items = draw(ordered)
        return writer.written(_shaped(draw, items), items)

    return drawn()


def trees(
    node: str = "(value, children)",
    values: Values = None,
    *,
    min_size: int = 1,
    max_size: int = 9,
    unique: bool = False,
) -> SearchStrategy[Any]:
    """Each node has a list of any number of children."""
    writer = _Writer(node, ("children",), "None", ())
    labels = _items(values, min_size, max_size, unique)

    @st.composite
    def drawn(draw: st.DrawFn) -> Any:
        items = draw(labels)
        nodes = [_Node(item, []) for item in items]
        for number, child in enumerate(nodes[1:]):
            nodes[draw(st.integers(0, number))].children.append(child)
        return writer.written(nodes[0] if nodes else None, items)

    return drawn()


def tree_tables(empty: Any = "", min_size: int = 1, max_size: int = 9) -> SearchStrategy[Any]:
    """A binary tree as `{'B': ['A', ''], 'A': ['', '']}`. Its root is the first key."""
    labels = _items(st.sampled_from(ascii_uppercase), min_size, max_size, unique=True)

    def rows(node: _Node | None) -> Iterator[tuple[str, list[Any]]]:
        if node:
            yield node.value, [child.value if child else empty for child in node.children]
            for child in node.children:
                yield from rows(child)

    @st.composite
    def drawn(draw: st.DrawFn) -> Any:
        return dict(rows(_shaped(draw, draw(labels))))

    return drawn()


def linked_lists(
    cell: str = "(value, rest)",
    values: Values = None,
    *,
    empty: str = "None",
    link: str = "",
    min_size: int = 0,
    max_size: int = 7,
    unique: bool = False,
    ordered: bool = False,
) -> SearchStrategy[Any]:
    writer = _Writer(cell, ("rest",), empty, [link] if link else [])

    def chained(items: list[Any]) -> Any:
        first, items = None, sorted(items) if ordered else items
        for item in reversed(items):
            first = _Node(item, [first])
        return writer.written(first, items)

    return _items(values, min_size, max_size, unique).map(chained)


def values_in(structure: Any) -> list[Any]:
    """The values in a drawn tree or linked list, for a later strategy to choose from."""
    if isinstance(structure, Built):
        return list(structure.values)
    if isinstance(structure, dict):
        return values_in(list(structure.values()))
    if isinstance(structure, list | tuple):
        return [value for item in structure for value in values_in(item)]
    return [] if structure is None else [structure]
