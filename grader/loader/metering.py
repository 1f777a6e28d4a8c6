"""Rewrites ticked code so that it reports its cost, site by site, to `grader.worker.meter`."""

from __future__ import annotations

import ast
import pickle

from grader.loader.ticks import is_tick
from grader.worker.protocol import METER

# Common calls whose cost does not grow: leaving them alone keeps metered code quick.
_FREE = frozenset(
    {"append", "enumerate", "float", "get", "int", "len", "range", "round", "sqrt", "zip"}
)


def metered(statement: ast.stmt, file: str) -> ast.stmt:
    copy = pickle.loads(pickle.dumps(statement))  # several times quicker than deepcopy
    rewritten: ast.stmt = _Metering(file).visit(copy)
    return ast.fix_missing_locations(rewritten)


def site_place(site: str) -> tuple[str, int]:
    file, _, rest = site.rpartition(":")
    line = rest.partition(".")[0]
    return file, int(line) if line.isdecimal() and len(line) < 9 else 0


def _called_name(node: ast.Call) -> str:
    return getattr(node.func, "id", getattr(node.func, "attr", ""))


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return not isinstance(node.op, ast.Mult) and (
            _is_number(node.left) or _is_number(node.right)
        )
    if isinstance(node, ast.Call):
        return _called_name(node) in ("float", "int", "len", "round")
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


class _Metering(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file
        self._sites = 0

    def _meter(self, method: str, at: ast.expr, *arguments: ast.expr) -> ast.expr:
        self._sites += 1
        site = ast.Constant(f"{self._file}:{at.lineno}.{self._sites}.{method}")
        function = ast.Attribute(ast.Name(METER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, [site, *arguments], []), at)

    def _wrap(self, method: str, node: ast.expr) -> ast.expr:
        return self._meter(method, node, node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if is_tick(node):
            return self._meter("step", node)
        self.generic_visit(node)
        # `key=t.count` and `map(max, rows)` hide calls too.
        for keyword in node.keywords:
            if keyword.arg == "key":
                keyword.value = self._wrap("callee", keyword.value)
        maps = isinstance(node.func, ast.Name) and node.func.id in ("map", "filter")
        if maps and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = self._wrap("callee", node.args[0])
        if _called_name(node) not in _FREE:
            node.func = self._wrap("callee", node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult):
            return self._wrap("copied", node)
        return (
            node if _is_number(node.left) or _is_number(node.right) else self._wrap("built", node)
        )

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        is_number, value = _is_number(node.value), self.visit(node.value)
        node.value = value if is_number else self._wrap("copied", value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        if any(isinstance(item, ast.Starred) for item in getattr(node.targets[0], "elts", ())):
            node.value = self._wrap("copied", node.value)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = self._wrap("copied", node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        self.generic_visit(node)
        pairs = zip(node.keys, node.values, strict=True)
        node.values = [value if key else self._wrap("copied", value) for key, value in pairs]
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        sliced = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return self._wrap("copied", node) if sliced else node
        if sliced or isinstance(node.ctx, ast.Del):
            node.value = self._wrap("edited", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
            return node
        found = self._meter("contains", node, node.left, node.comparators[0])
        if isinstance(node.ops[0], ast.In):
            return found
        return ast.copy_location(ast.UnaryOp(ast.Not(), found), node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node  # a pattern may not hold a call
