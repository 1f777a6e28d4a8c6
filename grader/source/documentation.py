"""Whether what a task defines has its docstrings, and its annotations."""

from __future__ import annotations

import ast
from collections.abc import Collection

from grader.source.module import Module
from grader.source.receivers import Method, is_static
from grader.source.syntax import DEFINITIONS, FUNCTIONS, parameters

Names = Collection[tuple[Module, str]]


def is_documented(names: Names) -> bool:
    """A class needs a docstring of its own. A lambda can have none."""
    nodes = _callables(names)
    return bool(nodes) and all(
        isinstance(node, DEFINITIONS) and (ast.get_docstring(node) or "").strip(" .")
        for node in nodes
    )


def is_annotated(names: Names, in_reference: Names) -> bool:
    """Of a class, only the methods that the reference has too: others are the student's helpers."""
    nodes = _callables(names) or [node for name in names for node in _definition(*name)]
    asked = {m.name for node in _callables(in_reference) for m in _methods(node)}
    return bool(nodes) and all(_is_annotated(node, asked) for node in nodes)


def _is_annotated(node: ast.stmt, asked: set[str]) -> bool:
    if isinstance(node, FUNCTIONS):
        return bool(node.returns) and all(p.annotation for p in parameters(node))
    if isinstance(node, ast.ClassDef):
        methods = [m for m in _methods(node) if m.name in asked] or _methods(node)
        has_any = any(
            isinstance(part, ast.AnnAssign)
            or getattr(part, "annotation", getattr(part, "returns", None))
            for part in ast.walk(node)
        )
        return has_any and all(map(_is_annotated_method, methods))
    return isinstance(node, ast.AnnAssign)


def _is_annotated_method(method: Method) -> bool:
    """`self` needs none, nor does what `__init__` returns."""
    own = parameters(method) if is_static(method) else parameters(method)[1:]
    return all(p.annotation for p in own) and bool(method.returns or method.name == "__init__")


def _methods(node: ast.stmt) -> list[Method]:
    members = node.body if isinstance(node, ast.ClassDef) else []
    return list({m.name: m for m in members if isinstance(m, FUNCTIONS)}.values())


def _callables(names: Names) -> list[ast.stmt]:
    nodes = (node for name in names for node in _definition(*name))
    return [node for node in nodes if isinstance(node, DEFINITIONS) or _is_lambda(node)]


def _is_lambda(node: ast.stmt) -> bool:
    return isinstance(getattr(node, "value", None), ast.Lambda)


def _definition(module: Module, name: str, seen: tuple[str, ...] = ()) -> list[ast.stmt]:
    """The statement that defines it, seen through `f = g` and `f = cache(g)`."""
    binders = module.binders(name)
    for statement in reversed([s for s in binders if not s.guarded] or binders):
        for node in ast.walk(statement.node):
            match node:
                case ast.FunctionDef(own) | ast.AsyncFunctionDef(own) | ast.ClassDef(own):
                    if own == name:
                        return [node]
                case ast.Assign([ast.Name()], ast.Name(other) | ast.Call(_, [ast.Name(other)])):
                    if other not in (name, *seen):
                        return _definition(module, other, (name, *seen)) or [node]
                case ast.Assign([ast.Name(own)]) | ast.AnnAssign(ast.Name(own)) if own == name:
                    return [node]
    return []
