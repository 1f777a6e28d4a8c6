"""Finds the statements of a function that only serve to print, or to assert.

A variable is live where code that does the function's real work may still read it. A
statement is tracing if it changes nothing live, and either prints or prepares a print.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from grader.source.effects import (
    Effects,
    Function,
    declared_outside,
    names_in,
    names_read,
    new_objects,
    statements_in,
)

# Each tracing statement, with the parts of it that the result may depend on all the same.
Tracing = dict[ast.stmt, list[ast.expr]]

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_ALWAYS_WORK = (
    *(ast.Return, ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom),
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.With, ast.AsyncWith),
)
_ONLY_LOOK = ("join", "len", "str", "repr", "format")


def tracing_in(statement: ast.stmt, effects: Effects) -> Tracing:
    found: Tracing = {}
    for node in statements_in([statement]):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and effects.shows(node):
            liveness = _Liveness(node, effects)
            liveness.before(node.body, set())
            found |= liveness.tracing
    return found


class _Liveness:
    def __init__(self, function: Function, effects: Effects) -> None:
        self.tracing: Tracing = {}
        self._effects = effects
        self._own = new_objects(function) - set(self._handed_on(function))
        self._shown = self._names_shown(function)
        inner = (n for n in ast.walk(function) if n is not function and isinstance(n, Function))
        self._always_live = declared_outside(function).union(*map(_free_names, inner))
        self._live_after_jump: set[str] = set()
        self._errors_are_caught = False

    def _handed_on(self, node: ast.AST) -> Iterator[str]:
        """The variables whose object may get another name."""
        match node:
            case ast.Name(name, ast.Load()):
                yield name
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _ONLY_LOOK:
                pass
            case ast.Attribute(ast.Name()) | ast.Subscript(ast.Name()) | ast.FormattedValue():
                pass
            case _ if not self._effects.is_print(node):
                for child in ast.iter_child_nodes(node):
                    yield from self._handed_on(child)

    def _names_shown(self, function: Function) -> set[str]:
        """The variables that prints read, and those that these are made from."""
        shown: set[str] = set()
        statements = [
            n for n in ast.walk(function) if isinstance(n, ast.stmt) and n is not function
        ]
        while True:
            known = len(shown)
            for statement in statements:
                if self._serves_a_print(statement, shown):
                    shown |= names_read(getattr(statement, "test", statement))
            if len(shown) == known:
                return shown

    def _serves_a_print(self, statement: ast.stmt, shown: set[str]) -> bool:
        changed = self._effects.changed(statement, self._own) or set()
        return bool(changed & shown) or self._effects.shows(statement)

    def before(self, statements: list[ast.stmt], live: set[str]) -> set[str]:
        """What is live before the statements, given what is live after them."""
        for statement in reversed(statements):
            needed = self._needed_parts(statement, live)
            if needed is None:
                self.tracing.pop(statement, None)  # an earlier turn of a loop knew less
                live = self._before_work(statement, live)
            else:
                self.tracing[statement] = needed
                live = live.union(*map(names_read, needed))
        return live

    def _needed_parts(self, statement: ast.stmt, live: set[str]) -> list[ast.expr] | None:
        """None if it is not tracing at all."""
        if self._errors_are_caught and _may_answer_by_raising(statement):
            return None
        if self._is_idle(statement, live):
            return [] if self._serves_a_print(statement, self._shown) else None
        match statement:
            case ast.Expr(ast.Call(_, arguments, keywords) as call) if self._effects.is_print(call):
                values = [*arguments, *(keyword.value for keyword in keywords)]
                parts = (part for value in values for part in _formatted_parts(value))
                return [part for part in parts if not self._is_idle(part, live)]
        return None

    def _is_idle(self, node: ast.AST, live: set[str]) -> bool:
        if _jumps_out(node) or any(isinstance(part, _ALWAYS_WORK) for part in ast.walk(node)):
            return False
        changed = self._effects.changed(node, self._own)
        return changed is not None and changed.isdisjoint(live | self._always_live)

    def _before_work(self, statement: ast.stmt, live: set[str]) -> set[str]:
        match statement:
            case ast.If(test, body, orelse):
                return names_read(test) | self.before(body, live) | self.before(orelse, live)
            case ast.For() | ast.AsyncFor() | ast.While():
                return self._before_loop(statement, live)
            case ast.Break() | ast.Continue():
                return set(self._live_after_jump)
            case ast.Assign([ast.Name(name)], value):
                return live - {name} | names_read(value)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                pass
            case _:
                self._enter_blocks(statement, live | names_read(statement))
        return live | names_read(statement)

    def _before_loop(self, loop: ast.For | ast.AsyncFor | ast.While, live: set[str]) -> set[str]:
        at_top = live | self.before(loop.orelse, live)
        if isinstance(loop, ast.While):
            targets, at_top = set(), at_top | names_read(loop.test)
        else:
            targets = set(names_in(loop.target)) - names_read(loop.target)
            at_top |= names_read(loop.target)
        outer = self._live_after_jump
        while True:
            self._live_after_jump = at_top
            more = self.before(loop.body, at_top) - targets
            if more <= at_top:
                break
            at_top = at_top | more
        self._live_after_jump = outer
        return at_top if isinstance(loop, ast.While) else at_top | names_read(loop.iter)

    def _enter_blocks(self, statement: ast.stmt, live: set[str]) -> None:
        """In a `try`, a `with` or a `match`, all that it reads is taken as live throughout."""
        outer = self._always_live, self._errors_are_caught
        self._always_live = self._always_live | live | self._live_after_jump
        self._errors_are_caught |= bool(getattr(statement, "handlers", None))
        for holder in (statement, *ast.iter_child_nodes(statement)):
            if holder is statement or isinstance(holder, ast.ExceptHandler | ast.match_case):
                for field in ("body", "orelse", "finalbody"):
                    self.before(getattr(holder, field, []), live)
        self._always_live, self._errors_are_caught = outer


def _free_names(function: Function) -> set[str]:
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    return names_read(function) - parameters | names_read(function.args)


def _jumps_out(node: ast.AST) -> bool:
    if isinstance(node, ast.Break | ast.Continue):
        return True
    return any(
        map(_jumps_out, node.orelse if isinstance(node, _LOOPS) else ast.iter_child_nodes(node))
    )


def _may_answer_by_raising(statement: ast.stmt) -> bool:
    parts = ast.walk(statement)
    return any(isinstance(p, ast.Assert) or getattr(p, "attr", "") == "index" for p in parts)


def _formatted_parts(value: ast.expr) -> Iterator[ast.expr]:
    if isinstance(value, ast.JoinedStr):
        yield from (part.value for part in value.values if isinstance(part, ast.FormattedValue))
    else:
        yield value
