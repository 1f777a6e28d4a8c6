"""Recognises graphs, and trees that are written as a table of children."""

from __future__ import annotations

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from string import ascii_uppercase
from typing import Any

from grader.authoring.objects.plain import is_scalar, like

_MAX_SIZE = 7
_SMALLEST = 3  # a smaller table may look like a graph by chance

Costs = dict[Any, dict[Any, Any]]  # by node, by neighbour; None if there is no weight


@dataclass(frozen=True)
class Network:
    strategy: str
    is_rooted: bool  # its first node is not like the others
    is_table: bool = False


@dataclass(frozen=True)
class _Graph:
    form: str
    costs: Costs
    neighbours: str = "list"
    no_edge: str = "0"

    def reached(self, start: Any) -> set[Any]:
        found, waiting = {start}, [start]
        while waiting:
            new = self.costs[waiting.pop()].keys() - found
            found, waiting = found | new, [*waiting, *new]
        return found

    @property
    def weights(self) -> list[Any]:
        return [cost for row in self.costs.values() for cost in row.values()]

    @property
    def is_symmetric(self) -> bool:
        arcs = {(a, b, cost) for a, row in self.costs.items() for b, cost in row.items()}
        return arcs == {(b, a, cost) for a, b, cost in arcs}

    def is_connected(self, from_every_node: bool) -> bool:
        starts = list(self.costs)[: None if from_every_node else 1]
        return all(len(self.reached(start)) == len(self.costs) for start in starts)

    @property
    def is_acyclic(self) -> bool:
        if self.is_symmetric:
            parts = {frozenset(self.reached(node)) for node in self.costs}
            return len(self.weights) // 2 == len(self.costs) - len(parts)
        try:
            TopologicalSorter(self.costs).prepare()
        except CycleError:
            return False
        return True


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _row(row: Any) -> dict[Any, Any] | None:
    if type(row) is dict:
        return row if all(map(_is_number, row.values())) else None
    if type(row) not in (list, tuple, set):
        return None
    if all(map(is_scalar, row)):
        return dict.fromkeys(row) if len(set(row)) == len(row) else None
    are_pairs = all(
        type(pair) is tuple and len(pair) == 2 and is_scalar(pair[0]) and _is_number(pair[1])
        for pair in row
    )
    return dict(row) if are_pairs else None


def _matrix(rows: list[Any]) -> _Graph | None:
    if not all(type(r) is list and len(r) == len(rows) and all(map(_is_number, r)) for r in rows):
        return None
    if any(row[number] != 0 or min(row) < 0 for number, row in enumerate(rows)):
        return None
    costs = {
        a: {b: cost for b, cost in enumerate(row) if 0 < cost < math.inf}
        for a, row in enumerate(rows)
    }
    no_edge = "math.inf" if any(math.inf in row for row in rows) else "0"
    return _Graph("matrix", costs, no_edge=no_edge)


def _graph(value: Any) -> _Graph | None:
    if type(value) not in (dict, list) or not value:
        return None
    if type(value) is list and (matrix := _matrix(value)):
        return matrix
    rows = value if type(value) is dict else dict(enumerate(value))
    kinds, costs = {type(row).__name__ for row in rows.values()}, {}
    for node, row in rows.items():
        own = _row(row)
        if own is None or not is_scalar(node) or node in own or not own.keys() <= rows.keys():
            return None
        costs[node] = own
    return _Graph(type(value).__name__, costs, min(kinds)) if len(kinds) == 1 else None


def _table(examples: Sequence[Any]) -> Network | None:
    """`{'B': ['A', ''], 'A': ['', '']}`."""
    empties = set()
    for table in examples:
        if type(table) is not dict or not all(type(key) is str for key in table):
            return None
        rows = table.values()
        if not all(type(row) is list and len(row) == 2 for row in rows):
            return None
        items = [item for row in rows for item in row]
        if not all(item is None or type(item) is str for item in items):
            return None
        children = [item for item in items if item in table]
        if not len(children) == len(set(children)) == len(table) - 1:
            return None
        empties |= set(items) - set(children)
    if len(empties) != 1:
        return None
    return Network(f"tree_tables(empty={empties.pop()!r})", is_rooted=True, is_table=True)


def _moves_in_a_grid(function: ast.FunctionDef) -> bool:
    """Code for a graph has no use for the cell next to another."""
    for node in ast.walk(function):
        match node:
            case ast.Subscript(slice=ast.BinOp()):
                return True
            case ast.Tuple([ast.BinOp(op=ast.Sub(), right=ast.Constant(1)) | ast.UnaryOp(), _]):
                return True
    return False


def network_of(examples: Sequence[Any], function: ast.FunctionDef) -> Network | None:
    examples = [example for example in examples if example not in ([], {})]
    if not any(type(value) in (dict, list) and len(value) >= _SMALLEST for value in examples):
        return None
    if table := _table(examples):
        return table
    graphs = [graph for graph in map(_graph, examples) if graph]
    if len(graphs) < len(examples) or len({(g.form, g.neighbours) for g in graphs}) > 1:
        return None
    largest = max(graphs, key=lambda graph: len(graph.costs))
    if not largest.weights or (largest.form != "dict" and _moves_in_a_grid(function)):
        return None
    return _network(graphs, largest)


def _network(graphs: list[_Graph], largest: _Graph) -> Network:
    # Where each node leads to every other, so must those that are drawn.
    is_directed = not all(graph.is_symmetric for graph in graphs) and not all(
        graph.is_connected(from_every_node=True) for graph in graphs
    )
    flags = {
        "directed": is_directed,
        "connected": all(graph.is_connected(from_every_node=False) for graph in graphs),
        "acyclic": all(graph.is_acyclic for graph in graphs),
    }
    options = [repr(largest.form), *(f"{flag}=True" for flag, is_on in flags.items() if is_on)]
    weights = [cost for graph in graphs for cost in graph.weights if cost is not None]
    if weights and (largest.form != "matrix" or set(weights) != {1}):
        options.append(f"weights={like(weights)}")
    nodes = list(largest.costs)
    if largest.form == "dict" and type(nodes[0]) is int and nodes == sorted(nodes):
        options.append(f"nodes=range({nodes[0]}, {nodes[0] + _MAX_SIZE})")
    elif largest.form == "dict" and nodes != list(ascii_uppercase[: len(nodes)]):
        options.append(f"nodes={nodes[:_MAX_SIZE]}")
    if largest.neighbours != "list":
        options.append(f"neighbours={largest.neighbours!r}")
    if any(graph.no_edge != "0" for graph in graphs):
        options.append("no_edge=math.inf")
    strategy = f"graphs({', '.join(options)}, min_size=2)"
    return Network(strategy, is_rooted=is_directed and flags["connected"])
