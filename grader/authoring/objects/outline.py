"""What the text of a solution tells of its classes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from grader.source.prompt import own_nodes

INIT = "__init__"
_ONLY_SHOW = {INIT, "__repr__", "__str__"}


def attributes_in(node: ast.AST) -> set[str]:
    return {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def holds_any(node: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def required(function: ast.FunctionDef) -> list[ast.arg]:
    """The parameters that have no default."""
    parameters = [*function.args.posonlyargs, *function.args.args]
    return parameters[: len(parameters) - len(function.args.defaults)]


def _returned(function: ast.FunctionDef) -> list[ast.expr]:
    returns = (node for node in own_nodes(function) if isinstance(node, ast.Return))
    return [node.value for node in returns if node.value and ast.unparse(node.value) != "None"]


def gives_value(function: ast.FunctionDef) -> bool:
    yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(function))
    return yields or bool(_returned(function))


def is_recursive(function: ast.FunctionDef) -> bool:
    calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    return any(ast.unparse(called).rpartition(".")[2] == function.name for called in calls)


def fallbacks(function: ast.FunctionDef) -> list[Any]:
    """Constants that it gives in place of its usual, computed result, such as `-1`."""
    constants, is_computed = [], False
    for value in _returned(function):
        try:
            constants.append(ast.literal_eval(value))
        except ValueError:
            is_computed = True
    return constants if is_computed and not is_recursive(function) else []


class ClassOutline:
    def __init__(self, node: ast.ClassDef, module: ast.Module) -> None:
        self.node, self.name, self._module = node, node.name, module
        self._definitions = [
            n for n in module.body if isinstance(n, ast.FunctionDef | ast.ClassDef)
        ]
        bases = {ast.unparse(base) for base in node.bases}
        earlier = module.body[: module.body.index(node)]
        self._parents = [
            ClassOutline(other, module)
            for other in earlier
            if isinstance(other, ast.ClassDef) and other.name in bases
        ]

    @cached_property
    def methods(self) -> dict[str, ast.FunctionDef]:
        """Those that take `self`, with properties and those that it inherits."""
        inherited = {n: m for parent in self._parents for n, m in parent.methods.items()}
        return inherited | {
            member.name: member
            for member in self.node.body
            if isinstance(member, ast.FunctionDef)
            and {ast.unparse(decorator) for decorator in member.decorator_list} <= {"property"}
        }

    @cached_property
    def constructor(self) -> ast.FunctionDef:
        """Its own, or the one that a dataclass or a named tuple gets."""
        if INIT in self.methods:
            return self.methods[INIT]
        is_record = self.node.decorator_list or "NamedTuple" in map(ast.unparse, self.node.bases)
        body = self.node.body if is_record else []
        fields = [field for field in body if isinstance(field, ast.AnnAssign)]
        parameters = "".join(
            f", {ast.unparse(f.target)}: {ast.unparse(f.annotation)}{' = None' if f.value else ''}"
            for f in fields
        )
        stores = "".join("; self.{0} = {0}".format(ast.unparse(field.target)) for field in fields)
        (function,) = ast.parse(f"def {INIT}(self{parameters}): pass{stores}").body
        assert isinstance(function, ast.FunctionDef)
        return function

    @property
    def parameters(self) -> list[str]:
        return [parameter.arg for parameter in self.constructor.args.args[1:]]

    @cached_property
    def stored(self) -> dict[str, str]:
        """The attributes that the constructor sets, each with its parameter, or with ""."""
        found: dict[str, str] = {}
        for target, value in _assignments(self.constructor):
            if isinstance(target, ast.Attribute):
                sources = names_in(value) & set(self.parameters)
                found[target.attr] = found.get(target.attr) or min(sources, default="")
        return found

    @cached_property
    def links(self) -> list[str]:
        """The attributes that the solution follows to another such object."""
        followed: set[str] = set()
        for function in ast.walk(self._module):
            if isinstance(function, ast.FunctionDef):
                followed.update(self._followed(function))
        return [name for name in self.stored if name in followed]

    def _followed(self, function: ast.FunctionDef) -> Iterator[str]:
        for node in ast.walk(function):
            match node:
                case ast.Attribute(ast.Attribute(attr=link), name) if name in (
                    *self.stored,
                    *self.methods,
                ):
                    yield link
                case ast.Assign([ast.Name(cursor)], ast.Attribute(ast.Name(owner), link)) if (
                    cursor == owner
                ):
                    yield link
                case ast.Call(ast.Name(called), arguments) if called == function.name:
                    yield from (a.attr for a in arguments if isinstance(a, ast.Attribute))

    @cached_property
    def is_given(self) -> bool:
        """It only stores its arguments, for the rest of the solution to use."""
        statements = [s for s in self.constructor.body if not _says_nothing(s)]
        only_stores = all(
            isinstance(s, ast.Assign | ast.AnnAssign) for s in statements
        ) and not any(
            holds_any(value, ast.Call, ast.BinOp, ast.Compare, ast.comprehension)
            for _, value in _assignments(self.constructor)
        )
        own = {m.name for m in self.node.body if isinstance(m, ast.FunctionDef)}
        is_used = any(
            self.name in names_in(other) or attributes_in(other) & set(self.stored)
            for other in self._definitions
            if other is not self.node
            and not other.name.startswith(("test", "Test", "main"))
            and self.name not in map(ast.unparse, getattr(other, "bases", ()))
        )
        # An enumeration or an exception leaves nothing to write.
        is_bare = bool(self.node.bases) and not own and len(self._definitions) > 1
        return only_stores and own <= _ONLY_SHOW and not self._parents and (is_used or is_bare)


def _says_nothing(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def _assignments(function: ast.FunctionDef) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                yield from zip(targets, values, strict=False)
            case ast.Assign(targets, value):
                yield from ((target, value) for target in targets)
            case ast.AnnAssign(target, _, ast.expr() as value):
                yield target, value


def classes_of(module: ast.Module) -> dict[str, ClassOutline]:
    nodes = (node for node in module.body if isinstance(node, ast.ClassDef))
    return {node.name: ClassOutline(node, module) for node in nodes}


def given_classes(module: ast.Module) -> set[str]:
    """The classes that a statement hands out. They stay whole in the starter, and are no task."""
    return {name for name, outline in classes_of(module).items() if outline.is_given}
