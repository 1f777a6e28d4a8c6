"""Turns a test's plain statements into example lines, sorted by the task that they try."""

from __future__ import annotations

import ast
import builtins
import copy
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.authoring.plain_tests import Near, called, filled, is_literal, names_in, substituted
from grader.source.prompt import own_nodes
from grader.source.syntax import FUNCTIONS

# A check has one tolerance for all its lines, so a wide one stays in its own line.
_WIDEST_SHARED_TOLERANCE = 1e-3
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_VARYING = frozenset({"set", "random", "secrets", "time", "datetime", "uuid"})
_FAILURES = ("AssertionError", "Exception")  # these would catch the test's own failure
_LOOKS_ONLY = frozenset(
    {"abs", "all", "any", "bool", "isinstance", "len", "max", "min", "repr", "round", "str", "sum"}
    | {"dict", "list", "print", "set", "sorted", "tuple", "type", "deepcopy", "copy"}
)


@dataclass(frozen=True)
class Piece:
    task: str
    text: str
    tolerance: float = 0.0


@dataclass(frozen=True)
class Step:
    node: ast.stmt
    observes: bool = False
    written: str | None = None  # a doctest's own text

    @cached_property
    def reads(self) -> set[str]:
        return _reads(self.node)

    @cached_property
    def binds(self) -> set[str]:
        return binds(self.node)


def binds(statement: ast.stmt) -> set[str]:
    found = set()
    for node in (statement, *own_nodes(statement)):
        if isinstance(node, ast.alias):
            found.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
    return {statement.name} if isinstance(statement, _DEFINITIONS) else found


def _reads(node: ast.AST) -> set[str]:
    """The names whose earlier values it may need."""
    match node:
        case ast.Name():
            return set(_loaded(node))
        case ast.AugAssign():
            return names_in(node)
        case ast.For(target, items, body, otherwise):
            return _reads(items) | (_block_reads(body + otherwise) - names_in(target))
        case ast.FunctionDef(args=parameters, body=body):
            own = {part.arg for part in ast.walk(parameters) if isinstance(part, ast.arg)}
            return names_in(parameters) | (_block_reads(body) - own)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own = {name for loop in node.generators for name in names_in(loop.target)}
            return _reads(node.generators[0].iter) | (names_in(node) - own)
    return {name for child in ast.iter_child_nodes(node) for name in _reads(child)}


def _block_reads(body: Sequence[ast.stmt]) -> set[str]:
    found: set[str] = set()
    for statement in reversed(body):
        found -= binds(statement) if isinstance(statement, ast.Assign) else set()
        found |= _reads(statement)
    return found


class ExampleWriter:
    def __init__(
        self, solution: ast.Module, graded: Collection[str], accepts: Callable[[set[str]], bool]
    ) -> None:
        """`accepts` takes all the names that a test relies on."""
        self._graded, self._accepts = graded, accepts
        self._defined = {n.name: n for n in solution.body if isinstance(n, _DEFINITIONS)}
        assigned = (node for node in solution.body if isinstance(node, ast.Assign))
        self._variables = {name for node in assigned for name in binds(node)}

    def steps(self, statements: Sequence[ast.stmt]) -> list[Step]:
        """Messages and labels go: the report shows the call and both results."""
        steps: list[Step] = []
        checkers: set[str] = set()  # the test's own functions that assert
        for node in statements:
            asserts = any(isinstance(part, ast.Assert | ast.Raise) for part in ast.walk(node))
            asserts = asserts or not checkers.isdisjoint(names_in(node))
            match node:
                case ast.FunctionDef() | ast.ClassDef():
                    checkers |= {node.name} if asserts else set()
                    steps.append(Step(node))
                case ast.Assert(ast.BoolOp(ast.And(), claims)):
                    steps += self.steps([ast.Assert(claim) for claim in claims])
                case ast.Assert():
                    bare = copy.copy(node)
                    bare.msg = None
                    steps.append(Step(bare, observes=True))
                case ast.Expr(ast.Call(ast.Name("print"), arguments)):
                    steps += [Step(ast.Expr(value), observes=True) for value in _printed(arguments)]
                case ast.Expr(ast.Call(ast.Name(name), arguments) as call) if (
                    name in self._graded and all(map(is_literal, arguments))
                ):
                    steps.append(Step(ast.Expr(call), observes=True))
                case ast.Expr(ast.Constant()):
                    pass
                case ast.Expr(value):
                    steps.append(Step(filled("_ = VALUE", VALUE=value), observes=asserts))
                case _:
                    prints = isinstance(node, ast.For) and "print" in names_in(node)
                    steps.append(Step(node, observes=asserts or prints))
        return steps

    def pieces(self, steps: Sequence[Step], default_task: str | None = None) -> Iterator[Piece]:
        chosen: dict[str, set[int]] = {}
        for index in (index for index, step in enumerate(steps) if step.observes):
            needed = self._needed(steps, index)
            used = [steps[earlier] for earlier in needed]
            task = self._task(used) or default_task
            names = {name for step in used for name in step.reads}
            if task and "input" not in names and self._accepts(names):
                chosen.setdefault(task, set()).update(needed)
        for task, indices in chosen.items():
            kept = _with_values_in_place([steps[index] for index in sorted(indices)])
            is_steady = not any(_may_vary(step.node) for step in kept)
            for step in self._with_narrow_imports(kept):
                text, tolerance = self._text(step, kept, is_steady)
                if text:
                    yield Piece(task, text, tolerance)

    def _with_narrow_imports(self, steps: Sequence[Step]) -> Iterator[Step]:
        """`from math import *` must not put its own `gcd` in place of the student's."""
        known = {
            *self._graded,
            *self._defined,
            *dir(builtins),
            *(n for s in steps for n in s.binds),
        }
        unknown = sorted({name for step in steps for name in step.reads} - known - self._variables)
        stars = sum("*" in step.binds for step in steps)
        for step in steps:
            if not isinstance(step.node, ast.ImportFrom):
                yield step
            elif "*" not in step.binds:
                aliases = [a for a in step.node.names if (a.asname or a.name) not in self._graded]
                yield Step(ast.ImportFrom(step.node.module, aliases, step.node.level))
            else:
                for name in unknown:
                    line = f"from {step.node.module} import {name}"
                    guarded = f"try: {line}\nexcept ImportError: pass"
                    yield Step(step.node, written=prompt(line if stars == 1 else guarded))

    def _needed(self, steps: Sequence[Step], last: int) -> list[int]:
        """This step, then the earlier ones that make or change what it reads."""
        needed, names = [last], steps[last].reads - set(self._graded)
        for index in reversed(range(last)):
            step = steps[index]
            is_made = step.binds & names or "*" in step.binds
            if is_made or self._may_change(step, names) or self._changes_work(step):
                needed.append(index)
                is_plain = isinstance(step.node, (ast.Assign, *_DEFINITIONS))
                names = (names - step.binds if is_plain else names) | step.reads
                names -= set(self._graded)
        # A function of the test reads its globals when it is called, not when it is defined.
        late = {
            name
            for index in needed
            if isinstance(steps[index].node, _DEFINITIONS)
            for name in steps[index].reads - set(self._graded)
        }
        for index in reversed(range(last)):
            if index not in needed and steps[index].binds & late and not steps[index].observes:
                needed += self._needed(steps, index)
        return needed

    def _may_change(self, step: Step, names: set[str]) -> bool:
        if isinstance(step.node, _DEFINITIONS):
            return False
        for node in ast.walk(step.node):
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                    changed = {_root(node)}
                case ast.Call(function, arguments) if called(node) not in _LOOKS_ONLY:
                    is_method = isinstance(function, ast.Attribute)
                    changed = {_root(function)} if is_method else set()
                    if self._changes_arguments(called(node)):
                        changed |= set(map(_root, arguments))
                case _:
                    continue
            if changed & names:
                return True
        return False

    def _changes_work(self, step: Step) -> bool:
        """Whether it sets what the work itself keeps between two calls."""
        if step.observes or isinstance(step.node, _DEFINITIONS):
            return False
        stored = (n for n in ast.walk(step.node) if isinstance(n, ast.Attribute | ast.Subscript))
        if any(isinstance(n.ctx, ast.Store) and _root(n) in self._graded for n in stored):
            return True
        return any(_keeps_state(self._defined.get(name), self._variables) for name in step.reads)

    def _changes_arguments(self, name: str) -> bool:
        function = self._defined.get(name)
        if not isinstance(function, FUNCTIONS):
            return True
        parameters = {parameter.arg for parameter in function.args.args}
        for node in ast.walk(function):
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute():
                    if _root(node) in parameters:
                        return True
                case ast.Call(ast.Name(other)) if other in self._defined and other != name:
                    return True
        return False

    def _task(self, used: Sequence[Step]) -> str | None:
        """The outermost function of the latest step that calls one; failing that, a class."""
        read = (n.id for step in used for n in ast.walk(step.node) if isinstance(n, ast.Name))
        found = [name for name in read if name in self._graded]
        functions = [name for name in found if isinstance(self._defined.get(name), FUNCTIONS)]
        return next(iter(functions + found), None)

    def _text(self, step: Step, kept: Sequence[Step], is_steady: bool) -> tuple[str, float]:
        if step.written is not None:
            return step.written, 0.0
        match step.node:
            case Near(ast.Compare(left, _, [right]), tolerance=tolerance):
                if tolerance <= _WIDEST_SHARED_TOLERANCE:
                    return self._equality(left, right), tolerance
            case ast.Assert(claim):
                return self._claim(claim), 0.0
            case ast.Expr(ast.Name(name)) if kind := self._class_of(name, kept):
                has_text = any(getattr(m, "name", "") in ("__str__", "__repr__") for m in kind.body)
                return prompt(f"print({name})") if has_text else "", 0.0
            case ast.Expr(value):
                return prompt(ast.unparse(value)), 0.0
            case ast.Try(
                [ast.Expr(call), *after],
                [ast.ExceptHandler(ast.Name(raised), None, [ast.Pass()])],
                otherwise,
                [],
            ) if _is_failure(otherwise if raised in _FAILURES else after + otherwise):
                want = f"Traceback (most recent call last):\n{raised}"
                if not (after and otherwise):
                    return prompt(ast.unparse(call), want), 0.0
        read = {name for other in kept for name in _loaded(other.node)}
        inner = _Nested(self._results(kept) if is_steady else set(), read)
        code = ast.unparse(inner.rewritten(step.node))
        return prompt(re.sub(r"(?m)^( +)pass\n(?=\1\S)", "", code)), 0.0

    def _results(self, steps: Sequence[Step]) -> set[str]:
        """The names whose values may depend on the work."""
        found, known = set(self._graded), 0
        nodes = [node for step in steps for node in ast.walk(step.node)]
        while len(found) > known:
            known = len(found)
            for node in nodes:
                match node:
                    case ast.For(target, value) | ast.AugAssign(target, _, value):
                        found |= names_in(target) if names_in(value) & found else set()
                    case ast.Assign() | ast.FunctionDef() if names_in(node) & found:
                        found |= binds(node) | set(map(_root, getattr(node, "targets", ())))
                    case ast.Call(function, arguments) if called(node) not in _LOOKS_ONLY:
                        parts = {_root(function), *map(_root, arguments)} - {""}
                        is_changed = names_in(node) & found and self._changes_arguments(
                            called(node)
                        )
                        found |= parts if is_changed else set()
        return found

    def _class_of(self, name: str, kept: Sequence[Step]) -> ast.ClassDef | None:
        for step in kept:
            if name in step.binds and isinstance(step.node, ast.Assign):
                kind = self._defined.get(called(step.node.value))
                return kind if isinstance(kind, ast.ClassDef) else None
        return None

    def _claim(self, claim: ast.expr) -> str:
        match claim:
            case ast.Compare(left, [ast.Eq()], [right]):
                return self._equality(left, right)
            case ast.Compare(left, [ast.Is()], [right]) if is_literal(right):
                return self._equality(left, right)
            case ast.Compare():
                return prompt(ast.unparse(claim), "True")
            case ast.UnaryOp(ast.Not(), denied):
                return prompt(f"bool({ast.unparse(denied)})", "False")
        return prompt(f"bool({ast.unparse(claim)})", "True")

    def _equality(self, left: ast.expr, right: ast.expr) -> str:
        if is_literal(left) or (
            names_in(left).isdisjoint(self._graded) and names_in(right) & set(self._graded)
        ):
            left, right = right, left
        written = ast.unparse(right)
        if is_literal(right) and written not in ("None", "..."):
            return prompt(ast.unparse(left), written)
        return prompt(ast.unparse(ast.Compare(left, [ast.Eq()], [right])), "True")


class _Nested(ast.NodeTransformer):
    """Inside a loop or a function, an `assert` stays. What it compares is shown as well, so that
    the grader's side sees it too, and no other expression is."""

    def __init__(self, results: set[str], read: set[str]) -> None:
        self._results, self._read, self._depth = results, read, 0

    def rewritten(self, statement: ast.stmt) -> ast.Module:
        module = ast.Module([copy.deepcopy(statement)], [])
        self.generic_visit(module)
        return ast.fix_missing_locations(module)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1
        return node

    def visit_Near(self, node: Near) -> ast.stmt:
        assert isinstance(node.test, ast.Compare)
        left, right = node.test.left, node.test.comparators[0]
        return filled(f"assert abs(__a__ - __b__) <= {node.tolerance}", __a__=left, __b__=right)

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        match node.value:
            case _ if self._depth:
                return node
            case ast.Call(ast.Name("print"), arguments):
                calls = (value for value in _printed(arguments) if isinstance(value, ast.Call))
                return [self._printed_call(call) for call in calls] or ast.Pass()
        return filled("_ = __value__", __value__=node.value)

    def _printed_call(self, call: ast.Call) -> ast.stmt:
        is_shown = names_in(call) & self._results
        return ast.Expr(call) if is_shown else filled("_ = __value__", __value__=call)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        is_unused_message = isinstance(node.value, ast.JoinedStr) and not binds(node) & self._read
        return ast.Pass() if is_unused_message else node

    def visit_Assert(self, node: ast.Assert) -> ast.stmt | list[ast.stmt]:
        match node.test:
            case ast.Compare(left, [ast.Eq()], [right]) if self._is_fixed(left, right):
                if isinstance(left, ast.Name):
                    return [node, ast.Expr(left)]
                node.test = ast.Compare(ast.Name("_value"), [ast.Eq()], [right])
                return [filled("_value = __left__", __left__=left), node, filled("_value")]
        return node

    def _is_fixed(self, obtained: ast.expr, wanted: ast.expr) -> bool:
        """Whether all right work gives the same value there."""
        is_of_work = bool(names_in(obtained) & self._results)
        return not self._depth and is_of_work and names_in(wanted).isdisjoint(self._results)


def prompt(source: str, want: str = "") -> str:
    lines = ">>> " + source.strip().replace("\n", "\n... ")
    return f"{lines}\n{want}\n" if want else f"{lines}\n"


def _printed(arguments: Sequence[ast.expr]) -> Iterator[ast.expr]:
    for argument in arguments:
        match argument:
            case ast.JoinedStr(parts):
                yield from _printed([p.value for p in parts if isinstance(p, ast.FormattedValue)])
            case ast.BinOp(ast.Constant(str()), _, value) | ast.Starred(value):
                yield from _printed([value])
            case ast.Call(ast.Name("str"), values) | ast.Call(ast.Attribute(_, "format"), values):
                yield from _printed(values)
            case _ if not is_literal(argument):
                yield argument


def _keeps_state(function: ast.AST | None, variables: set[str]) -> bool:
    if not isinstance(function, ast.FunctionDef):
        return False
    shared = variables & _reads(function)
    for node in ast.walk(function):
        match node:
            case ast.Global():
                return True
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute() if _root(node) in shared:
                return True
    return False


def _is_failure(statements: list[ast.stmt]) -> bool:
    match statements:
        case [ast.Raise() | ast.Assert(ast.Constant(False))]:
            return True
    return False


def _loaded(node: ast.AST) -> Iterator[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return (name.id for name in names if not isinstance(getattr(name, "ctx", None), ast.Store))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Starred):
        node = node.value
    return getattr(node, "id", "")


def _may_vary(statement: ast.stmt) -> bool:
    """Whether its cases, or their order, may not be the same for everyone."""
    has_set = any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(statement))
    return has_set or not _VARYING.isdisjoint(re.findall(r"\w+", ast.dump(statement)))


def _with_values_in_place(steps: list[Step]) -> list[Step]:
    """`x = 3`, `y = f(x)` and `assert y == 4` read better as `assert f(3) == 4`."""
    for index in reversed(range(len(steps))):
        match steps[index]:
            case Step(ast.Assign([ast.Name(name)], value), False, None) if name != "_":
                reader = _only_reader(steps, index, name)
                if reader is not None and _can_move(value, steps[index + 1 : reader + 1]):
                    node = substituted(steps[reader].node, {name: value})
                    steps[reader] = replace(steps[reader], node=node)
                    del steps[index]
    return steps


def _only_reader(steps: Sequence[Step], start: int, name: str) -> int | None:
    if any(isinstance(step.node, _DEFINITIONS) and name in step.reads for step in steps):
        return None
    readers = []
    for index in range(start + 1, len(steps)):
        if name in steps[index].reads:
            readers.append(index)
        elif name in steps[index].binds:
            break
    if len(readers) != 1 or steps[readers[0]].written is not None:
        return None
    reader = steps[readers[0]].node
    uses = [n for n in ast.walk(reader) if isinstance(n, ast.Name) and n.id == name]
    repeats = any(isinstance(n, ast.comprehension | ast.Lambda) for n in ast.walk(reader))
    is_simple = isinstance(reader, ast.Assert | ast.Expr | ast.Assign) and not repeats
    return readers[0] if is_simple and len(uses) == 1 else None


def _can_move(value: ast.expr, passed: Sequence[Step]) -> bool:
    if is_literal(value):
        return True
    calls = (n for step in passed for n in ast.walk(step.node) if isinstance(n, ast.Call))
    return len(passed) == 1 and all(called(call) in _LOOKS_ONLY for call in calls)
