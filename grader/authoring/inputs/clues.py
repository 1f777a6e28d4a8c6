"""What the code of a solution says of its inputs: boundaries, constants and preconditions."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_PAIRS = ((ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn))
_OPPOSITES: dict[type, type[ast.cmpop]] = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
_ORDERING_WORDS = frozenset({"bisect", "heapq", "max", "min", "sort", "sorted"})
_MATCHING_WORDS = frozenset({"Counter", "count", "dict", "find", "index", "remove", "set"})
_POSITION_WORDS = frozenset({"enumerate", "insert", "islice", "len", "pop", "range"})
_PARSING_WORDS = frozenset(
    {"eval", "find", "float", "index", "int", "partition", "pop", "re", "split", "strptime"}
)
_TABLES = (ast.Dict, ast.DictComp, ast.Set, ast.SetComp)
_SORTED = re.compile(r"\b(sorted|ordered|triée?s?|ordonnée?s?)\b", re.IGNORECASE)
# A precondition is copied into the spec only if it is made of these, which can only read values.
_READING_NAMES = frozenset(
    {"abs", "all", "any", "isinstance", "len", "max", "min", "sorted", "sum", "type"}
) | {"bool", "dict", "float", "int", "list", "set", "str", "tuple"}
_READING_NODES = (
    *(ast.BinOp, ast.BoolOp, ast.Call, ast.Compare, ast.Constant, ast.GeneratorExp, ast.List),
    *(ast.Name, ast.Subscript, ast.Tuple, ast.UnaryOp, ast.comprehension),
    *(ast.Add, ast.Sub, ast.boolop, ast.cmpop, ast.expr_context, ast.unaryop),
)


@dataclass
class Stated:
    """What the solution compares one parameter, or its items, with."""

    numbers: set[float] = field(default_factory=set)
    units: set[float] = field(default_factory=set)  # 0, 1 or -1, which allow nothing new
    divisors: set[int] = field(default_factory=set)
    lengths: set[int] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    is_factored: bool = False  # it is divided by numbers that vary
    is_option: bool = False  # all that the code does with it is to ask which constant it equals


@dataclass(frozen=True)
class Precondition:
    holds: ast.expr
    is_assertion: bool


class Clues:
    def __init__(self, function: ast.FunctionDef, module: ast.Module) -> None:
        self.function = function
        self.code = _with_callees(function, module)
        signature = function.args
        named = (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)
        self.stated = {parameter.arg: Stated() for parameter in named}
        self.compared: set[frozenset[str]] = set()  # parameters whose order the code asks about
        self.matched: set[frozenset[str]] = set()  # those that it compares in any way
        self._values = constants_by_name(module.body) | _local_constants(function)
        for name in self.stated:
            self._values.pop(name, None)
        self.preconditions = [p for p in _preconditions(function) if self._only_reads(p.holds)]
        self._read(function, {name: name for name in self.stated}, {function.name})
        for name, stated in self.stated.items():
            stated.is_option = self._is_option(name)
        described = (ast.get_docstring(function) or "").partition(">>>")[0]
        self.says_sorted = bool(_SORTED.search(described))

    def constants(self) -> list[Any]:
        """The numbers and short texts that the code holds, in order."""
        found: list[Any] = []
        for node in (node for function in self.code for node in ast.walk(function)):
            if isinstance(node, ast.Constant | ast.Name | ast.UnaryOp):
                found += leaves(self._constant(node))
        kept = (v for v in found if type(v) in (int, float) or (type(v) is str and len(v) < 30))
        return list(dict.fromkeys(kept))

    def usage(self, name: str) -> set[str]:
        """What a parameter is plainly used as: "sized", "number"."""
        return set(_usage(name, self.function, {f.name: f for f in self.code[1:]}))

    def measures_apart(self, first: str, second: str) -> bool:
        """Whether a loop runs to the end of each, as in a merge: their lengths may then differ."""
        loops = (node for node in ast.walk(self.function) if isinstance(node, ast.While))
        tests = (ast.unparse(loop.test) for loop in loops)
        return any(f"len({first})" in test and f"len({second})" in test for test in tests)

    def _uses(self, words: frozenset[str]) -> bool:
        """Whether the code holds one of these names, or any subscript."""
        nodes = [node for function in self.code for node in ast.walk(function)]
        return any(
            isinstance(node, ast.Subscript)
            or getattr(node, "id", getattr(node, "attr", "")) in words
            for node in nodes
        )

    @property
    def uses_positions(self) -> bool:
        return self._uses(_POSITION_WORDS)

    @property
    def parses_text(self) -> bool:
        return self._uses(_PARSING_WORDS)

    def fields(self) -> list[str]:
        """The keys that the code reads in a dictionary that it has not made."""
        nodes = [node for function in self.code for node in ast.walk(function)]
        read = (n.slice for n in nodes if isinstance(n, ast.Subscript))
        return list(dict.fromkeys(key for key in map(literal, read) if type(key) is str))

    def comparisons(self) -> set[str]:
        """How it may compare items with more than a constant: by "order", by "equality"."""
        found = set()
        nodes = [node for function in self.code for node in ast.walk(function)]
        for node in nodes:
            if isinstance(node, ast.Compare):
                sides = [node.left, *node.comparators]
                if not any("len" in names_of(s) - _indices(s) or _is_fixed(s) for s in sides):
                    found.add("order" if isinstance(node.ops[0], _ORDERINGS) else "equality")
        words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
        if words & _ORDERING_WORDS:
            found.add("order")
        if words & _MATCHING_WORDS or any(isinstance(node, _TABLES) for node in nodes):
            found.add("equality")
        return found

    def symbol_tables(self) -> Iterator[set[str]]:
        for node in (node for function in self.code for node in ast.walk(function)):
            table = self._constant(node) if isinstance(node, ast.Name | ast.Dict) else None
            if isinstance(table, dict) and all(type(key) is str for key in table):
                yield set(table)

    def _constant(self, node: ast.expr) -> Any:
        return self._values.get(node.id) if isinstance(node, ast.Name) else literal(node)

    def _read(self, function: ast.FunctionDef, origins: dict[str, str], path: set[str]) -> None:
        """`origins` gives, for a local name, the parameter that it is, or is an item of."""
        origins = dict(origins)
        for node in ast.walk(function):
            match node:
                case (
                    ast.For(target, source)
                    | ast.comprehension(target, source)
                    | ast.Assign([target], source)
                ) if origin := _origin(source, origins):
                    for name in names_of(target):
                        origins.setdefault(name, origin)
        endings = {part for test in _ending_tests(function) for part in ast.walk(test)}
        endings -= {part for own in self.preconditions for part in ast.walk(own.holds)}
        callees = {callee.name: callee for callee in self.code if callee.name not in path}
        for node in ast.walk(function):
            match node:
                case ast.Compare(left, operators, others):
                    for operator, pair in zip(operators, pairwise([left, *others]), strict=True):
                        for side, other in (pair, pair[::-1]):
                            self._note(side, operator, other, origins, node in endings)
                case ast.BinOp(left, ast.Mod(), right) if type(self._constant(right)) is int:
                    for name in names_of(left) & set(origins):
                        self.stated[origins[name]].divisors.add(self._constant(right))
                case ast.BinOp(ast.Name(name), ast.Mod(), ast.Name()) if name in origins:
                    self.stated[origins[name]].is_factored = True
                case ast.Match(subject, cases) if origin := _origin(subject, origins):
                    for part in (part for case in cases for part in ast.walk(case.pattern)):
                        if isinstance(part, ast.MatchValue):
                            self._note(subject, ast.Eq(), part.value, origins, False)
                case ast.Call(ast.Name(name), arguments) if name in callees:
                    passed = zip(callees[name].args.args, arguments, strict=False)
                    theirs = {p.arg: o for p, value in passed if (o := _origin(value, origins))}
                    self._read(callees[name], theirs, path | set(callees))

    def _note(
        self,
        side: ast.expr,
        operator: ast.cmpop,
        other: ast.expr,
        origins: dict[str, str],
        is_ending: bool,
    ) -> None:
        values = leaves(self._constant(other))
        match side:
            case ast.Call(ast.Name("len"), [sized]) if origin := _origin(sized, origins):
                self.stated[origin].lengths.update(v for v in values if type(v) is int)
                return
        origin = _origin(side, origins)
        if origin is None:
            return
        is_ordering = isinstance(operator, _ORDERINGS)
        if second := _origin(other, origins):
            self.matched.add(frozenset({origin, second}))
            if is_ordering and not is_ending:
                self.compared.add(frozenset({origin, second}))
        for value in values:
            if type(value) is str:
                is_alphabet = isinstance(operator, ast.In | ast.NotIn) and values == [value]
                self.stated[origin].texts.update(value if is_alphabet else [value])
            # `while n > 0` and `if n <= 1: return 1` do not say that lower numbers are allowed.
            elif type(value) in (int, float) and (
                value not in (-1, 0, 1) or (is_ordering and not is_ending)
            ):
                self.stated[origin].numbers.add(value)
            elif type(value) is int:
                self.stated[origin].units.add(value)

    def _is_option(self, name: str) -> bool:
        uses = sum(getattr(node, "id", "") == name for node in ast.walk(self.function))
        tests = 0
        for node in ast.walk(self.function):
            match node:
                case ast.Compare(
                    ast.Name(used), [ast.Eq() | ast.NotEq() | ast.In()], [other]
                ) | ast.Subscript(other, ast.Name(used)) if (
                    used == name and self._constant(other) is not None
                ):
                    tests += 1
                    if isinstance(table := self._constant(other), dict):
                        self.stated[name].texts.update(k for k in table if type(k) is str)
                case ast.Match(ast.Name(used)) if used == name:
                    tests += 1
        return tests == uses > 0

    def _only_reads(self, condition: ast.expr) -> bool:
        nodes = list(ast.walk(condition))
        own = {n for c in nodes if isinstance(c, ast.comprehension) for n in names_of(c.target)}
        names = names_of(condition)
        return (
            all(isinstance(node, _READING_NODES) for node in nodes)
            and names <= _READING_NAMES | own | set(self.stated)
            and not names.isdisjoint(self.stated)
            and all(
                getattr(node.func, "id", "") in _READING_NAMES - own - set(self.stated)
                for node in nodes
                if isinstance(node, ast.Call)
            )
        )


def names_of(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Compare(left, [sign], others) if type(sign) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(sign)]()], others)
    return ast.UnaryOp(ast.Not(), test)


def _with_callees(function: ast.FunctionDef, module: ast.Module) -> list[ast.FunctionDef]:
    others = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    others.pop(function.name, None)
    found = [function]
    for caller in found:
        found += [others.pop(name) for name in sorted(names_of(caller)) if name in others]
    return found


def _usage(
    name: str, function: ast.FunctionDef, callees: dict[str, ast.FunctionDef]
) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case (
                ast.Subscript(ast.Name(used))
                | ast.For(_, ast.Name(used))
                | ast.comprehension(_, ast.Name(used))
                | ast.Call(ast.Name("len"), [ast.Name(used)])
            ) if used == name:
                yield "sized"
            case ast.BinOp(left, ast.Sub() | ast.Div() | ast.FloorDiv() | ast.Pow(), right):
                if name in (getattr(left, "id", ""), getattr(right, "id", "")):
                    yield "number"
            case ast.Call(ast.Name(called), arguments):
                passed = [getattr(argument, "id", "") for argument in arguments]
                if called == "range" and name in passed:
                    yield "number"
                elif called in callees and name in passed[: len(callees[called].args.args)]:
                    others = {key: callee for key, callee in callees.items() if key != called}
                    theirs = callees[called].args.args[passed.index(name)].arg
                    yield from _usage(theirs, callees[called], others)


def _indices(node: ast.AST) -> set[str]:
    slices = (part.slice for part in ast.walk(node) if isinstance(part, ast.Subscript))
    return {name for index in slices for name in names_of(index)}


def literal(node: ast.expr) -> Any:
    with suppress(ValueError, TypeError):
        return ast.literal_eval(node)
    return None


def leaves(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | dict | set):
        items = sorted(value, key=repr) if isinstance(value, set) else value
        return [leaf for item in items for leaf in leaves(item)]
    return [] if value is None else [value]


def constants_by_name(body: list[ast.stmt]) -> dict[str, Any]:
    found = {}
    for statement in body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                found[name] = literal(value)
    return found


def _local_constants(function: ast.FunctionDef) -> dict[str, Any]:
    """None for each variable that changes."""
    nodes = ast.walk(function)
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    values = constants_by_name(function.body)
    return {name: values.get(name) if stored.count(name) == 1 else None for name in stored}


def _origin(node: ast.expr, origins: dict[str, str]) -> str | None:
    match node:
        case ast.Name(name):
            return origins.get(name)
        case (
            ast.Subscript(inner)
            | ast.Call(ast.Attribute(inner, "items" | "values" | "pop" | "lower" | "upper"))
            | ast.Call(ast.Name("list" | "sorted" | "reversed" | "enumerate"), [inner])
        ):
            return _origin(inner, origins)
    return None


def _ending_tests(function: ast.FunctionDef) -> Iterator[ast.expr]:
    """The conditions of loops, of assertions, and of the branches that give up or do no work."""
    is_recursive = function.name in names_of(function)
    for node in ast.walk(function):
        if isinstance(node, ast.While | ast.Assert) or (
            isinstance(node, ast.If | ast.IfExp) and (is_recursive or _has_idle_branch(node))
        ):
            yield node.test


def _has_idle_branch(node: ast.If | ast.IfExp) -> bool:
    if isinstance(node, ast.IfExp):
        return _is_fixed(node.body) or _is_fixed(node.orelse)
    for last in node.body[-1:] + node.orelse[-1:]:
        match last:
            case ast.Raise() | ast.Return(None) | ast.Expr(ast.Call(ast.Name("print"))):
                return True
            case ast.Return(ast.expr() as value) | ast.Assign(_, value) if _is_fixed(value):
                return True
    return False


def _is_fixed(value: ast.expr) -> bool:
    return not names_of(value)


def _preconditions(function: ast.FunctionDef) -> Iterator[Precondition]:
    """Those that come before anything may have changed the arguments."""
    for statement in function.body:
        match statement:
            case ast.Assert(test):
                yield Precondition(test, is_assertion=True)
            case ast.If(test, [ast.Raise()]):
                yield Precondition(negated(test), is_assertion=False)
            case ast.Expr(ast.Constant()):
                pass
            case _:
                return
