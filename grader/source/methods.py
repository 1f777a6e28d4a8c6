"""What a task's code uses, seen through aliases, helper functions and methods."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from grader.model.results import Place
from grader.source.call_graph import CallGraph, Certainty, certainties
from grader.source.indirect_calls import (
    callables_in,
    called_arguments,
    dispatchers,
    quoted_names,
    special_method,
)
from grader.source.module import Module, Statement
from grader.source.program import Importer
from grader.source.receivers import BUILT_IN_METHODS, Receivers, Targets, is_property
from grader.source.scopes import (
    BUILT_IN_NAMES,
    SCOPES,
    Scope,
    inner_parts,
    last_binders,
    origin_of,
    outer_parts,
)
from grader.source.syntax import (
    COMPREHENSIONS,
    DEFINITIONS,
    FUNCTIONS,
    LOOPS,
    first_line,
    names_in,
    parts_that_run,
    until_jump,
)
from grader.source.tracing import Tracing

_CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "loop": (*LOOPS, *COMPREHENSIONS),
    "comprehension": COMPREHENSIONS,
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "slicing": (ast.Slice,),
    "in": (ast.In, ast.NotIn),
    "**": (ast.Pow,),
    "break": (ast.Break,),
    "assert": (ast.Assert,),
    "try": (ast.Try,),
    "yield": (ast.Yield, ast.YieldFrom),
    "global": (ast.Global,),
}
CONSTRUCTS = (*_CONSTRUCTS, "recursion", "docstring", "annotations")
_ONLY_FOR_SHOW = ("__str__", "__repr__")


@dataclass(frozen=True)
class _Where:
    scope: Scope
    line: int
    # What makes the calls that are met: a function, or the variable that is being assigned.
    caller: Hashable = None
    statement: Statement | None = None

    @property
    def place(self) -> Place:
        return self.scope.module.place(self.line)


@dataclass(frozen=True)
class _AttributeUse:
    receiver: ast.expr
    name: str
    where: _Where
    certainty: Certainty = Certainty.SURE
    is_written: bool = True  # unlike `__len__` in `len(x)`

    @property
    def is_called(self) -> bool:
        return self.certainty is Certainty.SURE


class CodeFeatures:
    """`found` maps each name, dotted name and construct to a place that uses it."""

    def __init__(
        self,
        roots: Collection[Statement],
        find: Importer,
        graded: Collection[str],
        opaque: Collection[str],
        ignored: Callable[[Statement], Tracing],
        follows_arguments: bool,
    ) -> None:
        """`opaque` names are graded elsewhere: what they use is not this task's doing.

        With `follows_arguments`, a method is followed even if the code never names its class.
        """
        self.found: dict[str, Place] = {}
        self._find, self._graded, self._opaque = find, graded, opaque
        self._ignored, self._follows_arguments = ignored, follows_arguments
        self._tracing: Tracing = {}
        self._receivers = Receivers()
        self._modules: dict[Module, Scope] = {}
        self._statements: set[Statement] = set()
        self._pending: list[tuple[ast.AST, _Where]] = []
        self._entered: dict[ast.AST, Module] = {}
        self._methods: dict[ast.AST, _Where] = {}  # of the classes that the code names
        self._unnamed: dict[ast.AST, Statement] = {}  # the methods of the others
        self._own_data: set[str] = set()  # the attributes of the classes that the code names
        self._uses: list[_AttributeUse] = []
        self._calls = CallGraph()
        self._certainties: dict[ast.AST, Certainty] = {}
        self._roots = {statement.node for statement in roots}
        self._reach(roots)
        for root in roots:
            for name in root.binds:
                self._reach_registered(name, root.module)
        while self._pending:
            while self._pending:
                self._read(*self._pending.pop())
            for use in self._uses:
                self._follow(use)
        for use in self._uses:
            self._note_attribute(use)
        if sure := self._calls.recursive_calls(Certainty.SURE):
            self.found["recursion"] = sure[0][1]
        possible = self._calls.recursive_calls(Certainty.POSSIBLE)
        self.possible_recursion = possible[0][1] if possible else None
        # Each by its file and its first line, as a running function is known.
        self.recursive_functions = {
            (self._entered[function].name, first_line(function)) for function, _ in possible
        }

    def _reach(self, statements: Iterable[Statement]) -> None:
        for statement in statements:
            if statement not in self._statements:
                self._statements.add(statement)
                self._tracing |= self._ignored(statement)
                where = _Where(self._top_level(statement.module), statement.line, None, statement)
                self._pending.append((statement.node, where))

    def _top_level(self, module: Module) -> Scope:
        if module not in self._modules:
            self._modules[module] = Scope(module)
            if "class" in module.text:
                self._learn_classes(module)
        return self._modules[module]

    def _learn_classes(self, module: Module) -> None:
        for statement in module.statements:
            node = statement.node
            self._receivers.learn(node)
            if isinstance(node, ast.ClassDef) and node.name not in self._opaque:
                self._unnamed |= dict.fromkeys(node.body, statement)

    def _add(self, nodes: Iterable[ast.AST], where: _Where) -> None:
        self._pending += [(node, where) for node in nodes]

    def _read(self, node: ast.AST, where: _Where) -> None:
        where = replace(where, line=getattr(node, "lineno", where.line))
        if node in self._tracing:
            self._certainties |= dict.fromkeys(self._tracing[node], Certainty.NEVER)
            self._add(self._tracing[node], where)
            return
        for construct, kinds in _CONSTRUCTS.items():
            if isinstance(node, kinds):
                self.found.setdefault(construct, where.place)
        certainty = self._certainties.get(node, Certainty.POSSIBLE)
        self._certainties |= certainties(node, certainty)
        if special := special_method(node):
            self._uses.append(_AttributeUse(*special, where, is_written=False))
        for word in quoted_names(node):
            self._name(word, where, Certainty.SURE)
        match node:
            case _ if isinstance(node, SCOPES):
                self._read_scope(node, where)
            case ast.Name(name, ast.Load()):
                self._name(name, where, certainty)
            case ast.Attribute(ctx=ast.Load()):
                self._attribute(node, where, certainty)
            case ast.Attribute(value, name):
                if getattr(value, "id", "") == "self":
                    self._own_data.add(name)
                self._add([value], where)
            case ast.Call():
                self._call(node, where)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                self._add(filter(None, [value]), where)
                self._alias(name, value, where)
            case ast.Assign([ast.Subscript(ast.Name(table))], value):
                self._add(parts_that_run(node), where)
                self._alias(table, value, where)
            case _:
                self._add(parts_that_run(node), where)

    def _read_scope(self, node: ast.AST, where: _Where) -> None:
        self._add(outer_parts(node), where)
        if isinstance(node, ast.Lambda):
            self._calls.add(where.caller, node, where.place)
        elif isinstance(node, DEFINITIONS):
            for name in (node.name, *dispatchers(node)):
                self._calls.add(_variable(name, where.scope), node, where.place)
        if not isinstance(node, FUNCTIONS):
            self._enter(node, where)
        elif isinstance(owner := where.scope.node, ast.ClassDef):
            self._methods[node] = where
            for member in owner.body:
                if getattr(member, "name", "") in dispatchers(node):
                    self._calls.add(member, node, where.place)
            is_implicit = node.name.startswith("__") and node.name not in _ONLY_FOR_SHOW
            if owner in self._roots or is_implicit or node.decorator_list:
                self._enter(node, where)
        elif not where.scope.owner(node.name) or node.decorator_list:
            self._enter(node, where)  # a nested function waits until its name is used

    def _enter(self, node: ast.AST, where: _Where) -> None:
        if node not in self._entered:
            self._entered[node] = where.scope.module
            scope = Scope(where.scope.module, node, where.scope)
            caller = where.caller if isinstance(node, COMPREHENSIONS) else node
            inside = replace(where, scope=scope, caller=caller)
            self._add(until_jump(inner_parts(node)), inside)
            if isinstance(node, ast.ClassDef):
                for name, binders in scope.binders.items():
                    if isinstance(binders[0], ast.Name):
                        self._own_data.add(name)

    def _alias(self, name: str, value: ast.expr | None, where: _Where) -> None:
        """`g = f` and `g = partial(f, 1)` make a call to g one to f."""
        given = [*value.args] if isinstance(value, ast.Call) else [value]
        for part in (part for one in given for part in callables_in(one)):
            callee: Hashable = part
            if isinstance(part, ast.Name):
                replaced = _replaced_version(part.id, where)
                self._reach(replaced)
                callee = replaced[0].node if replaced else _variable(part.id, where.scope)
            self._calls.add(_variable(name, where.scope), callee, where.place)

    def _call(self, node: ast.Call, where: _Where) -> None:
        called = getattr(node.func, "id", "")
        owner = where.scope.owner(called)
        if owner:
            versions = owner.binders[called]
        else:
            versions = [statement.node for statement in where.scope.module.binders(called)]
        for function in versions[-1:]:
            self._certainties |= dict.fromkeys(called_arguments(node, function), Certainty.SURE)
        self._add([node.func, *node.args, *node.keywords], where)
        if called in self._receivers.classes:
            self._uses.append(_AttributeUse(node.func, "__init__", where, is_written=False))
        is_given_itself = called in (getattr(argument, "id", None) for argument in node.args)
        if is_given_itself and owner and isinstance(versions[0], ast.arg):  # `go(go, n - 1)`
            self._calls.add(where.caller, where.caller, where.place)

    def _name(self, name: str, where: _Where, certainty: Certainty) -> None:
        scope, place = where.scope, where.place
        self._calls.add(where.caller, _variable(name, scope), place, certainty)
        if origin := origin_of(name, scope):
            self._imported(origin, where, certainty)
        elif owner := scope.owner(name):
            for binder in owner.binders[name]:
                if isinstance(binder, FUNCTIONS):
                    self._enter(binder, replace(where, scope=owner))
        else:
            binders = last_binders(scope.module, name)
            # At the top level, `max = max(t)` still calls the built-in.
            is_early = not scope.function and name in BUILT_IN_NAMES
            if is_early and where.statement:
                binders = [binder for binder in binders if binder.line < where.statement.line]
            origins = [] if binders else list(self._star_origins(name, scope.module))
            if name in self._graded or not (binders or origins):
                self.found.setdefault(name, place)
            if name not in self._opaque:
                self._reach(binders)
                if binders and certainty is Certainty.SURE:
                    self._reach_registered(name, scope.module)
            for origin in origins:
                self._imported(origin, where, certainty)

    def _reach_registered(self, name: str, module: Module) -> None:
        """The functions that were added to a `singledispatch` function, or to a table of calls."""
        is_table = isinstance(getattr(module.binders(name)[0].node, "value", None), ast.Dict)
        if not is_table and f"{name}.register" not in module.text:
            return
        users = module.by_word.get(name, []) if is_table else []
        fillers = {function for user in users if user.inert for function in user.binds}
        for statement in module.statements:
            node, place = statement.node, module.place(statement.line)
            decorators = (n for d in getattr(node, "decorator_list", ()) for n in names_in(d))
            if name in dispatchers(node) or not fillers.isdisjoint(decorators):
                self._reach([statement])
                self._calls.add((module, name), node, place, Certainty.POSSIBLE)
            elif isinstance(node, ast.Expr) and f"{name}.register" in statement.text:
                self._reach([statement])
                for given in set(names_in(node)) - {name}:
                    self._calls.add((module, name), (module, given), place)

    def _star_origins(self, name: str, module: Module) -> Iterator[str]:
        for statement in module.statements:
            if statement.imports_all:
                sibling = self._find(statement.imports[0])
                if sibling.binders(name) if sibling else name not in BUILT_IN_NAMES:
                    yield f"{statement.imports[0]}.{name}"

    def _imported(self, dotted: str, where: _Where, certainty: Certainty) -> None:
        source, _, name = dotted.rpartition(".")
        sibling = self._find(source) if source else None
        parts = [dotted, source, dotted.partition(".")[0], name]
        if sibling and name not in self._opaque:
            self._reach(last_binders(sibling, name))
            self._calls.add(where.caller, (sibling, name), where.place, certainty)
        if sibling and name in BUILT_IN_NAMES and name in sibling.definitions():
            parts.remove(name)  # the student's own `max`, from another file
        for part in parts:
            self.found.setdefault(part, where.place)

    def _attribute(self, node: ast.Attribute, where: _Where, certainty: Certainty) -> None:
        receiver = node.value
        origin = origin_of(receiver.id, where.scope) if isinstance(receiver, ast.Name) else None
        if origin:
            self._imported(f"{origin}.{node.attr}", where, certainty)
        else:
            self._uses.append(_AttributeUse(receiver, node.attr, where, certainty))
        self._add([receiver], where)

    def _targets(self, use: _AttributeUse) -> Targets:
        if not use.is_called and use.name in self._receivers.data:
            return Targets()
        scope: Scope | None = use.where.scope
        while scope and not isinstance(scope.node, FUNCTIONS):
            scope = scope.parent
        function = scope.node if scope and isinstance(scope.node, FUNCTIONS) else None
        if use.name == "__call__" and not use.is_written:
            is_local = use.where.scope.owner(getattr(use.receiver, "id", ""))
            return self._receivers.called(use.receiver, function if is_local else None)
        return self._receivers.targets(use.receiver, use.name, function)

    def _follow(self, use: _AttributeUse) -> None:
        targets, where = self._targets(use), use.where
        by_certainty = {Certainty.SURE: targets.sure, Certainty.POSSIBLE: targets.possible}
        for at_most, methods in by_certainty.items():
            for method in methods:
                # Reading a property calls it.
                certainty = at_most if is_property(method) else min(at_most, use.certainty)
                self._calls.add(where.caller, method, where.place, certainty)
                if method in self._methods:
                    self._enter(method, self._methods[method])
                elif self._follows_arguments and method in self._unnamed and method in targets.sure:
                    self._reach([self._unnamed[method]])

    def _note_attribute(self, use: _AttributeUse) -> None:
        """Unless it is a method or an attribute of the student's own making."""
        targets = self._targets(use)
        is_own_method = any(method in self._methods for method in targets.sure + targets.possible)
        # Read and not called, `limits.max` is not the built-in.
        is_field = not use.is_called and use.name in BUILT_IN_NAMES - BUILT_IN_METHODS
        is_own_data = is_field or use.name in self._own_data
        if use.is_written and (use.name in self._graded or not (is_own_method or is_own_data)):
            self.found.setdefault(use.name, use.where.place)


def _variable(name: str, scope: Scope) -> Hashable:
    return scope.owner(name) or scope.module, name


def _replaced_version(name: str, where: _Where) -> list[Statement]:
    """After `old = f`, a second `def f` leaves `old` as it was."""
    versions = [s for s in where.scope.module.binders(name) if isinstance(s.node, DEFINITIONS)]
    earlier = [version for version in versions if version.line < where.line]
    return [] if where.scope.node or earlier == versions else earlier[-1:]
