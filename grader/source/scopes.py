"""Python's scoping rules, on a syntax tree: which variable a name stands for.

`symtable` knows them too, but reads text, and cannot say which node binds a name.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.source.effects import COMPREHENSIONS, Function, names_in
from grader.source.module import DEFINITIONS, Module

SCOPES = (*DEFINITIONS, ast.Lambda, *COMPREHENSIONS)


class Scope:
    """A function, a class or a comprehension; with no node, a file's top level."""

    def __init__(
        self, module: Module, node: ast.AST | None = None, parent: Scope | None = None
    ) -> None:
        self.module, self.node, self.parent = module, node, parent
        self.binders: defaultdict[str, list[ast.AST]] = defaultdict(list)
        self._global: set[str] = set()
        if isinstance(node, COMPREHENSIONS):
            for generator in node.generators:
                self.binders.update({name: [generator] for name in names_in(generator.target)})
        elif node:
            self._bind(node)

    def _bind(self, node: ast.AST) -> None:
        enclosing: set[str] = set()
        parts = [*parameters(node), *_own_nodes(inner_parts(node))]
        for part in parts:
            if isinstance(part, ast.Global):
                self._global.update(part.names)
            elif isinstance(part, ast.Nonlocal):
                enclosing.update(part.names)
            for name in _bound_by(part):
                self.binders[name].append(part)
        for name in self._global | enclosing:
            self.binders.pop(name, None)

    def owner(self, name: str) -> Scope | None:
        """Where the name is local. None if it is global, or built in."""
        scope: Scope | None = self
        while scope and name not in scope._global:
            # A method does not see the names of its class.
            is_visible = scope is self or not isinstance(scope.node, ast.ClassDef)
            if is_visible and name in scope.binders:
                return scope
            scope = scope.parent
        return None

    @property
    def function(self) -> Function | None:
        """The innermost one."""
        if isinstance(self.node, Function):
            return self.node
        return self.parent.function if self.parent else None


def parameters(node: ast.AST) -> list[ast.arg]:
    if not isinstance(node, Function):
        return []
    given = node.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter for parameter in every if parameter]


def outer_parts(node: ast.AST) -> list[ast.AST]:
    """What is evaluated where the scope is made: `def f(sorted=sorted)` uses the real one."""
    if isinstance(node, COMPREHENSIONS):
        return [node.generators[0].iter]
    decorators = getattr(node, "decorator_list", [])
    if isinstance(node, Function):
        return [*decorators, *node.args.defaults, *filter(None, node.args.kw_defaults)]
    return [*decorators, *getattr(node, "bases", []), *getattr(node, "keywords", [])]


def inner_parts(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, COMPREHENSIONS):
        first, *others = node.generators
        items = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        return [*items, first.target, *first.ifs, *others]
    return [node.body] if isinstance(node, ast.Lambda) else list(getattr(node, "body", []))


def _own_nodes(nodes: list[ast.AST]) -> Iterator[ast.AST]:
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, COMPREHENSIONS):  # `:=` binds outside it
            yield from (part.target for part in ast.walk(node) if isinstance(part, ast.NamedExpr))
        else:
            pending += outer_parts(node) if isinstance(node, SCOPES) else ast.iter_child_nodes(node)


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
            return [name]
        case ast.Import() | ast.ImportFrom():
            return list(import_origins(node))
        case ast.MatchMapping(rest=str(name)):
            return [name]
    named = isinstance(node, (*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar))
    return [name] if named and (name := getattr(node, "name", "")) else []


def import_origins(node: ast.AST) -> dict[str, str]:
    """Each name that the imports in it bind, with its dotted origin."""
    origins = {}
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            for alias in part.names:
                top = alias.name.partition(".")[0]
                origins[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(part, ast.ImportFrom):
            for alias in part.names:
                origins[alias.asname or alias.name] = f"{part.module}.{alias.name}"
    return origins
