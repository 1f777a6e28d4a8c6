"""Small wrong versions of the reference. One that keeps all its points shows a gap in the spec."""

from __future__ import annotations

import ast
import copy
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader.source.syntax import DEFINITIONS

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Pow: (ast.Mult,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Is: (ast.IsNot,),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_PAIRS = {"min": "max", "any": "all", "argmin": "argmax", "sum": "max", "mean": "sum"}
_OPPOSITES = {second: first for first, second in reversed(_PAIRS.items())} | _PAIRS
_REMOVABLE = ("abs", "float", "int", "reversed", "round", "sorted", "sqrt")
_SILENT_OPTIONS = ("strict", "encoding", "newline")


@dataclass(frozen=True)
class Mutant:
    line: int
    before: str
    after: str
    within: str  # the top-level function or class, if any
    text: str


def mutants(source: str, graded: Collection[str] = ()) -> Iterator[Mutant]:
    """With `graded`, only of those names and what they use: the rest is the teacher's trials."""
    lines = [line.encode() for line in source.split("\n")]  # columns count bytes
    seen = {source}
    statements = ast.parse(source).body
    for top in _serving(statements, graded) if graded else statements:
        for node in _nodes(top):
            for changed in _variants(node):
                after = ast.unparse(changed)
                text = _replaced(lines, node, after if isinstance(node, ast.stmt) else f"({after})")
                if text not in seen:
                    seen.add(text)
                    within = top.name if isinstance(top, DEFINITIONS) else ""
                    yield Mutant(node.lineno, ast.unparse(node), after, within, text)


def _serving(statements: list[ast.stmt], graded: Collection[str]) -> list[ast.stmt]:
    needed, kept = set(graded), set[ast.stmt]()
    while more := [top for top in statements if top not in kept and _sets(top) & needed]:
        kept.update(more)
        for top in more:
            parts = list(ast.walk(top))
            own = {part.arg for part in parts if isinstance(part, ast.arg)}
            needed |= {part.id for part in parts if isinstance(part, ast.Name)} - own
    return [top for top in statements if top in kept]


def _sets(statement: ast.stmt) -> set[str]:
    """The names that it binds, or whose value it may change."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    found = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                found.add(name)
    return found


def _replaced(lines: list[bytes], node: ast.expr | ast.stmt, new: str) -> str:
    last = (node.end_lineno or node.lineno) - 1
    middle = (
        lines[node.lineno - 1][: node.col_offset]
        + new.encode()
        + lines[last][node.end_col_offset :]
    )
    return b"\n".join([*lines[: node.lineno - 1], middle, *lines[last + 1 :]]).decode()


def _nodes(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """All but what no check is expected to notice: annotations, messages and preconditions."""
    if isinstance(node, ast.JoinedStr | ast.Assert | ast.pattern | ast.Import | ast.ImportFrom):
        return
    if isinstance(node, ast.expr | ast.stmt):
        yield node
    for field, value in () if isinstance(node, ast.Raise) else ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                silent = isinstance(child, ast.keyword) and child.arg in _SILENT_OPTIONS
                if isinstance(child, ast.AST) and not silent:
                    yield from _nodes(child)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _variants(node: ast.expr | ast.stmt) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for other in _OPERATORS[type(operator)]:
                yield _with(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        yield from [node.value] if isinstance(node.ctx, ast.Load) else []
    elif isinstance(node, ast.Call):
        yield from _call_variants(node)
    elif isinstance(node, ast.Break):
        yield ast.Continue()
    elif _is_removable(node):
        yield ast.Pass()


def _is_removable(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Assign):
        return not isinstance(node.targets[0], ast.Name)
    return isinstance(node, ast.AugAssign | ast.Return | ast.Delete | ast.Raise | ast.Continue)


def _call_variants(node: ast.Call) -> Iterator[ast.AST]:
    field = "id" if isinstance(node.func, ast.Name) else "attr"
    name = getattr(node.func, field, "")
    if name in _OPPOSITES:
        yield _with(node, func=_with(node.func, **{field: _OPPOSITES[name]}))
    if name in _REMOVABLE and node.args and not isinstance(node.args[0], ast.Starred):
        yield node.args[0]
    for keyword in node.keywords:
        if keyword.arg in ("key", "reverse", "axis", "delimiter"):
            yield _with(node, keywords=[other for other in node.keywords if other is not keyword])
