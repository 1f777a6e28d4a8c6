"""Which statements of an example would show a value at Python's prompt."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache

from grader.model.exercise import Source
from grader.source.module import shared_module
from grader.source.syntax import DEFINITIONS, FUNCTIONS, called_name

_SCOPES = (*DEFINITIONS, ast.Lambda)


@lru_cache(maxsize=8)
def procedures_of(reference: Source) -> frozenset[str]:
    """The functions and methods that never return a value, so that their `None` says nothing."""
    gives_value: dict[str, bool] = {"print": False}
    for statement in shared_module(reference).statements:
        for node in ast.walk(statement.node):
            if isinstance(node, FUNCTIONS):
                gives = bool(node.decorator_list) or any(map(_gives_value, own_nodes(node)))
                gives_value[node.name] = gives or gives_value.get(node.name, False)
    return frozenset(name for name, gives in gives_value.items() if not gives)


def _gives_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None
    return isinstance(node, ast.Yield | ast.YieldFrom)


def own_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """All that lies within, short of the functions and classes that it defines."""
    waiting = [root]
    while waiting:
        children = [n for n in ast.iter_child_nodes(waiting.pop()) if not isinstance(n, _SCOPES)]
        yield from children
        waiting += children


def shown_statements(tree: ast.Module, procedures: frozenset[str]) -> list[ast.Expr]:
    """The expressions whose value Python's prompt would show."""
    statements = (node for node in own_nodes(tree) if isinstance(node, ast.Expr))
    return [node for node in statements if _called(node.value) not in procedures]


def _called(node: ast.expr) -> str:
    return called_name(node) if isinstance(node, ast.Call) else ""
