"""What a task's code uses, seen through aliases, helper functions and methods."""

from __future__ import annotations

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from grader.model.results import Place
from grader.source.effects import COMPREHENSIONS, Function
from grader.source.module import DEFINITIONS, FUNCTIONS, Module, Statement
from grader.source.program import Importer
from grader.source.receivers import BUILT_IN_METHODS, Receivers, Targets
from grader.source.scopes import SCOPES, Scope, import_origins, inner_parts, outer_parts
from grader.source.tracing import Tracing
from grader.worker.protocol import STEP

_CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "loop": (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS),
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
_BUILT_IN = frozenset({*dir(builtins), STEP})
_BY_NAME = ("getattr", "eval", "exec", "__import__", "import_module", "methodcaller")
_SPECIAL_METHODS = {"len": "__len__", "str": "__str__", "repr": "__repr__", "iter": "__iter__"}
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
    is_called: bool
    is_written: bool = True  # unlike `__len__` in `len(x)`


class Usage:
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
        """`opaque` names are judged elsewhere: what they use is not this task's doing.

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
        self._entered: set[ast.AST] = set()
        self._methods: dict[ast.AST, _Where] = {}  # of the classes that the code names
        self._unnamed: dict[ast.AST, Statement] = {}  # the methods of the others
        self._own_data: set[str] = set()  # the attributes of the classes that the code names
        self._uses: list[_AttributeUse] = []
        self._calls: defaultdict[Hashable, dict[Hashable, Place]] = defaultdict(dict)
        self._possible_calls: defaultdict[Hashable, dict[Hashable, Place]] = defaultdict(dict)
        self._roots = {statement.node for statement in roots}
        self._reach(roots)
        while self._pending:
            while self._pending:
                self._read(*self._pending.pop())
            for use in self._uses:
                self._follow(use)
        for use in self._uses:
            self._note_attribute(use)
        if place := _cycle(self._calls):
            self.found["recursion"] = place
        self.possible_recursion = _cycle(self._calls, self._possible_calls)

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
            for statement in module.statements if "class" in module.text else []:
                self._receivers.learn(statement.node)
                if isinstance(statement.node, ast.ClassDef) and not statement.binds & {
                    *self._opaque
                }:
                    self._unnamed |= dict.fromkeys(statement.node.body, statement)
        return self._modules[module]

    def _add(self, nodes: Iterable[ast.AST], where: _Where) -> None:
        self._pending += [(node, where) for node in nodes]

    def _read(self, node: ast.AST, where: _Where) -> None:
        where = replace(where, line=getattr(node, "lineno", where.line))
        if isinstance(node, ast.stmt) and node in self._tracing:
            self._add(self._tracing[node], where)
            return
        for construct, kinds in _CONSTRUCTS.items():
            if isinstance(node, kinds):
                self.found.setdefault(construct, where.place)
        self._uses += _special_methods(node, where)
        for word in _quoted_names(node):
            self._name(word, where)
        match node:
            case _ if isinstance(node, SCOPES):
                self._read_scope(node, where)
            case ast.Name(name, ast.Load()):
                self._name(name, where)
            case ast.Attribute(ctx=ast.Load()):
                self._attribute(node, where, is_called=False)
            case ast.Attribute(value, name):  # `f.calls += 1` does not call f
                if getattr(value, "id", "") == "self":
                    self._own_data.add(name)
                self._add([value], _uncalled(value, where))
            case ast.Call():
                self._call(node, where)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                self._assignment(name, value, where)
            case _:
                self._add(_parts_that_run(node), where)

    def _read_scope(self, node: ast.AST, where: _Where) -> None:
        self._add(outer_parts(node), where)
        if isinstance(node, ast.Lambda):
            self._calls[where.caller][node] = where.place
        elif isinstance(node, DEFINITIONS):
            self._calls[_variable(node.name, where.scope)][node] = where.place
        if not isinstance(node, FUNCTIONS):
            self._enter(node, where)
        elif isinstance(owner := where.scope.node, ast.ClassDef):
            self._methods[node] = where
            is_implicit = node.name.startswith("__") and node.name not in _ONLY_FOR_SHOW
            if owner in self._roots or is_implicit or node.decorator_list:
                self._enter(node, where)
        elif not where.scope.owner(node.name) or node.decorator_list:
            self._enter(node, where)  # a nested function waits until its name is used

    def _enter(self, node: ast.AST, where: _Where) -> None:
        if node not in self._entered:
            self._entered.add(node)
            scope = Scope(where.scope.module, node, where.scope)
            caller = where.caller if isinstance(node, COMPREHENSIONS) else node
            inside = replace(where, scope=scope, caller=caller)
            self._add(_until_return(inner_parts(node)), inside)
            if isinstance(node, ast.ClassDef):
                fields = scope.binders.items()
                self._own_data.update(
                    n for n, binders in fields if isinstance(binders[0], ast.Name)
                )

    def _assignment(self, name: str, value: ast.expr | None, where: _Where) -> None:
        """`g = f` and `g = partial(f, 1)` make a call to g one to f."""
        if value:
            self._add([value], where)
        given = [*value.args] if isinstance(value, ast.Call) else [value]
        for part in (part for one in given for part in _items(one)):
            callee: Hashable = part
            if isinstance(part, ast.Name):
                replaced = _replaced_version(part.id, where)
                self._reach(replaced)
                callee = replaced[0].node if replaced else _variable(part.id, where.scope)
            self._calls[_variable(name, where.scope)][callee] = where.place

    def _call(self, node: ast.Call, where: _Where) -> None:
        called, arguments = getattr(node.func, "id", ""), node.args
        if isinstance(node.func, ast.Attribute):
            self._attribute(node.func, where, is_called=True)
        else:
            self._add([node.func], where)
        if called in ("isinstance", "hasattr", "getattr", "setattr", "super"):
            self._add(arguments, replace(where, caller=None))
        else:
            self._add([*arguments, *node.keywords], where)
        if called in self._receivers.classes:
            self._uses.append(_AttributeUse(node.func, "__init__", where, True, False))
        elif called in (getattr(argument, "id", None) for argument in arguments):
            owner = where.scope.owner(called)
            if owner and isinstance(owner.binders[called][0], ast.arg):  # `again(again, n - 1)`
                self._calls[where.caller].setdefault(where.caller, where.place)

    def _name(self, name: str, where: _Where) -> None:
        scope, place = where.scope, where.place
        self._calls[where.caller].setdefault(_variable(name, scope), place)
        if origin := _origin(name, scope):
            self._imported(origin, where)
        elif owner := scope.owner(name):
            for binder in owner.binders[name]:
                if isinstance(binder, FUNCTIONS):
                    self._enter(binder, replace(where, scope=owner))
        else:
            binders = last_binders(scope.module, name)
            # At the top level, `max = max(t)` still calls the built-in.
            is_early = not scope.function and name in _BUILT_IN
            if is_early and where.statement:
                binders = [binder for binder in binders if binder.line < where.statement.line]
            origins = [] if binders else list(self._star_origins(name, scope.module))
            if name in self._graded or not (binders or origins):
                self.found.setdefault(name, place)
            if name not in self._opaque:
                self._reach(binders)
            for origin in origins:
                self._imported(origin, where)

    def _star_origins(self, name: str, module: Module) -> Iterator[str]:
        for statement in module.statements:
            if statement.imports_all:
                sibling = self._find(statement.imports[0])
                if sibling.binders(name) if sibling else name not in _BUILT_IN:
                    yield f"{statement.imports[0]}.{name}"

    def _imported(self, dotted: str, where: _Where) -> None:
        source, _, name = dotted.rpartition(".")
        sibling = self._find(source) if source else None
        parts = [dotted, source, dotted.partition(".")[0], name]
        if sibling and name not in self._opaque:
            self._reach(last_binders(sibling, name))
            self._calls[where.caller].setdefault((sibling, name), where.place)
        if sibling and name in _BUILT_IN and name in sibling.definitions():
            parts.remove(name)  # the student's own `max`, from another file
        for part in parts:
            self.found.setdefault(part, where.place)

    def _attribute(self, node: ast.Attribute, where: _Where, is_called: bool) -> None:
        receiver = node.value
        origin = _origin(receiver.id, where.scope) if isinstance(receiver, ast.Name) else None
        if origin:
            self._imported(f"{origin}.{node.attr}", where)
        else:
            self._uses.append(_AttributeUse(receiver, node.attr, where, is_called))
        calls_it = node.attr in ("__call__", "__wrapped__")
        self._add([receiver], where if calls_it else _uncalled(receiver, where))

    def _targets(self, use: _AttributeUse) -> Targets:
        if not use.is_called and use.name in self._receivers.data:
            return Targets()
        scope: Scope | None = use.where.scope
        while scope and not isinstance(scope.node, FUNCTIONS):
            scope = scope.parent
        function = scope.node if scope and isinstance(scope.node, FUNCTIONS) else None
        return self._receivers.targets(use.receiver, use.name, function)

    def _follow(self, use: _AttributeUse) -> None:
        targets, where = self._targets(use), use.where
        for methods, calls in (targets.sure, self._calls), (targets.possible, self._possible_calls):
            for method in methods:
                calls[where.caller].setdefault(method, where.place)
                if method in self._methods:
                    self._enter(method, self._methods[method])
                elif self._follows_arguments and method in self._unnamed and method in targets.sure:
                    self._reach([self._unnamed[method]])

    def _note_attribute(self, use: _AttributeUse) -> None:
        """Unless it is a method or an attribute of the student's own making."""
        targets = self._targets(use)
        is_own_method = any(method in self._methods for method in targets.sure + targets.possible)
        # Read and not called, `limits.max` is not the built-in.
        is_field = not use.is_called and use.name in _BUILT_IN - BUILT_IN_METHODS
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


def _uncalled(receiver: ast.expr, where: _Where) -> _Where:
    return replace(where, caller=None) if isinstance(receiver, ast.Name) else where


def _items(value: ast.expr | None) -> list[ast.expr]:
    """The names and lambdas that it is, or holds."""
    held = value.values if isinstance(value, ast.Dict) else getattr(value, "elts", [value])
    return [item for item in held if isinstance(item, ast.Name | ast.Lambda)]


def _cycle(*graphs: dict[Hashable, dict[Hashable, Place]]) -> Place | None:
    """The first call by which a function may come back to itself."""

    def callees(caller: Hashable) -> dict[Hashable, Place]:
        return {c: place for graph in graphs for c, place in graph.get(caller, {}).items()}

    def leads_to(start: Hashable, goal: Hashable) -> bool:
        reached, pending = {start}, [start]
        while pending:
            new = callees(pending.pop()).keys() - reached
            reached |= new
            pending += new
        return goal in reached

    functions = {caller for graph in graphs for caller in graph if isinstance(caller, Function)}
    places = (p for f in functions for callee, p in callees(f).items() if leads_to(callee, f))
    return min(places, key=lambda place: (place.file, place.line), default=None)


def _parts_that_run(node: ast.AST) -> Iterator[ast.AST]:
    never = isinstance(node, ast.If | ast.While) and not getattr(node.test, "value", True)
    for field, value in ast.iter_fields(node):
        if field != "annotation" and not (never and field == "body"):
            children = value if isinstance(value, list) else [value]
            yield from _until_return(child for child in children if isinstance(child, ast.AST))


def _until_return(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if isinstance(node, ast.Return):
            break


def _special_methods(node: ast.AST, where: _Where) -> Iterator[_AttributeUse]:
    """The methods that syntax calls, as `len(x)` calls `x.__len__`."""
    match node:
        case ast.Call(ast.Name(name), [receiver]) if name in _SPECIAL_METHODS:
            method = _SPECIAL_METHODS[name]
        case ast.FormattedValue(receiver):
            method = "__str__"
        case ast.Compare(_, [ast.In() | ast.NotIn()], [receiver]):
            method = "__contains__"
        case ast.Subscript(receiver, _, ast.Load()):
            method = "__getitem__"
        case ast.For(_, receiver) | ast.YieldFrom(receiver):
            method = "__iter__"
        case _:
            return
    yield _AttributeUse(receiver, method, where, is_called=True, is_written=False)


def last_binders(module: Module, name: str) -> list[Statement]:
    """What decides the name's value: an earlier version of a function does not."""
    binders = module.binders(name)
    unguarded = [statement for statement in binders if not statement.guarded]
    binders = unguarded if unguarded or name in _BUILT_IN else binders  # as the loader does
    last = max((i for i, s in enumerate(binders) if isinstance(s.node, DEFINITIONS)), default=0)
    return binders[last:]


def defining(module: Module, name: str, find: Importer) -> tuple[Module, str]:
    """Where the name is written, and under what name, if it is imported from a file of the work."""
    seen = set()
    while (module, name) not in seen:
        seen.add((module, name))
        source, _, original = (_origin(name, Scope(module)) or "").rpartition(".")
        if sibling := source and find(source):
            module, name = sibling, original
    return module, name


def _origin(name: str, scope: Scope) -> str | None:
    """What the name is imported from, if it is."""
    if owner := scope.owner(name):
        binders = [b for b in owner.binders[name] if isinstance(b, ast.Import | ast.ImportFrom)]
        return import_origins(binders[0])[name] if binders else None
    last = scope.module.binders(name)[-1:]
    if not last or isinstance(last[0].node, DEFINITIONS):
        return None
    return import_origins(last[0].node).get(name)


def _quoted_names(node: ast.AST) -> list[str]:
    """The names in `getattr(t, "sort")`, `eval("sorted(t)")` or `globals()["f"]`."""
    if isinstance(node, ast.Call):
        by_name = getattr(node.func, "id", getattr(node.func, "attr", "")) in _BY_NAME
        arguments = node.args
    elif isinstance(node, ast.Subscript):
        holder = getattr(node.value, "func", node.value)
        name = getattr(holder, "id", getattr(holder, "attr", ""))
        by_name, arguments = name in ("__builtins__", "__dict__", "globals", "vars"), [node.slice]
    else:
        return []
    texts = [a.value for a in arguments if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    return re.findall(r"[^\W\d]\w*", " ".join(texts)) if by_name else []
