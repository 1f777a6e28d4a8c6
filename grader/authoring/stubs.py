"""The reference with its bodies taken out: a starter, or functions that return a constant."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator

from grader.source.syntax import FUNCTIONS
from grader.source.ticks import has_docstring

CONSTANTS = ("None", "0", "1", "-1", "0.0", "True", "False", "''", "[]", "{}", "()")


def hollowed(source: str, names: Collection[str], constant: str = "...") -> str:
    """Signatures, docstrings and all that defines none of the names stay as they are."""
    lines = source.split("\n")
    for top in reversed(ast.parse(source).body):
        if isinstance(top, ast.Assign) and getattr(top.targets[0], "id", "") in names:
            lines[top.lineno - 1 : top.end_lineno] = [f"{ast.unparse(top.targets[0])} = {constant}"]
        elif getattr(top, "name", "") in names:
            for function in reversed(list(functions_in(top))):
                _hollow(lines, function, constant)
    return "\n".join(lines)


def functions_in(node: ast.stmt) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    for member in node.body if isinstance(node, ast.ClassDef) else [node]:
        if isinstance(member, FUNCTIONS):
            yield member


def _hollow(
    lines: list[str], function: ast.FunctionDef | ast.AsyncFunctionDef, constant: str
) -> None:
    body = "..." if constant == "..." or function.name == "__init__" else f"return {constant}"
    first = function.body[0]
    header = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    if header.strip():  # the body is on the line of the `def`
        lines[first.lineno - 1 : function.end_lineno] = [header + body]
        return
    kept = (first.end_lineno or 0) if has_docstring(function) else first.lineno - 1
    while not has_docstring(function) and lines[kept - 1].strip()[:1] in ("", "#"):
        kept -= 1  # comments tell the solution too
    lines[kept : function.end_lineno] = [header + body]
