"""The reference with its bodies taken out: a starter, or functions that return a constant."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator

from grader.source.syntax import DEFINITIONS, FUNCTIONS
from grader.source.ticks import has_docstring

CONSTANTS = ("None", "0", "1", "-1", "0.0", "True", "False", "''", "[]", "{}", "()")

_TEST_MODULES = {"doctest", "pytest", "unittest"}


def starter_of(source: str, names: Collection[str], given: Collection[str] = ()) -> str:
    """Imports, signatures and the constants that they need. The teacher's own trials go."""
    lines, tree, kept = source.split("\n"), ast.parse(source), []
    graded = {node.name: node for node in tree.body if isinstance(node, DEFINITIONS)}
    graded = {name: node for name, node in graded.items() if name in names}
    needed = _names_read(graded.values())
    for node in reversed(tree.body) if graded else []:
        text = "\n".join(lines[_first_line(node) - 1 : node.end_lineno])
        if node in graded.values() or getattr(node, "name", "") in given:
            kept.append(f"\n\n{text}\n")
        elif _is_given(node, needed):
            needed |= _names_read([node])
            kept.append(f"{text}\n")
    return hollowed("".join(dict.fromkeys(reversed(kept))), graded).lstrip("\n")


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _names_read(nodes: Iterable[ast.AST]) -> set[str]:
    """A function's parameters and variables hide the file's names."""
    found = set()
    for node in nodes:
        parts = list(ast.walk(node))
        own = {part.arg for part in parts if isinstance(part, ast.arg)}
        found |= {part.id for part in parts if isinstance(part, ast.Name)} - own
    return found


def _is_given(node: ast.stmt, needed: set[str]) -> bool:
    match node:
        case ast.Import(aliases):
            return not {alias.name for alias in aliases} <= _TEST_MODULES
        case ast.ImportFrom(module):
            return module not in _TEST_MODULES
        case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
            is_literal = not any(isinstance(part, ast.Call) for part in ast.walk(value))
            is_constant = getattr(target, "id", "").isupper()
            return is_literal and (is_constant or not needed.isdisjoint(_names_read([target])))
    return False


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
