"""Finds the statements of a function that only serve to print, or to assert.

A variable is live where code that does the function's real work may still read it. A
statement is tracing if it changes nothing live, and either prints or prepares a print.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from grader.source.effects import Effects, declared_outside, new_objects
from grader.source.syntax import (
    DEFINITIONS,
    FUNCTIONS,
    LOOPS,
    Function,
    names_in,
    names_read,
    parameters,
    statements_in,
)

# Each tracing statement or call, with the parts of it that the result may depend on all the same.
Tracing = dict[ast.AST, list[ast.expr]]

_ALWAYS_WORK = (
    *(ast.Return, ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom),
    *(*DEFINITIONS, ast.With, ast.AsyncWith),
)
_ONLY_LOOK = ("join", "len", "str", "repr", "format")


def tracing_in(statement: ast.stmt, effects: Effects) -> Tracing:
    found: Tracing = {}
    for node in statements_in([statement]):
        if isinstance(node, FUNCTIONS) and effects.shows(node):
            liveness = _Liveness(node, effects)
            liveness.before(node.body, set())
            found |= liveness.tracing | _prints_in_expressions(node, effects)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            found |= _prints_in_expressions(node, effects)
    return found


def _prints_in_expressions(root: ast.AST, effects: Effects) -> Tracing:
    """As in `print(t) or x`."""
    return {
        call: [
            part
            for part in _printed_parts(call)
            if effects.changed(part, ()) != set() or _may_answer_by_raising(part)
        ]
        for parent in ast.walk(root)
        if not isinstance(parent, ast.Expr)
        for call in ast.iter_child_nodes(parent)
        if isinstance(call, ast.Call) and effects.prints_for_nothing(call)
    }


def possible_tracing(statement: ast.stmt, effects: Effects) -> set[ast.AST]:
    """Code that prints and may undo what it changes, as showing a stack by emptying it does."""
    found: set[ast.AST] = set()
    for function in statements_in([statement]):
        if not isinstance(function, FUNCTIONS):
            continue
        for node in statements_in([function]):
            if isinstance(node, ast.Expr) and effects.calls_a_printer(node.value, function.name):
                found.add(node)
            for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                for run in (list(run) for moves, run in groupby(block, _only_moves) if moves):
                    if _takes_and_puts_back(run) and any(map(effects.shows, run)):
                        found.update(run)
    return found


def _only_moves(statement: ast.stmt) -> bool:
    """Whether it is a call or the result of one, or a plain loop of those."""
    lines = statement.body if isinstance(statement, LOOPS) else [statement]
    return all(isinstance(getattr(line, "value", None), ast.Call) for line in lines) and not any(
        isinstance(part, _ALWAYS_WORK) for part in ast.walk(statement)
    )


def _takes_and_puts_back(statements: list[ast.stmt]) -> bool:
    """Whether, in its loops, one object both gives a value and is handed one."""
    given, handed = set[str](), set[str]()
    for line in (line for s in statements if isinstance(s, LOOPS) for line in s.body):
        for call in ast.walk(line):
            match call:
                case ast.Call(ast.Attribute(subject)) | ast.Call(_, [subject, *_]):
                    is_unused = isinstance(line, ast.Expr) and call is line.value
                    (handed if is_unused else given).add(ast.dump(subject))
    return not given.isdisjoint(handed)


class _Liveness:
    def __init__(self, function: Function, effects: Effects) -> None:
        self.tracing: Tracing = {}
        self._effects = effects
        self._own = new_objects(function) - set(self._handed_on(function))
        # Each statement is asked about many times.
        self._changed = cache(partial(effects.changed, own=self._own))
        self._shows = cache(effects.shows)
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
        changed = self._changed(statement) or set()
        return bool(changed & shown) or self._shows(statement)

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
            case ast.Expr(ast.Call() as call) if self._effects.is_print(call):
                return [part for part in _printed_parts(call) if not self._is_idle(part, live)]
        return None

    def _is_idle(self, node: ast.AST, live: set[str]) -> bool:
        if _jumps_out(node) or any(isinstance(part, _ALWAYS_WORK) for part in ast.walk(node)):
            return False
        changed = self._changed(node)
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
    own = {parameter.arg for parameter in parameters(function)}
    return names_read(function) - own | names_read(function.args)


def _jumps_out(node: ast.AST) -> bool:
    if isinstance(node, ast.Break | ast.Continue):
        return True
    inside = node.orelse if isinstance(node, LOOPS) else ast.iter_child_nodes(node)
    return any(map(_jumps_out, inside))


def _may_answer_by_raising(node: ast.AST) -> bool:
    parts = ast.walk(node)
    return any(isinstance(p, ast.Assert) or getattr(p, "attr", "") == "index" for p in parts)


def _printed_parts(call: ast.Call) -> Iterator[ast.expr]:
    for value in (*call.args, *(keyword.value for keyword in call.keywords)):
        if isinstance(value, ast.JoinedStr):
            yield from (part.value for part in value.values if isinstance(part, ast.FormattedValue))
        else:
            yield value
