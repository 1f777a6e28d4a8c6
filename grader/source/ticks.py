"""Adds a step to each call and each turn of a loop, keeping every line number."""

from __future__ import annotations

import ast
import re
from bisect import bisect_left, bisect_right
from typing import Any

from grader.source.syntax import BLOCKS, COMPREHENSIONS, FUNCTIONS, LOOPS, first_line
from grader.worker.protocol import CAUGHT, STEP

_LEAVES = frozenset({int, str, type(None), ast.Name, ast.Constant, ast.Load, ast.arg})
_LOOP_WORDS = re.compile(r"(?<![^\W\d])(?:for|lambda)\b")


def add_ticks(statement: ast.stmt, text: str) -> None:
    # Walking expressions is the slow part; the text tells when none of them can loop.
    if _tick_statements([statement]) == len(_LOOP_WORDS.findall(text)):
        return
    lines = [
        first_line(statement) + row
        for row, line in enumerate(text.split("\n"))
        if _LOOP_WORDS.search(line)
    ]
    for node in _spanning(statement, lines):
        if isinstance(node, COMPREHENSIONS):
            for generator in node.generators:
                generator.ifs.insert(0, _tick(generator.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [_tick(node), node.body], **_position(node))


def _spanning(statement: ast.stmt, lines: list[int]) -> list[ast.AST]:
    """The nodes in it, less the statements that touch none of these lines."""
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        for value in vars(node).values():  # several times quicker than `ast.iter_child_nodes`
            for child in value if type(value) is list else (value,):
                if type(child) in _LEAVES or not isinstance(child, ast.AST):
                    continue
                if isinstance(child, ast.stmt):
                    first, last = first_line(child), child.end_lineno or child.lineno
                    if bisect_right(lines, last) == bisect_left(lines, first):
                        continue
                nodes.append(child)
    return nodes


def _tick_statements(statements: list[Any]) -> int:
    """Returns the number of `for` statements."""
    loops = 0
    for node in statements:
        if not hasattr(node, "body") and not hasattr(node, "cases"):
            continue
        for field in BLOCKS:
            if inner := getattr(node, field, None):
                loops += _tick_statements(inner)
        if isinstance(node, (*FUNCTIONS, *LOOPS)):
            after_docstring = isinstance(node, FUNCTIONS) and has_docstring(node)
            node.body.insert(1 if after_docstring else 0, ast.Expr(_tick(node), **_position(node)))
            if isinstance(node, ast.For | ast.AsyncFor):
                loops += 1
        elif isinstance(node, ast.ExceptHandler):
            node.body.insert(0, ast.Expr(_tick(node, CAUGHT), **_position(node)))
    return loops


def has_docstring(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    return ast.get_docstring(node, clean=False) is not None


def is_tick(node: ast.AST) -> bool:
    call = node.value if isinstance(node, ast.Expr) else node
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") in (STEP, CAUGHT)


def _tick(at: ast.stmt | ast.expr | ast.excepthandler, name: str = STEP) -> ast.expr:
    position = _position(at)
    return ast.Call(ast.Name(name, ast.Load(), **position), [], [], **position)


def _position(node: ast.stmt | ast.expr | ast.excepthandler) -> dict[str, Any]:
    line, column = node.lineno, node.col_offset
    return {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}
