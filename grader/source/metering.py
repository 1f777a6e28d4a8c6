"""Rewrites ticked code so that it reports its cost, site by site, to `grader.worker.meter`."""

from __future__ import annotations

import ast
import pickle
from typing import Any, TypeVar

from grader.source.effects import Effects
from grader.source.syntax import called_name
from grader.source.ticks import is_tick
from grader.source.tracing import Tracing, possible_tracing, tracing_in
from grader.worker.meter import WHILE_PRINTING
from grader.worker.protocol import METER

_SYMBOLS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}

Node = TypeVar("Node", bound=ast.AST)


def metered(statement: ast.stmt, file: str, effects: Effects) -> ast.stmt:
    copy = _copied(statement)
    metering = _Metering(file, tracing_in(copy, effects), possible_tracing(copy, effects))
    rewritten: ast.stmt = metering.visit(copy)
    return ast.fix_missing_locations(rewritten)


def _copied(node: Node) -> Node:
    copy: Node = pickle.loads(pickle.dumps(node))  # several times quicker than deepcopy
    return copy


def site_place(site: str) -> tuple[str, int]:
    file, _, rest = site.removeprefix(WHILE_PRINTING).rpartition(":")
    line = rest.partition(".")[0]
    return file, int(line) if line.isdecimal() and len(line) < 9 else 0


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return not isinstance(node.op, ast.Mult) and (
            _is_number(node.left) or _is_number(node.right)
        )
    if isinstance(node, ast.Call):
        return called_name(node) in ("float", "int", "len", "round")
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def _of_meter(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(METER, ast.Load()), name, ast.Load())


class _Metering(ast.NodeTransformer):
    def __init__(self, file: str, tracing: Tracing, possible_tracing: set[ast.AST]) -> None:
        self._file, self._tracing, self._possible_tracing = file, tracing, possible_tracing
        self._sites = 0

    def _meter(self, method: str, at: ast.expr | ast.stmt, *arguments: ast.expr) -> ast.expr:
        self._sites += 1
        site = ast.Constant(f"{self._file}:{at.lineno}.{self._sites}.{method}")
        return ast.copy_location(ast.Call(_of_meter(method), [site, *arguments], []), at)

    def _wrap(self, method: str, node: ast.expr) -> ast.expr:
        return self._meter(method, node, node)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt | ast.expr) and node in self._tracing:
            return ast.copy_location(self._optional(node), node)
        if node in self._possible_tracing:
            printing = ast.withitem(ast.Call(_of_meter("printing"), [], []))
            return ast.copy_location(ast.With([printing], [super().visit(node)]), node)
        return super().visit(node)

    def _optional(self, node: ast.stmt | ast.expr) -> ast.AST:
        """When tracing is left out, only its needed parts are evaluated."""
        needed = [self.visit(_copied(part)) for part in self._tracing[node]]
        values = ast.Tuple([*needed, ast.Constant(None)], ast.Load())
        none = ast.Subscript(values, ast.Constant(-1), ast.Load())
        traces = self._meter("traces", node)
        if isinstance(node, ast.expr):
            return ast.IfExp(traces, super().visit(node), none)
        return ast.If(traces, [super().visit(node)], [ast.Expr(none)])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if is_tick(node):
            return self._meter("step", node)
        self.generic_visit(node)
        node.func = self._wrap("callee", node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult):
            return self._wrap("repeated", node)
        if isinstance(node.op, ast.MatMult):
            node.right = self._wrap("read", node.right)
        elif isinstance(node.op, ast.BitAnd) and not _is_number(node.right):
            node.right = self._wrap("intersected", node.right)
        elif isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", 0), str):
            node.right = self._wrap("formatted", node.right)
        return node if _is_number(node) else self._wrap("built", node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        node.value = self._wrap("formatted", node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        is_number, value = _is_number(node.value), self.visit(node.value)
        if is_number:
            node.value = value
        elif isinstance(node.target, ast.Name):
            node.value = self._meter("added", node, ast.Name(node.target.id, ast.Load()), value)
        else:
            node.value = self._wrap("read", value)
        # The target's index may hold calls and comprehensions too.
        if isinstance(node.target, ast.Subscript | ast.Attribute):
            self.generic_visit(node.target)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        if any(isinstance(item, ast.Starred) for item in getattr(node.targets[0], "elts", ())):
            node.value = self._wrap("read", node.value)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = self._wrap("read", node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        self.generic_visit(node)
        pairs = zip(node.keys, node.values, strict=True)
        node.values = [value if key else self._wrap("read", value) for key, value in pairs]
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        sliced = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return self._wrap("sliced", node) if sliced else node
        if sliced or isinstance(node.ctx, ast.Del):
            node.value = self._wrap("edited", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        searches = any(isinstance(op, ast.In | ast.NotIn) for op in node.ops)
        by_identity = all(isinstance(op, ast.Is | ast.IsNot) for op in node.ops)
        if by_identity or (not searches and any(map(_is_number, operands))):
            return node
        links: list[ast.expr] = []
        for op, right in zip(node.ops, node.comparators, strict=True):
            left = _of_meter("compared") if links else node.left
            symbol = ast.Constant(_SYMBOLS[type(op)])
            links.append(self._meter("compare", node, left, symbol, right))
        return ast.copy_location(ast.BoolOp(ast.And(), links), node) if links[1:] else links[0]

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node  # a pattern may not hold a call
