"""What a piece of a file prints, and what it changes, going by its text."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache

from grader.source.syntax import COMPREHENSIONS, Function, names_read, statements_in
from grader.source.ticks import is_tick

_PRINTER = re.compile(
    r"(.*\.)?(print|pprint|pp|display|debug|info|warn|warning|error|exception|critical)"
    r"|(.*\.)?_*std(out|err)_*\.(write|writelines|flush)|logg\w*\.log"
)
_STREAM = re.compile("std(out|err)")
_CHANGING_METHODS = frozenset(
    {"add", "append", "appendleft", "clear", "discard", "extend", "extendleft", "fill", "insert"}
    | {"move_to_end", "pop", "popitem", "popleft", "put", "remove", "reverse", "rotate", "send"}
    | {"setdefault", "sort", "subtract", "update", "write", "writelines", "writerow", "writerows"}
    | {"difference_update", "intersection_update", "__delitem__", "__next__", "__setitem__"}
)
_CHANGING_FUNCTIONS = frozenset(
    {"heapify", "heappop", "heappush", "heappushpop", "heapreplace", "shuffle", "seed", "setitem"}
    | {"insort", "insort_left", "insort_right", "setattr", "eval", "exec", "input", "exit"}
)
_COPIERS = ("list", "dict", "set", "sorted", "str", "repr", "copy", "deepcopy", "join", "format")
_NEW_VALUES = (ast.Constant, ast.JoinedStr, ast.BinOp, ast.List, ast.Set, ast.Dict, *COMPREHENSIONS)


class _Trait:
    """What a function has if it has it itself, or uses one that has. Each is read at most once."""

    def __init__(
        self,
        functions: dict[str, list[Function]],
        read: Callable[[Function], tuple[bool, set[str]]],
    ) -> None:
        self._functions, self._read = functions, cache(read)

    def __call__(self, name: str) -> bool:
        names = [name]
        for known in names:
            for function in self._functions[known]:
                itself, used = self._read(function)
                if itself:
                    return True
                names += used.difference(names)
        return False


class Effects:
    """Functions and methods are told by name. One that the file does not define is taken to
    change nothing, unless it is a well-known one that does, or its value is not used."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self._functions: defaultdict[str, list[Function]] = defaultdict(list)
        self._aliases: dict[str, str] = {}
        self._modules: set[str] = set()
        for node in statements_in(statements):
            match node:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                    self._functions[name].append(node)
                case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                    self._functions[name].append(function)
                case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() as value):
                    self._aliases[name] = _dotted(value)
                case ast.Import(names) | ast.ImportFrom(_, names):
                    self._aliases.update({a.asname: a.name for a in names if a.asname})
                    if isinstance(node, ast.Import):
                        self._modules.update(alias.name for alias in names)
        self._showing = _Trait(self._functions, self._shows_itself)
        self._changing = _Trait(self._functions, self._changes_outside)

    def _called(self, callee: ast.expr) -> str:
        first, dot, rest = _dotted(callee).partition(".")
        return self._aliases.get(first, first) + dot + rest

    def _own_name(self, callee: ast.expr) -> str | None:
        """The function of the file that it stands for, if any."""
        owner, _, name = self._called(callee).rpartition(".")
        return name if name in self._functions and not _STREAM.search(owner) else None

    def _is_printer(self, call: ast.Call) -> bool:
        """Whether it calls one of Python's own ways to print."""
        if not _PRINTER.fullmatch(self._called(call.func)) or self._own_name(call.func):
            return False
        return all(_STREAM.search(_dotted(k.value)) for k in call.keywords if k.arg == "file")

    def is_print(self, node: ast.AST) -> bool:
        """Whether it is a call that prints, and changes nothing."""
        if not isinstance(node, ast.Call):
            return False
        name = self._own_name(node.func)
        return self._showing(name) and not self._changing(name) if name else self._is_printer(node)

    def prints_for_nothing(self, node: ast.AST) -> bool:
        """Whether it is a call that prints, changes nothing and gives None."""
        if not isinstance(node, ast.Call) or not self.is_print(node):
            return False
        if name := self._own_name(node.func):
            return not any(map(_returns_a_value, self._functions[name]))
        return not self._called(node.func).endswith(".write")

    def calls_a_printer(self, node: ast.AST, within: str) -> bool:
        """Whether it calls another function of the file that prints, whatever else that does."""
        name = self._own_name(node.func) if isinstance(node, ast.Call) else None
        return name is not None and name != within and self._showing(name)

    def shows(self, node: ast.AST) -> bool:
        """Whether it holds a print or an assertion."""
        itself, called = self._shows_itself(node)
        return itself or any(self._showing(name) and not self._changing(name) for name in called)

    def _shows_itself(self, node: ast.AST) -> tuple[bool, set[str]]:
        called = set()
        for part in ast.walk(node):
            if isinstance(part, ast.Call) and (name := self._own_name(part.func)):
                called.add(name)
            elif isinstance(part, ast.Assert) or (
                isinstance(part, ast.Call) and self._is_printer(part)
            ):
                return True, called
        return False, called

    def changed(self, node: ast.AST, own: Collection[str]) -> set[str] | None:
        """The variables that it may change; None if it may change anything else.

        The `own` variables hold objects that nothing else refers to.
        """
        used: set[str] = set()
        names = self._changed_itself(node, own, used)
        return None if names is None or any(map(self._changing, used)) else names

    def _changes_outside(self, function: Function) -> tuple[bool, set[str]]:
        used: set[str] = set()
        changed = self._changed_itself(function, new_objects(function), used)
        shared = (changed or set()) & declared_outside(function)
        if changed is None or not shared:
            return changed is None, used
        # A tracing helper may number its lines with a global of its own.
        others = (f for named in self._functions.values() for f in named if f is not function)
        is_read = any(shared & names_read(other) for other in others)
        return is_read or _returns_a_value(function), used

    def _changed_itself(
        self, node: ast.AST, own: Collection[str], used: set[str]
    ) -> set[str] | None:
        """As `changed`, less what the file's functions do. Those that it uses go into `used`."""
        names: set[str] = set()
        pending = [node]
        while pending:
            part = pending.pop()
            children: Iterable[ast.AST] = ast.iter_child_nodes(part)
            match part:
                case ast.Call() if self._is_printer(part):
                    children = [*part.args, *part.keywords]
                case ast.comprehension():
                    children = [part.iter, *part.ifs]
                case ast.Name(name, ast.Store() | ast.Del()):
                    names.add(name)
                case ast.AugAssign(ast.Name(name), _, value) if name not in own:
                    if not isinstance(value, ast.Constant | ast.JoinedStr):
                        return None  # it may extend a list that is shared
                case ast.Attribute() | ast.Subscript() if self._changes_its_object(part):
                    if not isinstance(part.value, ast.Name) or part.value.id not in own:
                        return None
                    names.add(part.value.id)
                case ast.Name() | ast.Attribute() if self._is_changing_function(part):
                    return None
                case ast.Name() | ast.Attribute() if function := self._own_name(part):
                    used.add(function)
                case ast.Expr(ast.Call() as call) if self._is_made_for_its_effect(call):
                    return None
                case ast.Raise() | ast.Await():
                    return None
            pending += children
        return names

    def _is_made_for_its_effect(self, call: ast.Call) -> bool:
        """For a call whose value is not used, to a function that the file does not define."""
        name = self._called(call.func).rpartition(".")[2]
        is_understood = name in self._functions or self._is_changing_method(call.func)
        return not (is_understood or name == "sleep" or is_tick(call) or self._is_printer(call))

    def _changes_its_object(self, node: ast.Attribute | ast.Subscript) -> bool:
        return not isinstance(node.ctx, ast.Load) or self._is_changing_method(node)

    def _is_changing_method(self, node: ast.expr) -> bool:
        """`t.sort` is, `numpy.sort` is not."""
        owner, dot, name = self._called(node).rpartition(".")
        return bool(dot) and name in _CHANGING_METHODS and owner not in self._modules

    def _is_changing_function(self, node: ast.Name | ast.Attribute) -> bool:
        called = self._called(node)
        name = called.rpartition(".")[2]
        is_known = name in _CHANGING_FUNCTIONS or called == "next"
        return is_known or self._is_changing_method(node)


def _returns_a_value(function: Function) -> bool:
    if isinstance(function, ast.Lambda):
        return _dotted(getattr(function.body, "func", function.body)) != "print"
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def declared_outside(function: Function) -> set[str]:
    declarations = (n for n in ast.walk(function) if isinstance(n, ast.Global | ast.Nonlocal))
    return {name for declaration in declarations for name in declaration.names}


def new_objects(function: Function) -> set[str]:
    """The variables that only ever hold objects made by the function itself."""
    new: dict[ast.AST, str] = {}
    others = set()
    for node in ast.walk(function):  # parents come first
        match node:
            case ast.Assign([ast.Name(name) as target], value) if _is_new(value):
                new[target] = name
            case ast.AnnAssign(ast.Name(name) as target, _, value) if value and _is_new(value):
                new[target] = name
            case ast.Name(name, ast.Store()) | ast.arg(name) if node not in new:
                others.add(name)
            case ast.AugAssign(ast.Name() as target):
                new[target] = ""
    return set(new.values()) - others - declared_outside(function)


def _is_new(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return _dotted(value.func).rpartition(".")[2] in _COPIERS
    if isinstance(value, ast.Subscript):
        return isinstance(value.slice, ast.Slice)
    return isinstance(value, _NEW_VALUES)
