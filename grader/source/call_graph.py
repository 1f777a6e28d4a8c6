"""Which function calls which, and so which ones are recursive."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator
from enum import IntEnum

from grader.model.results import Place
from grader.source.syntax import Function, last_name

_CALL_THEIR_ARGUMENTS = frozenset(
    {"map", "filter", "reduce", "starmap", "accumulate", "sorted", "sort", "min", "max"}
)
_ONLY_INSPECT = frozenset(
    {"help", "print", "type", "id", "repr", "str", "format", "dir", "vars", "callable", "super"}
    | {"isinstance", "hasattr", "getattr", "setattr", "getdoc", "getsource", "signature"}
)


class Certainty(IntEnum):
    """Whether a function is called at a place where it is named."""

    NEVER = 0
    POSSIBLE = 1
    SURE = 2


class CallGraph:
    """Its nodes are functions, and the variables through which they are called."""

    def __init__(self) -> None:
        self._calls: defaultdict[Hashable, dict[tuple[Hashable, Certainty], Place]]
        self._calls = defaultdict(dict)

    def add(
        self, caller: Hashable, callee: Hashable, at: Place, certainty: Certainty = Certainty.SURE
    ) -> None:
        self._calls[caller].setdefault((callee, certainty), at)

    def recursive_calls(self, at_least: Certainty) -> list[tuple[Function, Place]]:
        """The calls by which a function comes back to itself, in the order of the files."""
        found = [
            (function, place)
            for function in self._calls
            if isinstance(function, Function)
            for callee, place in self._callees(function, at_least)
            if function in self._reached(callee, at_least)
        ]
        return sorted(found, key=lambda call: (call[1].file, call[1].line))

    def _callees(self, caller: Hashable, at_least: Certainty) -> Iterator[tuple[Hashable, Place]]:
        for (callee, certainty), place in self._calls.get(caller, {}).items():
            if certainty >= at_least:
                yield callee, place

    def _reached(self, start: Hashable, at_least: Certainty) -> set[Hashable]:
        reached, pending = {start}, [start]
        while pending:
            new = {callee for callee, _ in self._callees(pending.pop(), at_least)} - reached
            reached |= new
            pending += new
        return reached


def certainties(node: ast.AST, own: Certainty) -> dict[ast.AST, Certainty]:
    """Whether the node calls its parts. `own` says whether its own value is called."""
    match node:
        case ast.Call(callee, arguments, keywords):
            name = last_name(callee)
            values = [*arguments, *(keyword.value for keyword in keywords)]
            if name in _CALL_THEIR_ARGUMENTS:
                return dict.fromkeys([callee, *values], Certainty.SURE)
            given = Certainty.NEVER if name in _ONLY_INSPECT else max(own, Certainty.POSSIBLE)
            return dict.fromkeys(values, given) | {callee: Certainty.SURE}
        case ast.Attribute(value, "__call__" | "__wrapped__" | "get") | ast.Subscript(value):
            return {value: own}
        case ast.IfExp(test, body, orelse):
            return {test: Certainty.NEVER, body: own, orelse: own}
        case ast.Tuple() | ast.List() | ast.Dict() | ast.BoolOp():
            return dict.fromkeys(ast.iter_child_nodes(node), own)
        case (
            ast.Attribute()  # `f.calls += 1`
            | ast.Assign([ast.Name()])  # what counts is the use of the new name
            | ast.Compare()
            | ast.FormattedValue()
            | ast.Expr()
            | ast.Assert()
            | ast.If()
        ):
            return dict.fromkeys(ast.iter_child_nodes(node), Certainty.NEVER)
    return {}
