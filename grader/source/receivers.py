"""Whose method `x.name` is: in `self.items.pop()` a list's, in `self.left.size()` our own."""

from __future__ import annotations

import ast
from collections import defaultdict, deque
from dataclasses import dataclass, field

from grader.source.syntax import COMPREHENSIONS, FUNCTIONS, last_name, parameters

Method = ast.FunctionDef | ast.AsyncFunctionDef
# A parameter or a local with its function, or an attribute with None.
_Variable = tuple[Method | None, str]

_BUILT_IN_TYPES = {
    kind.__name__: kind
    for kind in (list, dict, set, frozenset, tuple, str, int, float, deque, defaultdict)
}
BUILT_IN_METHODS = frozenset(name for kind in _BUILT_IN_TYPES.values() for name in dir(kind))
_BUILT_IN_VALUES = (ast.List, ast.Dict, ast.Set, ast.Tuple, ast.JoinedStr, *COMPREHENSIONS)
# Any value has these, so a method that uses one says little of what it is used on.
_OF_ANY_VALUE = ("__str__", "__repr__", "__eq__")


@dataclass
class Clues:
    classes: set[ast.ClassDef] = field(default_factory=set)
    built_in: bool = False
    unknown: bool = False
    may_be_none: bool = False  # as a link to another object is, at the end of a chain
    indexed: bool = False


@dataclass(frozen=True)
class Targets:
    sure: list[Method] = field(default_factory=list)
    possible: list[Method] = field(default_factory=list)


class Receivers:
    def __init__(self) -> None:
        self.classes: dict[str, ast.ClassDef] = {}
        self.data: set[str] = set()  # the attributes that are assigned
        self._values: defaultdict[_Variable, list[tuple[ast.expr, Method | None]]]
        self._values = defaultdict(list)
        self._selves: dict[_Variable, ast.ClassDef] = {}
        self._unknown: set[_Variable] = set()
        self._indexed: set[_Variable] = set()

    def learn(self, statement: ast.stmt) -> None:
        pending: list[tuple[ast.AST, Method | None]] = [(statement, None)]
        while pending:
            node, function = pending.pop()
            self._note(node, function)
            inner = node if isinstance(node, FUNCTIONS) else function
            pending += [(child, inner) for child in ast.iter_child_nodes(node)]

    def _note(self, node: ast.AST, function: Method | None) -> None:
        match node:
            case ast.ClassDef():
                self._learn_class(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._learn_parameters(node)
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value, function)
            case ast.AnnAssign(target, annotation, value):
                self._assign(target, value or annotation, function)
            case ast.For(target) | ast.comprehension(target):
                self._unknown.add(_variable(target, function))
            case ast.Compare(left, _, [ast.Constant(None) as none]):
                self._values[_variable(left, function)].append((none, function))
            case ast.Subscript(value) | ast.Call(ast.Name("len"), [value]):
                self._indexed.add(_variable(value, function))
            case ast.Attribute(_, name, ast.Store()):
                self.data.add(name)

    def _learn_class(self, node: ast.ClassDef) -> None:
        self.classes[node.name] = node
        for member in node.body:
            if isinstance(member, FUNCTIONS) and not is_static(member):
                self._selves.update({(member, first.arg): node for first in parameters(member)[:1]})
            elif isinstance(member, ast.Assign | ast.AnnAssign):
                target = member.targets[0] if isinstance(member, ast.Assign) else member.target
                self.data.add(_variable(target, None)[1])

    def _learn_parameters(self, function: Method) -> None:
        positional = [*function.args.posonlyargs, *function.args.args]
        for parameter, default in zip(positional[::-1], function.args.defaults[::-1], strict=False):
            self._values[function, parameter.arg].append((default, function))
        for parameter in parameters(function):
            self._unknown.add((function, parameter.arg))
            if parameter.annotation:
                self._values[function, parameter.arg].append((parameter.annotation, None))

    def _assign(self, target: ast.expr, value: ast.expr, function: Method | None) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                self._assign(*pair, function)
        else:
            self._values[_variable(target, function)].append((value, function))

    def targets(self, receiver: ast.expr, name: str, function: Method | None) -> Targets:
        """The methods of the student's own that `receiver.name` may be."""
        clues = Clues()
        self._gather(receiver, function, clues, set())
        sure = [method for owner in clues.classes for method in self._inherited(owner, name)]
        is_common = name in BUILT_IN_METHODS
        if not clues.unknown and (clues.classes or clues.built_in):
            return Targets(sure)
        if is_common and (clues.built_in or (clues.indexed and not clues.may_be_none)):
            return Targets(sure)
        owners = [owner for owner in self.classes.values() if _own(owner, name)]
        others = [m for owner in owners for m in _own(owner, name) if m not in sure]
        is_link = clues.may_be_none and name not in _OF_ANY_VALUE
        families = {self._ancestry(owner)[-1] for owner in owners}
        if is_link or (len(families) == 1 and not is_common):
            return Targets(sure + others)
        is_implicit = name.startswith("__") and not clues.may_be_none
        return Targets(sure, [] if is_implicit else others)

    def called(self, callee: ast.expr, function: Method | None) -> Targets:
        """The `__call__` methods that `callee(...)` is known to run."""
        clues = Clues()
        if self.classes and getattr(callee, "id", "") not in self.classes:
            self._gather(callee, function, clues, set())
        return Targets([m for owner in clues.classes for m in self._inherited(owner, "__call__")])

    def _gather(
        self, value: ast.expr, function: Method | None, clues: Clues, seen: set[object]
    ) -> None:
        match value:
            case ast.Constant(None):
                clues.may_be_none = True
            case ast.Call(ast.Name("super")):
                own = [owner for (method, _), owner in self._selves.items() if method is function]
                clues.classes.update(base for owner in own for base in self._ancestry(owner)[1:2])
                clues.built_in = True
            case ast.Name(name) | ast.Call(ast.Name(name)) if name in self.classes:
                clues.classes.add(self.classes[name])
            case (
                ast.Name(name)
                | ast.Call(ast.Name(name) | ast.Attribute(_, name))
                | ast.Subscript(ast.Name(name))
            ) if name in _BUILT_IN_TYPES:
                clues.built_in = True
            case ast.Name() | ast.Attribute():
                self._gather_variable(_variable(value, function), clues, seen)
            case ast.IfExp(_, body, orelse):
                self._gather(body, function, clues, seen)
                self._gather(orelse, function, clues, seen)
            case ast.BoolOp(_, choices):
                for choice in choices:
                    self._gather(choice, function, clues, seen)
            case _ if isinstance(value, (ast.Constant, ast.BinOp, *_BUILT_IN_VALUES)):
                clues.built_in = True
            case _:
                clues.unknown = True

    def _gather_variable(self, variable: _Variable, clues: Clues, seen: set[object]) -> None:
        if variable in self._selves:
            clues.classes.add(self._selves[variable])
        elif variable not in seen:
            seen.add(variable)
            values = self._values.get(variable, [])
            clues.unknown |= variable in self._unknown or not values
            clues.indexed |= variable in self._indexed
            for value, function in values:
                self._gather(value, function, clues, seen)

    def _ancestry(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        line = [owner]
        for known in line:
            bases = (self.classes.get(getattr(base, "id", "")) for base in known.bases)
            line += [base for base in bases if base and base not in line]
        return line

    def _inherited(self, owner: ast.ClassDef, name: str) -> list[Method]:
        return next(filter(None, (_own(base, name) for base in self._ancestry(owner))), [])


def _own(owner: ast.ClassDef, name: str) -> list[Method]:
    """The last version, which for a property is not its setter."""
    methods = (member for member in owner.body if isinstance(member, FUNCTIONS))
    return [m for m in methods if m.name == name and not _is_decorated(m, "setter")][-1:]


def is_static(method: Method) -> bool:
    return _is_decorated(method, "staticmethod")


def is_property(method: Method) -> bool:
    return _is_decorated(method, "property") or _is_decorated(method, "cached_property")


def _is_decorated(method: Method, name: str) -> bool:
    return name in map(last_name, method.decorator_list)


def _variable(node: ast.expr, function: Method | None) -> _Variable:
    if isinstance(node, ast.Name):
        return function, node.id
    return None, node.attr if isinstance(node, ast.Attribute) else ""
