"""Python's scoping rules, on a syntax tree: which variable a name stands for.

`symtable` knows them too, but reads text, and cannot say which node binds a name.
"""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator

from grader.source.module import Module, Statement
from grader.source.program import Importer
from grader.source.syntax import (
    COMPREHENSIONS,
    DEFINITIONS,
    Function,
    defaults,
    names_in,
    parameters,
)
from grader.worker.protocol import STEP

BUILT_IN_NAMES = frozenset({*dir(builtins), STEP})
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


def outer_parts(node: ast.AST) -> list[ast.AST]:
    """What is evaluated where the scope is made: `def f(sorted=sorted)` uses the real one."""
    if isinstance(node, COMPREHENSIONS):
        return [node.generators[0].iter]
    decorators = getattr(node, "decorator_list", [])
    if isinstance(node, Function):
        return [*decorators, *defaults(node)]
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


def last_binders(module: Module, name: str) -> list[Statement]:
    """What decides the name's value: an earlier version of a function does not."""
    binders = module.binders(name)
    unguarded = [statement for statement in binders if not statement.guarded]
    binders = unguarded if unguarded or name in BUILT_IN_NAMES else binders  # as the loader does
    last = max((i for i, s in enumerate(binders) if isinstance(s.node, DEFINITIONS)), default=0)
    return binders[last:]


def defining(module: Module, name: str, find: Importer) -> tuple[Module, str]:
    """Where the name is written, and under what name, if it is imported from a file of the work."""
    seen = set()
    while (module, name) not in seen:
        seen.add((module, name))
        source, _, original = (origin_of(name, Scope(module)) or "").rpartition(".")
        if sibling := source and find(source):
            module, name = sibling, original
    return module, name


def origin_of(name: str, scope: Scope) -> str | None:
    """What the name is imported from, if it is."""
    if owner := scope.owner(name):
        binders = [b for b in owner.binders[name] if isinstance(b, ast.Import | ast.ImportFrom)]
        return import_origins(binders[0])[name] if binders else None
    last = scope.module.binders(name)[-1:]
    if not last or isinstance(last[0].node, DEFINITIONS):
        return None
    return import_origins(last[0].node).get(name)
