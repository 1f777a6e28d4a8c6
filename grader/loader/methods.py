"""What a task's code uses, seen through aliases and helper functions."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from grader.findings import Place
from grader.loader.module import DEFINITIONS, FUNCTIONS, Module, Statement
from grader.loader.program import Importer
from grader.loader.ticks import has_docstring
from grader.worker.protocol import STEP

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "loop": (ast.For, ast.AsyncFor, ast.While, *_COMPREHENSIONS),
    "comprehension": _COMPREHENSIONS,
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


@dataclass(frozen=True)
class _Scope:
    module: Module
    function: str  # the innermost one, or "" at top level
    local: dict[str, str | None]  # to what it is imported from, if it is


class Usage:
    """`found` maps each name, dotted name and construct to a place that uses it."""

    def __init__(
        self,
        entry: Module,
        find: Importer,
        defines: Collection[str],
        graded: Collection[str],
        opaque: Collection[str] = (),
    ) -> None:
        """`opaque` functions are judged elsewhere: what they use is not this task's doing."""
        self.found: dict[str, Place] = {}
        self._find, self._graded, self._opaque = find, graded, opaque
        self._seen: set[Statement] = set()
        self._attributes: dict[str, Place] = {}
        self._own_attributes: set[str] = set()
        self._calls: dict[str, dict[str, Place]] = {}
        roots = [s for name in defines for s in _last(entry, name)] if defines else entry.statements
        self._pending = list(roots)
        while self._pending:
            statement = self._pending.pop()
            if statement not in self._seen:
                self._seen.add(statement)
                self._read(statement)
        for name, place in self._attributes.items():
            if name not in self._own_attributes:
                self.found.setdefault(name, place)
        self._find_recursion()
        self._find_documentation([s for s in roots if isinstance(s.node, DEFINITIONS)])

    def _read(self, statement: Statement) -> None:
        module = statement.module
        pending: list[tuple[ast.AST, _Scope, int]] = [(statement.node, _Scope(module, "", {}), 0)]
        while pending:
            node, scope, line = pending.pop()
            line = getattr(node, "lineno", line)
            self._note(node, scope, module.place(line))
            inner = _enter(node, scope)
            for field, value in ast.iter_fields(node):
                if field not in ("annotation", "returns"):
                    # Defaults are evaluated outside: `def f(sorted=sorted)` uses the real one.
                    where = scope if field in ("args", "decorator_list") else inner
                    children = value if isinstance(value, list) else [value]
                    pending += [(c, where, line) for c in children if isinstance(c, ast.AST)]

    def _note(self, node: ast.AST, scope: _Scope, place: Place) -> None:
        for construct, kinds in _CONSTRUCTS.items():
            if isinstance(node, kinds):
                self.found.setdefault(construct, place)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self._name(node.id, scope, place)
        elif isinstance(node, ast.Attribute):
            self._attribute(node, scope, place)
        elif isinstance(node, ast.ClassDef):
            self._own_attributes |= {item.name for item in node.body if isinstance(item, FUNCTIONS)}
        elif isinstance(node, ast.Call | ast.Subscript):
            for word in _quoted_names(node):
                self._attributes.setdefault(word, place)
                self._name(word, scope, place)

    def _name(self, name: str, scope: _Scope, place: Place) -> None:
        self._calls.setdefault(scope.function, {}).setdefault(name, place)
        if origin := _origin(name, scope):
            self._imported(origin, place)
        elif name not in scope.local:
            binders = _last(scope.module, name)
            if name in self._graded or not binders:
                self.found.setdefault(name, place)
            if name not in self._opaque:
                self._pending += binders
            if not binders:
                self._from_star_import(name, scope.module, place)

    def _from_star_import(self, name: str, module: Module, place: Place) -> None:
        for statement in module.statements:
            for source in statement.imports[:1] if statement.imports_all else ():
                sibling = self._find(source)
                if sibling.binders(name) if sibling else name not in _BUILT_IN:
                    self._imported(f"{source}.{name}", place)

    def _imported(self, dotted: str, place: Place) -> None:
        source, _, name = dotted.rpartition(".")
        sibling = self._find(source) if source else None
        if sibling and name not in self._opaque:
            self._pending += _last(sibling, name)
        for part in (dotted, source, dotted.partition(".")[0], name):
            self.found.setdefault(part, place)

    def _attribute(self, node: ast.Attribute, scope: _Scope, place: Place) -> None:
        if not isinstance(node.ctx, ast.Load):
            if isinstance(node.value, ast.Name) and node.value.id == "self":
                self._own_attributes.add(node.attr)
            return
        origin = _origin(node.value.id, scope) if isinstance(node.value, ast.Name) else None
        if origin:
            self._imported(f"{origin}.{node.attr}", place)
            return
        self._attributes.setdefault(node.attr, place)
        self._calls.setdefault(scope.function, {}).setdefault(f".{node.attr}", place)

    def _find_recursion(self) -> None:
        for function, callees in self._calls.items():
            seen, pending = set(), list(callees)
            while pending:
                callee = pending.pop()
                if callee not in seen:
                    seen.add(callee)
                    pending += self._calls.get(callee, ())
            if function and function in seen:
                self.found["recursion"] = callees.get(function) or next(iter(callees.values()))

    def _find_documentation(self, roots: list[Statement]) -> None:
        if not roots:
            return
        place = roots[0].module.place(roots[0].line)
        nodes = [root.node for root in roots if isinstance(root.node, DEFINITIONS)]
        if all(
            has_docstring(node) and (ast.get_docstring(node) or "").strip(" .") for node in nodes
        ):
            self.found["docstring"] = place
        functions = [node for node in nodes if isinstance(node, FUNCTIONS)]
        if all(f.returns and all(p.annotation for p in f.args.args) for f in functions):
            self.found["annotations"] = place


def _last(module: Module, name: str) -> list[Statement]:
    """What decides the name's value: an earlier version of a function does not."""
    binders = module.binders(name)
    unguarded = [statement for statement in binders if not statement.guarded]
    binders = unguarded if unguarded or name in _BUILT_IN else binders  # as the loader does
    last = max((i for i, s in enumerate(binders) if isinstance(s.node, DEFINITIONS)), default=0)
    return binders[last:]


def _import_origins(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield alias.asname or top, alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"


def _origin(name: str, scope: _Scope) -> str | None:
    if name in scope.local:
        return scope.local[name]
    last = scope.module.binders(name)[-1:]
    if not last or isinstance(last[0].node, DEFINITIONS):
        return None
    return dict(_import_origins(ast.walk(last[0].node))).get(name)


def _enter(node: ast.AST, scope: _Scope) -> _Scope:
    if isinstance(node, _COMPREHENSIONS):
        targets = (part for generator in node.generators for part in ast.walk(generator.target))
        names = [part.id for part in targets if isinstance(part, ast.Name)]
        return _Scope(scope.module, scope.function, scope.local | dict.fromkeys(names))
    if not isinstance(node, (*FUNCTIONS, ast.Lambda)):
        return scope
    local: dict[str, str | None] = {}
    declared_global: set[str] = set()
    pending = list(ast.iter_child_nodes(node))
    while pending:
        part = pending.pop()
        if isinstance(part, ast.arg):
            local[part.arg] = None
        elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            local[part.id] = None
        elif isinstance(part, DEFINITIONS):
            local[part.name] = None
        elif isinstance(part, ast.Global):
            declared_global.update(part.names)
        elif not isinstance(part, (ast.Lambda, *_COMPREHENSIONS)):
            local.update(_import_origins([part]))
            pending += ast.iter_child_nodes(part)
    visible = {k: v for k, v in (scope.local | local).items() if k not in declared_global}
    if isinstance(node, ast.Lambda):
        return _Scope(scope.module, scope.function, visible)
    is_method = [parameter.arg for parameter in node.args.args[:1]] == ["self"]
    return _Scope(scope.module, "." * is_method + node.name, visible)


def _quoted_names(node: ast.Call | ast.Subscript) -> list[str]:
    """The names in `getattr(t, "sort")`, `eval("sorted(t)")` or `globals()["f"]`."""
    if isinstance(node, ast.Call):
        by_name = getattr(node.func, "id", getattr(node.func, "attr", "")) in _BY_NAME
        arguments = node.args
    else:
        holder = getattr(node.value, "func", node.value)
        name = getattr(holder, "id", getattr(holder, "attr", ""))
        by_name, arguments = name in ("__builtins__", "__dict__", "globals", "vars"), [node.slice]
    texts = [a.value for a in arguments if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    return re.findall(r"[^\W\d]\w*", " ".join(texts)) if by_name else []
