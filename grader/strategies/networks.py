"""Graphs, in the forms that courses give them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations, permutations
from string import ascii_uppercase
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

Edge = tuple[int, int]

_FORMS = ("dict", "list", "matrix", "edges")
_NEIGHBOURS: dict[str, Callable[[Any], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "dict": dict,
}


def graphs(
    form: str = "dict",
    *,
    directed: bool = False,
    connected: bool = False,
    acyclic: bool = False,
    weights: SearchStrategy[Any] | None = None,
    nodes: Sequence[Any] = ascii_uppercase,
    neighbours: str = "list",
    no_edge: Any = 0,
    min_size: int = 1,
    max_size: int = 6,
) -> SearchStrategy[Any]:
    """No edge is doubled or goes from a node to itself. Neighbours come in the nodes' order.

    In a connected graph, the first node leads to all the others.
    """
    if form not in _FORMS or neighbours not in _NEIGHBOURS:
        raise ValueError(f"`form` is one of {_FORMS}, and `neighbours` one of {(*_NEIGHBOURS,)}")
    if neighbours == "dict" and weights is None:
        raise ValueError("neighbours='dict' needs `weights`")
    is_numbered = form in ("list", "matrix")
    names = range(max_size) if is_numbered else nodes[:max_size]

    @st.composite
    def drawn(draw: st.DrawFn) -> Any:
        size = draw(st.integers(min_size, len(names)))
        edges = sorted(_edges(draw, size, directed, connected, acyclic))
        costs = {edge: 1 if weights is None else draw(weights) for edge in edges}
        if form == "edges":
            width = 2 if weights is None else 3
            return [(names[a], names[b], cost)[:width] for (a, b), cost in costs.items()]
        if not directed:
            costs |= {(b, a): cost for (a, b), cost in costs.items()}
        every = range(size)
        if form == "matrix":
            return [[costs.get((a, b), 0 if a == b else no_edge) for b in every] for a in every]
        pairs = [[(names[b], costs[a, b]) for b in every if (a, b) in costs] for a in every]
        rows = [
            _NEIGHBOURS[neighbours]([name for name, _ in row] if weights is None else row)
            for row in pairs
        ]
        return rows if is_numbered else dict(zip(names, rows, strict=False))

    return drawn()


def _edges(draw: st.DrawFn, size: int, directed: bool, connected: bool, acyclic: bool) -> set[Edge]:
    edges: set[Edge] = set()
    if connected or (acyclic and not directed):
        for node in range(1, size):
            parent = draw(st.integers(0 if connected else -1, node - 1))
            if parent >= 0:
                edges.add((parent, node))
    if size > 1 and (directed or not acyclic):
        pairs = permutations if directed and not acyclic else combinations
        possible = st.sampled_from([(a, b) for a, b in pairs(range(size), 2)])
        edges.update(draw(st.lists(possible, max_size=2 * size)))
    # Renumbered, or every edge of an acyclic graph would lead to a later node.
    kept = 1 if connected else 0
    order = [*range(kept), *draw(st.permutations(range(kept, size)))]
    moved = ((order[a], order[b]) for a, b in edges)
    return {(a, b) if directed or a < b else (b, a) for a, b in moved}
